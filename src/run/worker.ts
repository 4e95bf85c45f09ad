// A worker thread with a judge of its own. Judging a game between processes is work too, so it is spread
// over the cores with the games.
import { parentPort, workerData } from 'node:worker_threads';
import { LoadError, MachineError } from '../common/errors.ts';
import type { Recording } from '../game/match.ts';
import type { Job } from '../judge/job.ts';
import { Judge } from '../judge/judge.ts';
import type { TeamCode } from '../pack/team-code.ts';
import { assumeBubblewrap } from '../process/bubblewrap.ts';

/** `teams` are those that the worker has not been sent before. */
export type WorkerRequest =
  { readonly jobs: readonly Job[]; readonly teams: readonly [string, TeamCode][] } | 'close';
export type WorkerReply =
  { readonly recordings: Recording[] } | { readonly failure: 'load' | 'machine'; readonly message: string };

const port = parentPort as NonNullable<typeof parentPort>;
const judge = new Judge();
const teams = new Map<string, TeamCode>();
let closing = false;

if (workerData) assumeBubblewrap(workerData);

async function play(jobs: readonly Job[]): Promise<WorkerReply | undefined> {
  try {
    return { recordings: await judge.play(jobs, teams) };
  } catch (error) {
    if (error instanceof LoadError) return { failure: 'load', message: error.message };
    if (error instanceof MachineError) return { failure: 'machine', message: error.message };
    if (closing) return undefined;
    throw error;
  }
}

port.on('message', async (request: WorkerRequest) => {
  if (request === 'close') {
    closing = true;
    await judge.close();
    port.close();
    return;
  }
  for (const [id, code] of request.teams) teams.set(id, code);
  const reply = await play(request.jobs);
  if (reply) port.postMessage(reply);
});

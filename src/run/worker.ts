// A worker thread with a judge of its own. Judging a game between processes is work too, so it is spread
// over the cores with the games.
import { parentPort, workerData } from 'node:worker_threads';
import type { Recording } from '../game/match.ts';
import type { TeamInfo } from '../game/params.ts';
import { codeOf, type Job } from '../judge/job.ts';
import { Judge } from '../judge/judge.ts';
import type { Limits } from '../judge/limits.ts';
import type { TeamCode } from '../pack/team-code.ts';
import { assumeBubblewrap } from '../process/bubblewrap.ts';
import { errorToSend, type SentError } from './sent-error.ts';

export type WorkerTask =
  { readonly jobs: readonly Job[] } | { readonly load: string; readonly limits: Limits };
/** `teams` are those that the worker has not been sent before. */
export type WorkerRequest =
  { readonly task: WorkerTask; readonly teams: readonly [string, TeamCode][] } | 'close';
export type WorkerReply = { readonly answer: Recording[] | TeamInfo } | { readonly error: SentError };

const port = parentPort as NonNullable<typeof parentPort>;
const judge = new Judge();
const teams = new Map<string, TeamCode>();
let closing = false;

if (workerData) assumeBubblewrap(workerData);

async function perform(task: WorkerTask): Promise<WorkerReply | undefined> {
  try {
    if ('jobs' in task) return { answer: await judge.play(task.jobs, teams) };
    return { answer: await judge.teamInfo(task.load, codeOf(teams, task.load), task.limits) };
  } catch (error) {
    const sent = errorToSend(error);
    if (sent) return { error: sent };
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
  const reply = await perform(request.task);
  if (reply) port.postMessage(reply);
});

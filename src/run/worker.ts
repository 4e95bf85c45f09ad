// A worker thread with a judge of its own. Refereeing a game between processes is work too, so it is
// spread over the cores with the games.
import { parentPort, workerData } from 'node:worker_threads';
import { LoadError } from '../common/errors.ts';
import type { GameResult } from '../game/result.ts';
import type { Job } from '../judge/job.ts';
import { Judge, type JudgeOptions } from '../judge/judge.ts';
import type { PackedTeam } from '../pack/team-code.ts';

export interface LaneSetup {
  readonly teams: readonly PackedTeam[];
  readonly options: JudgeOptions;
}
export type LaneRequest = readonly Job[] | 'close';
export type LaneReply = { readonly results: GameResult[] } | { readonly loadError: string };

const port = parentPort as NonNullable<typeof parentPort>;
const { teams, options }: LaneSetup = workerData;
const judge = new Judge(teams, options);
let closing = false;

port.on('message', async (request: LaneRequest) => {
  if (request === 'close') {
    closing = true;
    await judge.close();
    port.close();
    return;
  }
  try {
    const results = (await judge.play(request)).map(({ result }) => result);
    port.postMessage({ results } satisfies LaneReply);
  } catch (error) {
    if (error instanceof LoadError) port.postMessage({ loadError: error.message } satisfies LaneReply);
    else if (!closing) throw error;
  }
});

import { cannotLoad, LoadError } from '../../common/errors.ts';
import { TeamFault } from '../../game/fault.ts';
import type { TeamInfo } from '../../game/params.ts';
import type { Side } from '../../game/team.ts';
import type { TeamCode } from '../../pack/team-code.ts';
import { type CodeById, codeOf, instanceKey, type Job } from '../job.ts';
import type { Limits } from '../limits.ts';
import { TeamProcess } from './team-process.ts';

/** How many processes, and how much of their memory, one judge keeps for teams' next games. */
export const MOST_KEPT = { processes: 32, mb: 600 };

/** Something else may have killed a process, so its failure counts only if it happens again. */
async function twice<Value>(attempt: () => Promise<Value>): Promise<Value> {
  try {
    return await attempt();
  } catch (error) {
    if (error instanceof LoadError || (error instanceof TeamFault && error.failure.kind === 'crash'))
      return attempt();
    throw error;
  }
}

export const processKey = (job: Job, side: Side): string =>
  `${instanceKey(job, side)} ${job[side].limits.memoryMb}`;

/** A judge's processes that each hold one team. */
export class TeamProcesses {
  readonly #closing: AbortSignal;
  /** By key, the longest unused first. */
  readonly #processes = new Map<string, TeamProcess>();

  constructor(closing: AbortSignal) {
    this.#closing = closing;
  }

  /** The process for one side of a job, with nothing in it of any game. */
  async take(job: Job, side: Side, teams: CodeById): Promise<TeamProcess> {
    const { id, name, limits } = job[side];
    const key = processKey(job, side);
    const waiting = this.#processes.get(key);
    // A process may have been killed while it waited, and its team must not lose for that.
    if (waiting?.isReusable) {
      this.#processes.delete(key);
      this.#processes.set(key, waiting);
      return waiting;
    }
    return twice(async () => {
      const started = await this.#spawn(key, codeOf(teams, id), limits);
      // Any other program started when it was loaded. If it will not now, it forfeits and the run goes on.
      if (started.program.isOurs) await started.start();
      return started;
    }).catch((error) => {
      this.#closing.throwIfAborted();
      throw cannotLoad(name, error);
    });
  }

  /** Takes back processes whose games are over, and stops those that are not worth keeping. */
  async release(used: Iterable<TeamProcess>): Promise<void> {
    const spent = new Set<TeamProcess>();
    for (const each of used) {
      each.meter?.stop();
      each.connection.notebook = undefined;
      if (!each.isReusable) spent.add(each);
    }
    let [count, mb] = [0, 0];
    for (const [key, each] of [...this.#processes].reverse()) {
      mb += each.baseMb;
      // The latest two are kept whatever their size, since they are the likeliest to play next.
      const isBeyondLimit = ++count > MOST_KEPT.processes || (count > 2 && mb > MOST_KEPT.mb);
      if (spent.has(each) || isBeyondLimit) await this.#stop(key);
    }
  }

  teamInfo(code: TeamCode, limits: Limits): Promise<TeamInfo> {
    return twice(async () => {
      const started = await this.#spawn('loading', code, limits);
      try {
        await started.start();
        return await started.teamInfo();
      } finally {
        await this.#stop('loading');
      }
    });
  }

  async close(): Promise<void> {
    await Promise.all([...this.#processes.values()].map((each) => each.close()));
  }

  async #spawn(key: string, code: TeamCode, limits: Limits): Promise<TeamProcess> {
    await this.#stop(key);
    this.#closing.throwIfAborted();
    const started = new TeamProcess(code, limits);
    this.#processes.set(key, started);
    return started;
  }

  async #stop(key: string): Promise<void> {
    await this.#processes.get(key)?.close();
    this.#processes.delete(key);
  }
}

import { cannotLoad, LoadError } from '../../common/errors.ts';
import type { AsyncDriver, Driver } from '../../game/driver.ts';
import { Match, type Recording } from '../../game/match.ts';
import { makeCall } from '../../game/play.ts';
import { TeamFault } from '../../game/result.ts';
import type { Side } from '../../game/team.ts';
import type { TeamCode } from '../../pack/team-code.ts';
import type { InProcess } from '../in-process.ts';
import { type CodeById, codeOf, instanceKey, type Job, namesIn } from '../job.ts';
import type { Limits, TimeLimit } from '../limits.ts';
import { ProcessDriver } from './process-driver.ts';
import { programFor } from './programs.ts';

/** Processes kept waiting for their team's next game. */
const MOST_IDLE = 4;

/** By side, the longest calls that were answered, by the clock. */
export type CallTimes = Readonly<Record<Side, Readonly<Record<TimeLimit, number>> | undefined>>;

/** Something else may have killed a process, so its failure counts only if it happens again. */
async function twice<Value>(attempt: () => Promise<Value>): Promise<Value> {
  try {
    return await attempt();
  } catch (error) {
    if (error instanceof LoadError || (error instanceof TeamFault && error.kind === 'crash'))
      return attempt();
    throw error;
  }
}

/** Plays games with each team in a process of its own. That is slow, but leaves no doubt about blame. */
export class SeparateProcesses {
  /** Of the latest game. */
  slowest: CallTimes = { west: undefined, east: undefined };
  readonly #inProcess: InProcess;
  readonly #closing: AbortSignal;
  /** By instance, the longest unused first. */
  readonly #processes = new Map<string, ProcessDriver>();

  constructor(inProcess: InProcess, closing: AbortSignal) {
    this.#inProcess = inProcess;
    this.#closing = closing;
  }

  async play(job: Job, teams: CodeById): Promise<Recording> {
    const [west, east] = await Promise.all([
      this.#driverFor(job, 'west', teams),
      this.#driverFor(job, 'east', teams),
    ]);
    const drivers = { west, east };
    const match = new Match(job, namesIn(job), job.keep);
    while (!match.over) {
      try {
        const answer = makeCall(match, drivers[match.sideDue]);
        match.answered(answer instanceof Promise ? await answer : answer);
      } catch (error) {
        // A process that we have stopped has not failed.
        this.#closing.throwIfAborted();
        match.fail(error);
      }
    }
    const slowestOf = (driver: Driver | AsyncDriver) =>
      driver instanceof ProcessDriver ? driver.slowest : undefined;
    this.slowest = { west: slowestOf(west), east: slowestOf(east) };
    await this.#releaseProcesses();
    return match.recording;
  }

  teamName(code: TeamCode, limits: Limits): Promise<string> {
    return twice(async () => {
      const driver = await this.#start('loading', code, limits);
      try {
        await driver.start();
        return await driver.teamName();
      } finally {
        await this.#stop('loading');
      }
    });
  }

  async close(): Promise<void> {
    await Promise.all([...this.#processes.values()].map((driver) => driver.close()));
  }

  async #driverFor(job: Job, side: Side, teams: CodeById): Promise<Driver | AsyncDriver> {
    const { id, name, limits } = job[side];
    const code = codeOf(teams, id);
    if (this.#inProcess.accepts(id, code))
      return this.#inProcess.callersDriver(id) ?? this.#inProcess.driverFor(job, side, teams);
    const key = `${instanceKey(job, side)} ${limits.memoryMb}`;
    const waiting = this.#processes.get(key);
    // A process may have been killed while it waited, and its team must not lose for that.
    if (waiting?.isReusable) {
      this.#processes.delete(key);
      this.#processes.set(key, waiting);
      waiting.limits = limits;
      return waiting;
    }
    return twice(async () => {
      const driver = await this.#start(key, code, limits);
      // Any other program started when it was loaded. If it will not now, it forfeits and the run goes on.
      if (driver.isOurs) await driver.start();
      return driver;
    }).catch((error) => {
      this.#closing.throwIfAborted();
      throw cannotLoad(name, error);
    });
  }

  async #start(key: string, code: TeamCode, limits: Limits): Promise<ProcessDriver> {
    await this.#stop(key);
    this.#closing.throwIfAborted();
    const driver = new ProcessDriver(programFor(code, limits), limits);
    this.#processes.set(key, driver);
    return driver;
  }

  async #stop(key: string): Promise<void> {
    await this.#processes.get(key)?.close();
    this.#processes.delete(key);
  }

  async #releaseProcesses(): Promise<void> {
    for (const driver of this.#processes.values()) driver.finishGame();
    for (const [key, driver] of this.#processes) {
      if (!driver.isReusable || this.#processes.size > MOST_IDLE) await this.#stop(key);
    }
  }
}

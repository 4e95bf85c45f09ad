import { cannotLoad } from '../../common/errors.ts';
import type { Driver } from '../../game/driver.ts';
import { sensesOf } from '../../game/game.ts';
import { type Keep, Match, type Recording } from '../../game/match.ts';
import { faultsOf } from '../../game/result.ts';
import { SIDES, type Side } from '../../game/team.ts';
import type { Probation } from '../../run/probation.ts';
import { createDriver } from '../../runtime/drivers.ts';
import { type Job, namesFor, playsInProcess, type Roster, seatKey, teamIn } from '../job.ts';
import type { Limits } from '../limits.ts';
import { ProcessDriver } from './process-driver.ts';
import { programFor } from './programs.ts';

/** Processes kept waiting for their team's next game. */
const MOST_IDLE = 4;

/** Plays games with each team in a process of its own. That is slow, but leaves no doubt about blame. */
export class Referee {
  readonly #roster: Roster;
  readonly #limits: Limits;
  readonly #probation: Probation;
  readonly #trusted: boolean;
  /** By driver key, the longest unused first. */
  readonly #processes = new Map<string, ProcessDriver>();
  #closed = false;

  constructor(roster: Roster, limits: Limits, probation: Probation, trusted: boolean) {
    this.#roster = roster;
    this.#limits = limits;
    this.#probation = probation;
    this.#trusted = trusted;
  }

  async play(job: Job, keep: Keep): Promise<Recording> {
    const reused = SIDES.filter((side) => this.#processes.has(seatKey(job, side)));
    const recording = await this.#playOnce(job, keep);
    // What earlier games left in a process must not cost this one.
    const inDoubt = faultsOf(recording.result).some(
      ({ kind, side }) => kind === 'memory' && reused.includes(side),
    );
    if (!inDoubt) return recording;
    for (const side of SIDES) await this.#dismiss(seatKey(job, side));
    return this.#playOnce(job, keep);
  }

  async #playOnce(job: Job, keep: Keep): Promise<Recording> {
    const [west, east] = await Promise.all([this.#driver(job, 'west'), this.#driver(job, 'east')]);
    const drivers = { west, east };
    const match = new Match(job, namesFor(job, this.#roster), keep);
    while (!match.over) {
      const { cue, sideDue: side } = match;
      const driver = drivers[side];
      try {
        if (!cue) {
          match.play(driver instanceof ProcessDriver ? await driver.act() : driver.act());
          continue;
        }
        if (cue.call === 'create') {
          const limits = this.#probation.limitsFor(job[side]);
          await driver.create(
            match.briefing(side),
            sensesOf(match.game, side),
            match.notebooks?.[side],
            limits,
          );
        } else {
          await driver.hook(cue.call);
        }
        match.cueDone();
      } catch (error) {
        this.#checkOpen();
        match.fail(error);
      }
    }
    await this.#tidyUp();
    return match.recording;
  }

  async close(): Promise<void> {
    this.#closed = true;
    await Promise.all([...this.#processes.values()].map((driver) => driver.close()));
  }

  /** A process that we have stopped has not failed. */
  #checkOpen(): void {
    if (this.#closed) throw new Error('the judge was closed');
  }

  async #driver(job: Job, side: Side): Promise<Driver | ProcessDriver> {
    this.#checkOpen();
    const team = teamIn(this.#roster, job[side]);
    if (playsInProcess(team, this.#trusted)) return createDriver(team, true, this.#limits.memoryMb);
    const key = seatKey(job, side);
    const waiting = this.#processes.get(key);
    // A process may have been killed while it waited, and its team must not lose for that.
    if (waiting?.fresh) {
      this.#processes.delete(key);
      this.#processes.set(key, waiting);
      return waiting;
    }
    await this.#dismiss(key);
    this.#checkOpen();
    try {
      const program = programFor(team, this.#limits);
      const driver = new ProcessDriver(program, this.#limits, this.#probation.slowestOf(team.hash));
      this.#processes.set(key, driver);
      // Any other program started when it was loaded. If it will not now, it forfeits and the run goes on.
      if (program.runner) await driver.start();
      return driver;
    } catch (error) {
      this.#checkOpen();
      throw cannotLoad(team.name, error);
    }
  }

  async #dismiss(key: string): Promise<void> {
    await this.#processes.get(key)?.close();
    this.#processes.delete(key);
  }

  async #tidyUp(): Promise<void> {
    for (const driver of this.#processes.values()) driver.finishGame();
    for (const [key, driver] of this.#processes) {
      if (!driver.fresh || this.#processes.size > MOST_IDLE) await this.#dismiss(key);
    }
  }
}

// Which of the workers' faults must happen on the run's own machine too before they count.
import type { Fault } from '../game/fault.ts';
import { faultsOf, type GameResult } from '../game/result.ts';
import type { Job } from '../judge/job.ts';

/** A team whose faults never repeat must not fill the memory. */
const MOST_REMEMBERED = 10_000;

/** Whatever a team's code, these depend on the machine and on what else it is doing. */
const dependsOnMachine = ({ kind }: Fault) => kind === 'timeout' || kind === 'memory';

/** A fault's words often hold numbers from the game, so they tell faults apart only where the line is unknown. */
const keyOf = (job: Job, { side, kind, cause, error, file, line, words }: Fault) =>
  JSON.stringify([job[side].id, kind, cause, error, file, line ?? words]);

export class FaultCheck {
  readonly #seenHere = new Set<string>();

  /** A crash may come from something that the worker lacks, until the same team has crashed like that here. */
  doubts(job: Job, result: GameResult): boolean {
    return faultsOf(result).some((fault) => !this.#seenHere.has(keyOf(job, fault)));
  }

  /** Takes the result of a game that was played here. */
  record(job: Job, result: GameResult): void {
    for (const fault of faultsOf(result))
      if (!dependsOnMachine(fault) && this.#seenHere.size < MOST_REMEMBERED)
        this.#seenHere.add(keyOf(job, fault));
  }
}

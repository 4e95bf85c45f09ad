// Which of the workers' faults must happen on the run's own machine too before they count.
import { type Fault, faultsOf, type GameResult } from '../game/result.ts';
import type { Job } from '../judge/job.ts';

/** A team whose messages never repeat must not fill the memory. */
const MOST_REMEMBERED = 10_000;

/** Whatever a team's code, these depend on the machine and on what else it is doing. */
const dependsOnMachine = ({ kind }: Fault) => kind === 'timeout' || kind === 'memory';

const keyOf = (job: Job, { side, kind, message }: Fault) =>
  `${job[side].id} ${kind} ${message.replace(/\d+/g, '0')}`;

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

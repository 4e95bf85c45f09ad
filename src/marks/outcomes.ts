// What became of each submission. Every report is made from this.

import { slugOf } from '../common/names.ts';
import type { Entry } from '../entries/admission.ts';
import type { Unplayed } from '../entries/class-folder.ts';
import type { Student } from '../entries/downloads/students.ts';
import { type Fault, faultsOf } from '../game/result.ts';
import { SIDES } from '../game/team.ts';
import { groupFaults } from '../results/fault-groups.ts';
import type { Disqualification } from '../results/rulings.ts';
import type { SidedGame } from '../stats/tally.ts';
import type { Marking, Opponent, Series } from './marking.ts';
import { totalOf } from './rubric.ts';

export const FEEDBACK = 'feedback';

export interface Outcome {
  readonly id: string;
  readonly students: readonly Student[];
  /** Undefined if it did not load, or was refused. */
  readonly entry?: Entry;
  /** Undefined if this machine could not try it, which is not the student's fault. */
  readonly score: number | undefined;
  /** Why no games count, in words for the student. */
  readonly reason?: string;
  /** The games that count: one series for each opponent, or none. */
  readonly series: readonly Series[];
  /** Its feedback page, from the results folder. */
  readonly page: string;
}

const common = ({ id, students = [] }: Entry | Unplayed) => ({
  id,
  students,
  page: `${FEEDBACK}/${slugOf(id, id)}.html`,
});

export function outcomeOfEntry(entry: Entry, marking: Marking, out: Disqualification | undefined): Outcome {
  if (out) {
    const reason = `disqualified ${out.by === 'organiser' ? 'by the instructor' : out.reason}`;
    return { ...common(entry), entry, score: 0, reason, series: [] };
  }
  const series = marking.seriesOf(entry);
  return { ...common(entry), entry, score: totalOf(series.map(({ marks }) => marks)), series };
}

export function outcomeOfReject(reject: Unplayed): Outcome {
  return { ...common(reject), score: reject.untried ? undefined : 0, reason: reject.message, series: [] };
}

/** One way in which a team failed, and the first game in which it did. */
export interface FaultCause {
  readonly fault: Fault;
  /** False for a fault in `gameOver`. */
  readonly forfeits: boolean;
  readonly opponent: Opponent;
  readonly game: SidedGame;
  readonly games: number;
}

/** The entry's own faults: those that forfeit, and then the others, each the commonest first. */
export function faultCausesIn(allSeries: readonly Series[]): FaultCause[] {
  const faults = allSeries.flatMap(({ opponent, games }) =>
    games.flatMap((result, index) => {
      const game = { result, side: SIDES[index % 2] };
      const own = faultsOf(result).filter(({ side }) => side === game.side);
      return own.map((fault) => ({ fault, forfeits: fault === result.fault, opponent, game }));
    }),
  );
  return [true, false]
    .map((forfeits) => faults.filter((each) => each.forfeits === forfeits))
    .flatMap((some) => groupFaults(some, ({ fault }) => fault))
    .map((cause) => ({ ...cause[0], games: cause.length }));
}

// What became of each submission. Every report is made from this.

import { byText, slugOf } from '../common/names.ts';
import type { Entry } from '../entries/admission.ts';
import type { Unplayed } from '../entries/class-folder.ts';
import type { Student } from '../entries/downloads/students.ts';
import type { Fault } from '../game/fault.ts';
import { faultsOf } from '../game/result.ts';
import { SIDES } from '../game/team.ts';
import type { ClassRun } from '../results/class-run.ts';
import { groupFaults } from '../results/fault-groups.ts';
import { FEEDBACK } from '../results/folder.ts';
import { disqualifiedAmong } from '../results/rulings.ts';
import type { CheckpointSchedule, GradedOpponent, PlayedSeries } from '../schedule/checkpoints.ts';
import type { SidedGame } from '../stats/tally.ts';
import { type Criterion, marksFor, totalOf } from './rubric.ts';

/** A line of the rubric, with its team loaded. */
export interface Opponent extends GradedOpponent {
  readonly criterion: Criterion;
}

export interface Series extends PlayedSeries {
  readonly opponent: Opponent;
  readonly marks: number;
}

export interface Assessment {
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

/** In the order of their ids. The schedule's games must have been played. */
export function assessAll(
  { entries, rejected, journal, out }: ClassRun,
  opponents: readonly Opponent[],
  schedule: CheckpointSchedule,
): Assessment[] {
  const disqualified = disqualifiedAmong(entries, journal, out);
  function assess(entry: Entry): Assessment {
    const ruling = disqualified.get(entry);
    if (ruling) {
      const reason = `disqualified ${ruling.by === 'organiser' ? 'by the instructor' : ruling.reason}`;
      return { ...common(entry), entry, score: 0, reason, series: [] };
    }
    const series = opponents.map((opponent) => {
      const played = schedule.seriesOf(entry, opponent);
      return { ...played, opponent, marks: marksFor(opponent.criterion, played.tally.summary.winRate) };
    });
    return { ...common(entry), entry, score: totalOf(series.map(({ marks }) => marks)), series };
  }
  return [
    ...entries.map(assess),
    ...rejected.map((each) => ({
      ...common(each),
      score: each.failure?.kind === 'missing-program' ? undefined : 0,
      reason: each.message,
      series: [],
    })),
  ].sort((a, b) => byText(a.id, b.id));
}

/** One way in which a team failed, and the first game in which it did. */
export interface FaultGroup {
  readonly fault: Fault;
  /** False for a fault in `gameOver`. */
  readonly forfeits: boolean;
  readonly opponent: Opponent;
  readonly game: SidedGame;
  readonly games: number;
}

/** The entry's own faults: those that forfeit, and then the others, each the commonest first. */
export function faultGroupsIn(allSeries: readonly Series[]): FaultGroup[] {
  const faults = allSeries.flatMap(({ opponent, games }) =>
    games.flatMap((result, index) => {
      const game = { result, side: SIDES[index % 2] };
      const own = faultsOf(result).filter(({ side }) => side === game.side);
      return own.map((fault) => ({ fault, forfeits: fault === result.fault, opponent, game }));
    }),
  );
  return groupFaults(faults).map((cause) => ({ ...cause[0], games: cause.length }));
}

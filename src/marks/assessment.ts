// What became of each submission. Every report is made from this.

import { byText, slugOf } from '../common/names.ts';
import type { Fault } from '../game/fault.ts';
import { faultsOf } from '../game/result.ts';
import { SIDES } from '../game/team.ts';
import { acceptanceOf } from '../results/awaiting.ts';
import type { ClassRun } from '../results/class-run.ts';
import { groupFaults } from '../results/fault-groups.ts';
import { FEEDBACK } from '../results/folder.ts';
import { disqualifiedAmong } from '../results/rulings.ts';
import type { CheckpointSchedule, GradedOpponent, PlayedSeries } from '../schedule/checkpoints.ts';
import type { SidedGame } from '../stats/tally.ts';
import { count } from '../terminal/wording.ts';
import { type Criterion, marksFor, type Rubric, rounded, scaled, totalOf } from './rubric.ts';
import { heldFor, type MarkVerdict } from './verdicts.ts';

/** A line of the rubric, with its team loaded. */
export interface Opponent extends GradedOpponent {
  readonly criterion: Criterion;
}

export interface Series extends PlayedSeries {
  readonly opponent: Opponent;
  readonly marks: number;
}

export interface Assessment extends Omit<MarkVerdict, 'status'> {
  readonly status: MarkVerdict['status'] | 'disqualified';
  /** The final mark, in the rubric's marks. Undefined if it is held or excused. */
  readonly score: number | undefined;
  /** The games that count: one series for each opponent, or none. */
  readonly series: readonly Series[];
  /** Its feedback page, from the results folder. */
  readonly page: string;
}

function pageOf({ id, students, isPartOfGroup }: MarkVerdict): string {
  const identity = isPartOfGroup ? JSON.stringify([id, students.map((each) => [each.id, each.name])]) : id;
  return `${FEEDBACK}/${slugOf(id, identity)}.html`;
}

/** So that nobody takes the score for their mark where the gradebook keeps another. */
function withGivenNoted(each: Assessment, rubric: Rubric): Assessment {
  const { given, score, notes } = each;
  if (!given || score === undefined) return each;
  if (given.score !== undefined && scaled(rubric, given.score) === scaled(rubric, score))
    return { ...each, given: undefined };
  const has = given.isExcused ? 'has you as excused' : 'has another mark for you';
  return { ...each, notes: [...notes, `The gradebook ${has}, which this score does not replace.`] };
}

const withComment = (each: Assessment): Assessment =>
  each.comment ? { ...each, notes: [...each.notes, `From the instructor: ${each.comment}`] } : each;

/** Why the marks are a guess, if losing the games that an opponent forfeited would lower them. */
function doubtAboutForfeits(allSeries: readonly Series[]): string | undefined {
  const doubtful = allSeries.filter(({ opponent, tally, marks }) => {
    const { wins, draws, games, forfeitsFor } = tally.summary;
    return marksFor(opponent.criterion, (wins - forfeitsFor + draws / 2) / games) < marks;
  });
  if (doubtful.length === 0) return undefined;
  const forfeits = doubtful.map(
    ({ opponent, tally }) => `${opponent.id} forfeited ${count(tally.summary.forfeitsFor, 'game')}`,
  );
  return `its mark depends on an opponent's faults: ${forfeits.join(', and ')}. Mend the opponent, or accept those as wins.`;
}

/** In the order of their ids. The schedule's games must have been played. */
export function assessAll(
  verdicts: readonly MarkVerdict[],
  { entries, journal, out, decisions }: ClassRun,
  rubric: Rubric,
  opponents: readonly Opponent[],
  schedule: CheckpointSchedule,
): Assessment[] {
  const disqualified = disqualifiedAmong(entries, journal, out);
  function assess(verdict: MarkVerdict): Assessment {
    const { entry, status, score, notes, penalty = 0 } = verdict;
    const unplayed = { ...verdict, score, series: [], page: pageOf(verdict) };
    if (!entry || status === 'held') return unplayed;
    const ruling = disqualified.get(entry);
    if (ruling) {
      const reason = `disqualified ${ruling.by === 'organiser' ? 'by the instructor' : ruling.reason}`;
      return { ...unplayed, reason, ...(status === 'graded' && { status: 'disqualified', score: 0 }) };
    }
    const series = opponents.map((opponent) => {
      const played = schedule.seriesOf(entry, opponent);
      return { ...played, opponent, marks: marksFor(opponent.criterion, played.tally.summary.winRate) };
    });
    if (status !== 'graded') return { ...unplayed, series };
    // A rubric of version 1 gives the marks that it always gave.
    const reason = rubric.version > 1 && penalty < 1 && doubtAboutForfeits(series);
    if (reason && !entry.accepted?.includes('forfeits')) {
      const settlements = [acceptanceOf('forfeits', decisions.forEntry(entry))];
      return { ...unplayed, ...heldFor({ reason, settlements, acceptable: 'forfeits' }, rubric) };
    }
    const earned = totalOf(series.map(({ marks }) => marks));
    const final = rounded(earned * (1 - penalty));
    const sum = final === earned ? [] : [`Its games earned ${earned}, and lateness leaves ${final}.`];
    return { ...unplayed, series, score: final, notes: [...notes, ...sum] };
  }
  return verdicts
    .map(assess)
    .map((each) => withGivenNoted(each, rubric))
    .map(withComment)
    .sort((a, b) => byText(a.id, b.id));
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

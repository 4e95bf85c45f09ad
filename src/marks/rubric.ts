// What earns marks.
import type { Deadline } from '../files/deadline.ts';
import type { Settings } from '../game/options.ts';
import type { Limits } from '../judge/limits.ts';
import {
  checkpointsUpTo,
  FEWEST_SEQUENTIAL_GAMES,
  MOST_GAMES_FACTOR,
  USUAL_GAMES,
} from '../stats/stopping.ts';
import type { LatePolicy } from './rubric-late.ts';

export const DEFAULT_TITLE = 'Grid soccer';
export const DEFAULT_GAMES_PER_OPPONENT = USUAL_GAMES;
const QUICK_TOTAL = 100;

export interface Threshold {
  /** From 0 to 1. */
  readonly winRate: number;
  readonly marks: number;
}

export interface Criterion {
  /** The opponent as the instructor wrote it: a built-in team's id or a path. */
  readonly opponent: string;
  /** The same, to be loaded from here. */
  readonly source: string;
  /** Where it was written, as `file:line`, if that was in a file. */
  readonly place?: string;
  readonly games?: number;
  /** Whether its games stop as soon as they settle the mark. */
  readonly sequential?: boolean;
  readonly outOf: number;
  /** From the lowest. With none, the marks are `outOf` times the win rate. */
  readonly thresholds: readonly Threshold[];
}

export interface Rubric extends Partial<Settings> {
  readonly version: 1 | 2;
  readonly title: string;
  readonly limits: Partial<Limits>;
  readonly games?: number;
  readonly mostGames?: number;
  readonly allowBuiltIn: boolean;
  readonly deadline?: Deadline;
  /** Without one, lateness is shown and costs nothing. */
  readonly late?: LatePolicy;
  /** The assignment's points in the gradebook, if they are not the total of the marks. */
  readonly scaleTo?: number;
  readonly criteria: readonly Criterion[];
}

/** The rubric of `--against`: the mean win rate, out of 100. */
export function quickRubric(opponents: readonly string[]): Rubric {
  const outOf = QUICK_TOTAL / opponents.length;
  const criteria = opponents.map((opponent) => ({ opponent, source: opponent, outOf, thresholds: [] }));
  return { version: 1, title: DEFAULT_TITLE, limits: {}, allowBuiltIn: false, criteria };
}

/** To the two places that gradebooks keep. */
export const rounded = (marks: number): number => Math.round(marks * 100) / 100;

export const totalOf = (marks: readonly number[]): number =>
  rounded(marks.reduce((sum, each) => sum + each, 0));

/** The highest threshold that is reached gives the marks. Thresholds do not add up. */
export function marksFor({ outOf, thresholds }: Criterion, winRate: number): number {
  if (thresholds.length === 0) return outOf * winRate;
  return thresholds.findLast((threshold) => winRate >= threshold.winRate)?.marks ?? 0;
}

/** The totals of games after which a result is looked at. */
export function checkpointsOf(rubric: Rubric, criterion: Criterion, gamesAsked?: number): number[] {
  const stated = gamesAsked ?? criterion.games ?? rubric.games;
  const usual = stated ?? USUAL_GAMES;
  if (!criterion.sequential)
    return checkpointsUpTo(usual, rubric.mostGames ?? usual * MOST_GAMES_FACTOR.fixed);
  const most = rubric.mostGames ?? Math.max(usual, USUAL_GAMES) * MOST_GAMES_FACTOR.sequential;
  return checkpointsUpTo(stated ?? Math.min(FEWEST_SEQUENTIAL_GAMES, most), most, true);
}

export const outOfIn = ({ criteria }: Rubric): number => totalOf(criteria.map(({ outOf }) => outOf));

/** Marks as points of the assignment. */
export const scaled = (rubric: Rubric, marks: number): number =>
  rounded(rubric.scaleTo === undefined ? marks : (marks * rubric.scaleTo) / outOfIn(rubric));

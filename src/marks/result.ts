// The fields of `grade --json`.

import type { Unplayed } from '../entries/class-folder.ts';
import type { Copies } from '../entries/copies.ts';
import { type StudentJson, studentsField } from '../entries/downloads/students.ts';
import type { Settings } from '../game/options.ts';
import type { ValuesByTeam } from '../game/params.ts';
import type { Assessment, Opponent, Series } from './assessment.ts';
import { rounded } from './rubric.ts';

/** An entry's games against one opponent. */
export interface OpponentResult {
  readonly opponent: string;
  readonly games: number;
  readonly wins: number;
  readonly losses: number;
  readonly draws: number;
  /** The entry's own, which are among the losses. */
  readonly forfeits: number;
  readonly winRate: number;
  readonly interval: readonly [number, number];
  readonly marks: number;
  readonly outOf: number;
}

interface Submission {
  readonly id: string;
  /** Empty unless a download or a roster says whose it is. */
  readonly students: readonly StudentJson[];
  /** The feedback page, from the results folder. */
  readonly feedback: string;
}

export interface Grade extends Submission {
  readonly name: string;
  readonly status: 'graded' | 'disqualified';
  readonly score: number;
  readonly results: readonly OpponentResult[];
}

export interface Rejection extends Submission {
  readonly message: string;
  /** 0, or null if this machine could not try it. */
  readonly score: number | null;
}

export interface GradeResult extends Settings {
  /** By the id of an entry or an opponent, if any are set. */
  readonly params?: ValuesByTeam;
  /** All the games that count, and how many games this run had to play. */
  readonly games: number;
  readonly played: number;
  readonly outOf: number;
  readonly grades: readonly Grade[];
  readonly rejected: readonly Rejection[];
  readonly ignored: readonly Unplayed[];
  readonly copies: Copies;
}

function resultAgainst({ criterion, checkpoints: [first] }: Opponent, series?: Series): OpponentResult {
  const { opponent, outOf } = criterion;
  // With no series the entry is disqualified, and forfeits every game.
  const lost = { games: first, wins: 0, losses: first, draws: 0, forfeitsAgainst: first, winRate: 0 };
  const { games, wins, losses, draws, forfeitsAgainst: forfeits, winRate } = series?.tally.summary ?? lost;
  const interval = series?.tally.summary.interval ?? [0, 0];
  const marks = rounded(series?.marks ?? 0);
  return { opponent, games, wins, losses, draws, forfeits, winRate, interval, marks, outOf: rounded(outOf) };
}

export function gradesAndRejections(
  assessments: readonly Assessment[],
  opponents: readonly Opponent[],
): { grades: Grade[]; rejected: Rejection[] } {
  const grades: Grade[] = [];
  const rejected: Rejection[] = [];
  for (const assessment of assessments) {
    const { id, entry, reason, score, series, page: feedback } = assessment;
    const { students = [] } = studentsField(assessment);
    if (entry) {
      const results = opponents.map((opponent, index) => resultAgainst(opponent, series.at(index)));
      const status = reason ? 'disqualified' : 'graded';
      grades.push({ id, name: entry.team.name, students, status, score: score ?? 0, results, feedback });
    } else {
      rejected.push({ id, students, message: reason ?? '', score: score ?? null, feedback });
    }
  }
  return { grades, rejected };
}

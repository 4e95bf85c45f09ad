// The fields of `grade --json`.

import type { Unplayed } from '../entries/class-folder.ts';
import type { Copies } from '../entries/copies.ts';
import { authorFields, type StudentJson } from '../entries/downloads/students.ts';
import type { Settings } from '../game/options.ts';
import type { ValuesByTeam } from '../game/params.ts';
import { type HeldJson, heldJson } from '../results/awaiting.ts';
import type { Assessment, Opponent, Series } from './assessment.ts';
import { rounded } from './rubric.ts';
import { awaitingAmong } from './verdicts.ts';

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
  /** What stands for it in a tournament's public files, if the folder has aliases. */
  readonly alias?: string;
  /** What the student is told of lateness and of the instructor's decisions. */
  readonly notes: readonly string[];
  /** The feedback page, from the results folder. */
  readonly feedback: string;
}

export interface Grade extends Submission {
  /** Empty if the instructor marked an entry that does not load. */
  readonly name: string;
  readonly status: 'graded' | 'disqualified' | 'marked';
  /** After any penalty for lateness. */
  readonly score: number;
  readonly results: readonly OpponentResult[];
}

export interface Rejection extends Submission {
  readonly message: string;
  readonly score: 0;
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
  readonly held: readonly HeldJson[];
  readonly excused: readonly Submission[];
  readonly ignored: readonly Unplayed[];
  readonly copies: Copies;
  /** How to import the gradebooks, whom they leave out, and why one was not written. */
  readonly importNotes: readonly string[];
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

export function listsOf(
  assessments: readonly Assessment[],
  opponents: readonly Opponent[],
): Pick<GradeResult, 'grades' | 'rejected' | 'held' | 'excused'> {
  const grades: Grade[] = [];
  const rejected: Rejection[] = [];
  const excused: Submission[] = [];
  for (const assessment of assessments) {
    const { id, entry, status, reason = '', score = 0, series, notes, page: feedback } = assessment;
    const submission = { id, students: [], ...authorFields(assessment), notes, feedback };
    if (status === 'excused') excused.push(submission);
    else if (status === 'rejected' || status === 'absent')
      rejected.push({ ...submission, message: reason, score: 0 });
    else if (status !== 'held') {
      const results = entry ? opponents.map((each, index) => resultAgainst(each, series.at(index))) : [];
      grades.push({ ...submission, name: entry?.team.name ?? '', status, score, results });
    }
  }
  return { grades, rejected, held: heldJson(awaitingAmong(assessments)), excused };
}

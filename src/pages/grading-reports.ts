// Writes what a grading leaves in its folder. All of it is private.
import { rmSync } from 'node:fs';
import { basename, join } from 'node:path';
import type { Copies } from '../entries/copies.ts';
import { removeAllBut, writeWhole } from '../files/output.ts';
import type { Runner } from '../judge/job.ts';
import { GRADEBOOKS, gradebooksOf } from '../marks/gradebooks.ts';
import { FEEDBACK, type Outcome } from '../marks/outcomes.ts';
import { REVIEWS, type Review, reviewEach } from '../marks/review.ts';
import type { Rubric } from '../marks/rubric.ts';
import type { ClassRun } from '../results/class-run.ts';
import { feedbackPage } from './feedback.ts';

export const OUTPUTS = [...Object.values(GRADEBOOKS), FEEDBACK, REVIEWS];

/** Returns their names. One from an earlier run that no longer applies is removed, lest it be imported. */
export function writeGradebooks(
  outcomes: readonly Outcome[],
  rubric: Rubric,
  copies: Copies,
  run: ClassRun,
): string[] {
  const gradebooks = gradebooksOf(outcomes, rubric, copies, run.roster);
  for (const name of Object.values(GRADEBOOKS)) {
    const text = gradebooks.get(name);
    if (text) writeWhole(join(run.out, name), text);
    else rmSync(join(run.out, name), { force: true });
  }
  return [...gradebooks.keys()];
}

/** Returns the review of a lone submission, which other reports quote. */
export async function writeFeedback(
  outcomes: readonly Outcome[],
  rubric: Rubric,
  run: ClassRun,
  runner: Runner,
  onProgress: (played: number, games: number) => void,
): Promise<Review | undefined> {
  let only: Review | undefined;
  await reviewEach(outcomes, run, runner, {
    onProgress,
    onReview(outcome, review) {
      writeWhole(join(run.out, outcome.page), [feedbackPage(outcome, review, rubric, run.terms)]);
      if (outcomes.length === 1) only = review;
    },
  });
  removeAllBut(join(run.out, FEEDBACK), new Set(outcomes.map(({ page }) => basename(page))));
  return only;
}

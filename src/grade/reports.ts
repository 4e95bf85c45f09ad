// Writes what a grading leaves in its folder. All of it is private.
import { rmSync } from 'node:fs';
import { basename, join } from 'node:path';
import type { Runner } from '../judge/job.ts';
import type { Copies } from '../tournament/copies.ts';
import { removeAllBut, writeWhole } from '../tournament/files.ts';
import type { ClassRun } from '../tournament/stages.ts';
import { feedbackPage } from './feedback-page.ts';
import { GRADEBOOKS, gradebooksOf } from './gradebooks.ts';
import { FEEDBACK, type Outcome } from './outcomes.ts';
import { REVIEWS, type Review, reviewEach } from './review.ts';
import type { Rubric } from './rubric.ts';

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

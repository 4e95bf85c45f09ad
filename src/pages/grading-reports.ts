// Writes what a grading leaves in its folder. All of it is private.
import { rmSync } from 'node:fs';
import { basename, join } from 'node:path';
import type { Copies } from '../entries/copies.ts';
import { removeAllBut } from '../files/generated.ts';
import { writeOutput } from '../files/output.ts';
import type { Runner } from '../judge/job.ts';
import type { Assessment } from '../marks/assessment.ts';
import { gradebooksOf } from '../marks/gradebooks.ts';
import { type Review, reviewEach } from '../marks/review.ts';
import type { Rubric } from '../marks/rubric.ts';
import type { ClassRun } from '../results/class-run.ts';
import { FEEDBACK, GRADEBOOKS } from '../results/folder.ts';
import { feedbackPage } from './feedback.ts';

/** Returns their names. One from an earlier run that no longer applies is removed, lest it be imported. */
export function writeGradebooks(
  assessments: readonly Assessment[],
  rubric: Rubric,
  copies: Copies,
  run: ClassRun,
): string[] {
  const gradebooks = gradebooksOf(assessments, rubric, copies, run.roster);
  for (const name of Object.values(GRADEBOOKS)) {
    const text = gradebooks.get(name);
    if (text) writeOutput(join(run.out, name), text);
    else rmSync(join(run.out, name), { force: true });
  }
  return [...gradebooks.keys()];
}

/** Returns the review of a lone submission, which other reports quote. */
export async function writeFeedback(
  assessments: readonly Assessment[],
  rubric: Rubric,
  run: ClassRun,
  runner: Runner,
  onProgress: (played: number, games: number) => void,
): Promise<Review | undefined> {
  let only: Review | undefined;
  await reviewEach(assessments, run, runner, {
    onProgress,
    onReview(assessment, review) {
      writeOutput(join(run.out, assessment.page), [feedbackPage(assessment, review, rubric, run.terms)]);
      if (assessments.length === 1) only = review;
    },
  });
  removeAllBut(join(run.out, FEEDBACK), new Set(assessments.map(({ page }) => basename(page))));
  return only;
}

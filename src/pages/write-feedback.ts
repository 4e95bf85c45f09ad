// Writes each submission's feedback page.
import { basename, join } from 'node:path';
import { removeAllBut } from '../files/generated.ts';
import { writeOutput } from '../files/output.ts';
import type { Runner } from '../judge/job.ts';
import type { Assessment } from '../marks/assessment.ts';
import { type Review, reviewEach } from '../marks/review.ts';
import type { Rubric } from '../marks/rubric.ts';
import type { ClassRun } from '../results/class-run.ts';
import { FEEDBACK } from '../results/folder.ts';
import { feedbackPage } from './feedback.ts';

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
      writeOutput(join(run.out, assessment.page), feedbackPage(assessment, review, rubric, run.terms));
      if (assessments.length === 1) only = review;
    },
  });
  removeAllBut(join(run.out, FEEDBACK), new Set(assessments.map(({ page }) => basename(page))));
  return only;
}

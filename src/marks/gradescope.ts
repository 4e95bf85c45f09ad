// One submission's marks as the results.json of a Gradescope autograder.

import type { Terms } from '../schedule/terms.ts';
import { describeSettings } from '../terminal/wording.ts';
import { adviceFor } from './advice.ts';
import type { Assessment } from './assessment.ts';
import type { Review } from './review.ts';
import { type Rubric, rounded } from './rubric.ts';
import { describeCloseness, describeScale, describeWinRate, studentsCommands } from './wording.ts';

export function gradescopeResults(
  assessment: Assessment,
  review: Review | undefined,
  rubric: Rubric,
  terms: Terms,
): object {
  const { entry, reason, score } = assessment;
  const tests = rubric.criteria.map((criterion, index) => {
    const series = assessment.series.at(index);
    const lines = series
      ? [`Won ${describeWinRate(series)}.`, describeCloseness(series)]
      : ['No games count.'];
    return {
      name: `Against ${criterion.opponent}`,
      score: rounded(series?.marks ?? 0),
      max_score: rounded(criterion.outOf),
      output: [...lines, `Marks: ${describeScale(criterion)}.`].filter(Boolean).join('\n'),
    };
  });
  const paragraphs =
    entry && review
      ? [
          `${entry.team.name}: ${describeSettings(terms)}`,
          ...adviceFor(assessment, review, studentsCommands(entry, terms)),
        ]
      : [`No games count: ${reason}`];
  // Gradescope would otherwise read the output, which quotes the team, as HTML.
  return { score, output: paragraphs.join('\n\n'), output_format: 'text', tests };
}

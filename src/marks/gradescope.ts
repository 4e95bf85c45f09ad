// One submission's marks as the results.json of a Gradescope autograder.

import type { Terms } from '../schedule/terms.ts';
import { describeSettings } from '../terminal/wording.ts';
import { adviceFor } from './advice.ts';
import type { Assessment, Series } from './assessment.ts';
import type { Review } from './review.ts';
import { type Rubric, rounded, scaled } from './rubric.ts';
import { describeCloseness, describeScale, describeWinRate, studentsCommands } from './wording.ts';

/** As a percentage, with each opponent counting the same. It separates teams that have the same marks. */
function shareOfPoints(allSeries: readonly Series[]): number {
  const shares = allSeries.map(({ tally }) => {
    const { pointsFor, pointsAgainst } = tally.summary;
    return pointsFor / Math.max(1, pointsFor + pointsAgainst);
  });
  return rounded(shares.reduce((sum, share) => sum + (100 * share) / shares.length, 0));
}

export function gradescopeResults(
  assessment: Assessment,
  review: Review | undefined,
  rubric: Rubric,
  terms: Terms,
): object {
  const { entry, reason, score, notes } = assessment;
  const paragraphs =
    entry && review
      ? [
          `${entry.team.name}: ${describeSettings(terms)}`,
          ...adviceFor(assessment, review, studentsCommands(entry, terms)),
        ]
      : [score === undefined ? reason : reason && `No games count: ${reason}`];
  // Gradescope would otherwise read the output, which quotes the team, as HTML.
  const message = { output: [...notes, ...paragraphs].filter(Boolean).join('\n\n'), output_format: 'text' };
  // The format asks for a score either here or on every test, so a file without one can have no tests.
  if (score === undefined) return { ...message, tests: [] };

  const tests = rubric.criteria.map((criterion, index) => {
    const series = assessment.series.at(index);
    const lines = series
      ? [`Won ${describeWinRate(series)}.`, describeCloseness(series)]
      : ['No games count.'];
    return {
      name: `Against ${criterion.opponent}`,
      score: scaled(rubric, series?.marks ?? 0),
      max_score: scaled(rubric, criterion.outOf),
      output: [...lines, `Marks: ${describeScale(criterion)}.`].filter(Boolean).join('\n'),
    };
  });
  const leaderboard = [
    { name: 'Score', value: scaled(rubric, score) },
    { name: 'Points won (%)', value: shareOfPoints(assessment.series) },
  ];
  return { score: scaled(rubric, score), ...message, tests, leaderboard };
}

import type { Assessment } from '../assessment.ts';
import { outOfIn, type Rubric } from '../rubric.ts';
import { describeMarks, describeWinRate } from '../wording.ts';

/** What a gradebook tells the student, as lines of text. */
export function commentOn({ reason, series, notes, alias }: Assessment, rubric: Rubric): string[] {
  const results = series.map((each) => {
    const { opponent, outOf } = each.opponent.criterion;
    return `${opponent}: ${describeMarks(each.marks, outOf)}, for winning ${describeWinRate(each)}`;
  });
  const isScaled = series.length > 0 && (rubric.scaleTo ?? outOfIn(rubric)) !== outOfIn(rubric);
  return [
    ...(reason?.split('\n') ?? results),
    ...notes,
    ...(isScaled ? [`The ${outOfIn(rubric)} marks are scaled to ${rubric.scaleTo} points.`] : []),
    ...(alias ? [`In published results your team is ${alias}.`] : []),
  ];
}

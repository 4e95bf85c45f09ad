import { describeCost, describeView } from '../analysis/wording.ts';
import { type Assessment, faultGroupsIn } from './assessment.ts';
import type { Review } from './review.ts';
import { type CommandFor, describeCause, describeLoss, seedAndSide } from './wording.ts';

const MOST_CAUSES_LISTED = 3;

/** The faults, the findings and the worst loss as paragraphs of plain text, each with the command that shows it. */
export function adviceFor({ series }: Assessment, review: Review, commandFor: CommandFor): string[] {
  const { opponent, tally } = review.series;
  const faults = faultGroupsIn(series).slice(0, MOST_CAUSES_LISTED);
  const paragraphs = [
    ...faults.map(
      (cause) =>
        `Fault: ${describeCause(cause)}. ${cause.fault.message}\n  ${commandFor(cause.opponent, seedAndSide(cause.game))}`,
    ),
    ...review.findings.map(
      (finding) =>
        `Against ${opponent.criterion.opponent}: ${finding.text} ${describeCost(finding)}\n  ${describeView(finding, 'real')}\n  ${commandFor(opponent, finding)}`,
    ),
  ];
  const loss = review.replay && tally.worstLoss;
  if (loss)
    paragraphs.push(
      `Watch the worst loss, ${describeLoss(loss, opponent)}:\n  ${commandFor(opponent, seedAndSide(loss))}`,
    );
  return paragraphs;
}

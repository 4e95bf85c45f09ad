// Why the standings are in their order, in words.

import { type Content, html } from '../../common/html.ts';
import type { Ledger } from '../../results/ledger.ts';
import type { StandingsRow } from '../../results/standings.ts';
import { count } from '../../terminal/wording.ts';
import { recordText, signed } from './parts.ts';
import { teamLabel } from './team-names.ts';

export function rankingRule({ swiss }: Ledger): string {
  return swiss
    ? 'Each round pairs teams that have done about as well, so a count of wins says little. Teams are ranked by rating, which allows for whom they met, and level ones by points scored less conceded. Ties that remain, remain (=).'
    : 'Teams are ranked by pairings won, and a pairing goes to the team that won more of its games. Two teams that are level are placed by the pairing between them, and three or more by points scored less conceded. Ties that remain, remain (=).';
}

/** With whom a team is level, and the figure that placed it among them. */
export function tieBreakText(
  { standing, against, levelWith, tieBreak }: StandingsRow,
  { swiss }: Ledger,
): Content {
  if (!tieBreak) return undefined;
  const [other] = levelWith;
  const others =
    levelWith.length === 1 ? html`<bdi>${teamLabel(other)}</bdi>` : count(levelWith.length, 'other');
  const level = html`Level on ${swiss ? 'rating' : 'pairings won'} with ${others}`;
  const pairing = !swiss && levelWith.length === 1 && against.get(other);
  if (!pairing) {
    const points = signed(standing.pointsFor - standing.pointsAgainst);
    return html`${level}; ${tieBreak === 'tied' ? 'still tied on' : 'placed by'} points, ${points}.`;
  }
  const outcome = tieBreak === 'tied' ? 'drew' : pairing.wins > pairing.losses ? 'won' : 'lost';
  return html`${level}; ${outcome} their pairing ${recordText(pairing)}.`;
}

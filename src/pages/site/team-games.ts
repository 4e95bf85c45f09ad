// A game, as one of its teams' pages tells it.

import { type Content, html } from '../../common/html.ts';
import type { Entry } from '../../entries/admission.ts';
import { otherSide, SIDES } from '../../game/team.ts';
import { asPlayed, type CountedGame, sideOf } from '../../results/ledger.ts';
import { type Site, watchLink } from './parts.ts';
import { teamLabel } from './team-names.ts';

export const opponentIn = (game: CountedGame, entry: Entry): Entry => game[otherSide(sideOf(entry, game))];

export function outcomeText(entry: Entry, game: CountedGame): string {
  const side = sideOf(entry, game);
  const outcome = game.winner === side ? 'won' : game.winner === null && game.record ? 'drew' : 'lost';
  if (!game.record) return `${outcome} by disqualification`;
  const { score, ending } = game.record;
  return `${outcome} ${score[side]}–${score[otherSide(side)]}${ending === 'points' ? '' : ` by ${ending}`}`;
}

/** Why a game that was played has no replay and no command. */
export function whyNotShown(game: CountedGame, { publication }: Site): Content {
  const team = SIDES.map((side) => game[side]).find((entry) => !publication.repeats(entry));
  return team
    ? html`It cannot be shown: the games of <bdi>${teamLabel(team)}</bdi> do not repeat.`
    : 'It cannot be shown: it went differently when it was played again.';
}

/** The replay and the command, where they would show the game that is meant. */
export function waysToSee(game: CountedGame, site: Site): Content {
  if (!asPlayed(game)) return undefined;
  if (!site.publication.canBeShown(game)) return html`<small>${whyNotShown(game, site)}</small>`;
  const command = site.publication.commandFor(game);
  return html`${watchLink(game, 'watch', '../', site)}${command && html`<span class="command"><code>${command}</code></span>`}`;
}

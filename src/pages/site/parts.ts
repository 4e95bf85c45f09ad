// What the site's pages share.

import { type Content, type Html, html } from '../../common/html.ts';
import type { Publication } from '../../privacy/publication.ts';
import type { CountedGame } from '../../results/ledger.ts';
import type { Standing, Totals } from '../../results/standings.ts';
import { describeRules, describeSettings } from '../../terminal/wording.ts';
import { page } from '../shell.ts';
import type { Replays } from './replays.ts';
import type { Top } from './team-names.ts';

/** All that the site's pages are made from. */
export interface Site extends Pick<Publication, 'ledger' | 'rows'> {
  readonly publication: Publication;
  readonly replays: Replays;
}

export function sitePage(title: string, top: Top, { ledger, publication }: Site, main: Content): string {
  const terms = (publication.hasAliases ? describeRules : describeSettings)(ledger.terms);
  return page({
    title,
    scripts: "'self' file:",
    head: html`<link rel="stylesheet" href="${top}site.css">\n<script defer src="${top}site.js"></script>`,
    body: html`<main>\n${main}\n</main>\n<footer>gridsoccer · ${terms}</footer>`,
  });
}

/** The site's script shows it, and hides the `data-find` rows that do not match. */
export const searchBox = (label: string): Html =>
  html`<search hidden><input type="search" placeholder="${label}" aria-label="${label}"> <output></output></search>`;

/** Nothing, unless the site has the game's replay. */
export function watchLink(game: CountedGame | undefined, text: string, top: Top, { replays }: Site): Content {
  const name = game && replays.nameOf(game);
  return name && html`<a class="watch" href="${top}viewer.html#${name}">${text}</a> `;
}

export const rankText = ({ status, rank, note }: Standing): string =>
  status === 'ranked' ? `${note === 'tied' ? '=' : ''}${rank}` : 'DQ';

export const recordText = ({ wins, draws, losses }: Totals): string => `${wins}–${draws}–${losses}`;

export function signed(number: number): string {
  return number > 0 ? `+${number}` : String(number).replace('-', '−');
}

/** A style that colours by the share of games won: from one hue for all lost to another for all won. */
export function heatOf({ wins, draws, losses }: Pick<Totals, 'wins' | 'draws' | 'losses'>): string {
  const lead = (wins - losses) / (wins + draws + losses);
  return `--hue:var(${lead < 0 ? '--lost' : '--won'});--heat:${Math.round(Math.abs(lead) * 100)}%`;
}

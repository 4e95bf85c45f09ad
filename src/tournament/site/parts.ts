// What the site's pages share.
import { describeSettings } from '../../terminal/wording.ts';
import type { Unplayed } from '../class-folder.ts';
import type { Entry } from '../entries.ts';
import type { Highlights } from '../highlights.ts';
import type { Ledger } from '../ledger.ts';
import { slugOf } from '../names.ts';
import type { Row, Standing, Totals } from '../standings.ts';
import { type Content, type Html, html } from './html.ts';

export interface Report {
  readonly ledger: Ledger;
  readonly rows: readonly Row[];
  readonly rejected: readonly Unplayed[];
  readonly highlights: ReadonlyMap<Entry, Highlights>;
}

/** The way from a page to the site's top folder. */
export type Top = '' | '../';

export const pageNameOf = ({ id }: Entry): string => `${slugOf(id, id)}.html`;

export function page(title: string, top: Top, { ledger }: Report, body: Content): string {
  return html`<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'self' file: 'unsafe-inline'; img-src data:">
<title>${title}</title>
<link rel="icon" href="data:,">
<link rel="stylesheet" href="${top}site.css">
<body>
<main>
${body}
</main>
<footer>gridsoccer · ${describeSettings(ledger.terms)}</footer>
</body>
</html>
`.markup;
}

/** The id is shown too, because names need not be unique. */
export function teamLink(entry: Entry, top: Top): Html {
  return html`<a href="${top}teams/${pageNameOf(entry)}"><bdi>${entry.team.name}</bdi></a> <bdi class="id">${entry.id}</bdi>`;
}

export const rankText = ({ status, rank }: Standing): string => (status === 'ranked' ? String(rank) : 'DQ');

export const recordText = ({ wins, draws, losses }: Totals): string => `${wins}–${draws}–${losses}`;

export function signed(number: number): string {
  return number > 0 ? `+${number}` : String(number).replace('-', '−');
}

/** A style that colours by the share of games won: from one hue for all lost to another for all won. */
export function heatOf({ wins, draws, losses }: Totals): string {
  const lead = (wins - losses) / (wins + draws + losses);
  return `--hue:var(${lead < 0 ? '--lost' : '--won'});--heat:${Math.round(Math.abs(lead) * 100)}%`;
}

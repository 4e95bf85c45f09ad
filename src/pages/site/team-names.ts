// How a team is called on the site. Names need not be unique or even visible, so the id goes with each.

import { type Html, html } from '../../common/html.ts';
import { slugOf } from '../../common/names.ts';
import type { Entry } from '../../entries/admission.ts';

/** The way from a page to the site's top folder. */
export type Top = '' | '../';

/** Characters that draw nothing. The last two are the blank in Braille and a music font's null. */
const INVISIBLE = /(?! )[\p{Default_Ignorable_Code_Point}\p{Cf}\p{Z}\u2800\u{1d159}]/gu;

export const pageNameOf = ({ id }: Entry): string => `${slugOf(id, id)}.html`;

/** Two ids may differ in invisible characters alone, so those are spelled out. */
export const visibleId = (id: string): string =>
  id.replace(INVISIBLE, (character) => `\\u{${character.codePointAt(0)?.toString(16)}}`);

export const visibleName = ({ team: { name } }: { team: { name: string } }): string =>
  /[^\s\p{M}]/u.test(name.replace(INVISIBLE, '')) ? name : '(no name)';

/** For a title or a replay, which take plain text. */
export function teamLabel(entry: Entry): string {
  const name = visibleName(entry);
  return name.toLowerCase() === entry.id || standsAlone(entry) ? name : `${name} (${visibleId(entry.id)})`;
}

/** An alias that stands for the name is not said twice. */
const standsAlone = ({ alias, id, team }: Entry) => alias !== undefined && team.name === id;

const withId = (name: Html, entry: Entry) =>
  html`<span class="team">${name}${!standsAlone(entry) && html` <bdi class="id">${visibleId(entry.id)}</bdi>`}</span>`;

export const teamText = (entry: Entry): Html => withId(html`<bdi>${visibleName(entry)}</bdi>`, entry);

export const teamLink = (entry: Entry, top: Top): Html =>
  withId(html`<a href="${top}teams/${pageNameOf(entry)}"><bdi>${visibleName(entry)}</bdi></a>`, entry);

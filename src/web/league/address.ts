// Which page is on show. A game opens over its page, which keeps its place for the way back.
import { batch, signal } from '@preact/signals';
import { queryIn, toQuery } from '../watch/view-state.ts';
import { keyIn, signIn } from './link.ts';

export const LADDER_PAGE = '#ladder';
/** The student's or the instructor's, by the link. */
export const OWN_PAGE = '#me';
export const teamPage = (alias: string): string => `#${toQuery({ team: alias })}`;
export const gamePage = (id: number | string, view: object = {}): string =>
  `#${toQuery({ game: id, ...view })}`;

export const page = signal(LADDER_PAGE);
/** The fields of the address, while it names a game. */
export const openGame = signal<URLSearchParams | undefined>(undefined);

const places = new Map<string, { scroll: number; focus: HTMLElement | null }>();

export function followAddress(): void {
  const key = keyIn(location.hash);
  if (key !== undefined) {
    history.replaceState(null, '', OWN_PAGE);
    signIn(key);
  }
  if (!openGame.value)
    places.set(page.value, { scroll: scrollY, focus: document.querySelector('main :focus') });
  const query = queryIn(location.hash);
  const team = query.get('team');
  batch(() => {
    openGame.value = query.has('game') ? query : undefined;
    if (query.has('game')) return;
    page.value = team ? teamPage(team) : location.hash === OWN_PAGE ? OWN_PAGE : LADDER_PAGE;
  });
}

/** For when another page has been drawn: goes to where the visitor left it, or else to its top. */
export function restorePlace(): void {
  const { scroll = 0, focus } = (!openGame.value && places.get(page.value)) || {};
  // A page that was left for another has been drawn afresh, with new elements for its links.
  const href = CSS.escape(focus?.getAttribute('href') ?? '');
  const same = focus?.isConnected ? focus : document.querySelector<HTMLElement>(`main a[href="${href}"]`);
  (same ?? document.querySelector<HTMLElement>('main:not([hidden])'))?.focus({ preventScroll: true });
  scrollTo(0, scroll);
}

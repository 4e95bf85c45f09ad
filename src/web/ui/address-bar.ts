import { effect } from '@preact/signals';

/** Browsers limit how often a page may rewrite its address, and dragging the timeline would pass that. */
const LEAST_GAP_MS = 150;

/** What the page's entry in the history should hold. `state` outlives a reload, and is no part of a link. */
interface HistoryEntry {
  readonly hash: string;
  readonly state?: unknown;
}

/** Rewrites the address as the signals that `entry` reads change, and calls `visit` when the user changes it. */
export function keepAddress(entry: () => HistoryEntry | undefined, visit: () => void): void {
  let pending = 0;
  addEventListener('hashchange', () => {
    clearTimeout(pending);
    visit();
  });
  effect(() => {
    const wanted = entry();
    clearTimeout(pending);
    if (!wanted) return;
    const known = location.hash;
    pending = window.setTimeout(() => {
      // The user's change comes first, though its event may still be on the way.
      if (location.hash !== known) return;
      // In a feedback page's frame, a bare hash would lead to that page's address.
      history.replaceState(wanted.state, '', new URL(wanted.hash, location.href));
    }, LEAST_GAP_MS);
  });
}

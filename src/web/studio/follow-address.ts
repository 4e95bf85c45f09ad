import { effect } from '@preact/signals';
import { toQuery, writeAddress } from './address.ts';
import type { Studio } from './state.ts';

/** Browsers limit how often a page may rewrite its address, and dragging the timeline would pass that. */
const LEAST_GAP_MS = 150;

/** Keeps the page's address and the studio in step, in both directions. */
export function followAddress(studio: Studio): void {
  let pending = 0;
  const visit = () => {
    clearTimeout(pending);
    studio.visit(location.hash || String(toQuery(studio.listing.value.start)));
  };
  addEventListener('hashchange', visit);
  visit();

  effect(() => {
    const address = writeAddress(studio.address.value);
    clearTimeout(pending);
    // An address that made no game stays as it is, to be mended.
    if (!studio.viewing.playhead.value && !studio.busy.value) return;
    pending = window.setTimeout(() => history.replaceState(null, '', address), LEAST_GAP_MS);
  });
}

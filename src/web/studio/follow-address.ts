import { computed, effect, signal } from '@preact/signals';
import { keepAddress } from '../ui/address-bar.ts';
import { revealPitch } from '../ui/reveal-pitch.ts';
import { toQuery } from '../watch/view-state.ts';
import { writeAddress } from './address.ts';
import type { Studio } from './state.ts';

/** On a small screen the pitch may be below the editor, or above the link that was followed. */
function revealPitchOnceLoaded(studio: Studio): void {
  effect(function (this: { dispose(): void }) {
    if (studio.busy.value) return;
    this.dispose();
    revealPitch();
  });
}

/** Keeps the page's address and the studio in step, and follows a server that starts again with other flags. */
export function followAddress(studio: Studio): void {
  const start = computed(() => String(toQuery(studio.listing.value.start)));
  // An address that makes no game stays as it is, to be mended, until something else is on show.
  const madeAGame = signal(true);
  const visit = () => {
    madeAGame.value = studio.visit(location.hash || start.value);
    const { writing, view } = studio.address.value;
    if (!writing || view.at) revealPitchOnceLoaded(studio);
  };
  visit();

  // The history holds the flags under which the address was written, so a reload notices new ones too.
  let followed: string = history.state ?? start.value;
  start.subscribe((flags) => {
    if (flags !== followed) studio.followCommandLine();
    followed = flags;
  });

  keepAddress(
    () =>
      madeAGame.value || !studio.trouble.value
        ? { hash: writeAddress(studio.address.value), state: start.value }
        : undefined,
    visit,
  );
}

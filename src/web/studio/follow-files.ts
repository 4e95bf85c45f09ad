import { signal } from '@preact/signals';
import { fetchListing } from './server.ts';
import type { Studio } from './state.ts';

/** Asking, and not listening, holds no connection open and outlives a restart of the server. */
const ASK_EVERY_MS = 300;
const RETRY_EVERY_MS = 2000;

export const connected = signal(true);

/** Resolves once the studio has the server's list of files. From then on, each save plays the game again. */
export async function followFiles(studio: Studio): Promise<void> {
  const revisions = () => studio.fileTeams.value.map(({ revision }) => revision).join();
  try {
    const listing = await fetchListing();
    const before = revisions();
    const known = studio.listing.value;
    if (JSON.stringify(listing) !== JSON.stringify(known)) studio.listing.value = listing;
    // New flags have begun a game of their own.
    const hasNewFlags = JSON.stringify(listing.start) !== JSON.stringify(known.start);
    const missedAGame = !connected.value && studio.trouble.value !== undefined;
    if ((revisions() !== before || missedAGame) && !hasNewFlags && !studio.replay.value) studio.playAgain();
    connected.value = true;
  } catch {
    connected.value = false;
  }
  setTimeout(() => followFiles(studio), connected.value ? ASK_EVERY_MS : RETRY_EVERY_MS);
}

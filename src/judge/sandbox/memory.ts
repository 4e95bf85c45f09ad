import { getHeapStatistics, setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';

// The flag gives every realm made while it is on a `gc` that cannot be deleted.
setFlagsFromString('--expose-gc');
export const collectGarbage: () => void = runInNewContext('gc');
setFlagsFromString('--no-expose-gc');

function heldMb(): number {
  const { used_heap_size, external_memory } = getHeapStatistics();
  return (used_heap_size + external_memory) / 2 ** 20;
}

const startingMb = heldMb();

/** What this process holds beyond what it started with, once garbage is collected. */
export function liveMb(): number {
  // Buffers that one collection finds dead are counted until the next.
  collectGarbage();
  collectGarbage();
  return heldMb() - startingMb;
}

/** Whether this process holds more than this beyond what it started with. Garbage does not count. */
export function holdsMoreThan(megabytes: number): boolean {
  return heldMb() - startingMb > megabytes && liveMb() > megabytes;
}

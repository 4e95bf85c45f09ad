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

/** Whether this process holds more than this beyond what it started with. Garbage does not count. */
export function holdsMoreThan(megabytes: number): boolean {
  if (heldMb() - startingMb <= megabytes) return false;
  // Buffers that one collection finds dead are counted until the next.
  collectGarbage();
  collectGarbage();
  return heldMb() - startingMb > megabytes;
}

import type { Notebook } from '../../game/notebook.ts';
import type { Senses } from '../../game/view.ts';
import type { Printer } from './printer.ts';

/** All that a team's imports can reach. A driver keeps one, and fills it again for each game. */
export interface World {
  memory: WebAssembly.Memory;
  random: () => number;
  /** Absent outside the team's turns, when they would be somebody else's. */
  senses: Senses | undefined;
  /** These two are present only when someone is recording, which the team must not be able to tell. */
  notebook: Notebook | undefined;
  printer: Printer | undefined;
}

/** Throws if the bytes are not all in the team's memory. */
export function bytesAt({ memory }: World, address: number, length: number): Uint8Array {
  if ((address >>> 0) + (length >>> 0) > memory.buffer.byteLength)
    throw new RangeError('memory access out of bounds');
  return new Uint8Array(memory.buffer, address >>> 0, length >>> 0);
}

// Squares and directions as small numbers, because the champion handles thousands of them a turn.
// A direction is its index in the kit's DIRECTIONS: 0 is north, and they run clockwise.

import type { Square } from 'gridsoccer';

export { TICKS_PER_ROUND as ROUND } from 'gridsoccer/kit';

export const DX = Int8Array.of(0, 1, 1, 1, 0, -1, -1, -1);
export const DY = Int8Array.of(-1, -1, 0, 1, 1, 1, 0, -1);

/** A cell is a square as one number. A border goes round the field, so no neighbour needs a bounds check. */
const ROW = 128;
export const CELLS = ROW * 35;
export const cellAt = (x: number, y: number): number => (y + 1) * ROW + x + 1;
export const xOf = (cell: number): number => (cell & (ROW - 1)) - 1;
export const yOf = (cell: number): number => (cell >> 7) - 1;

/** What to add to a cell to step in each direction. */
export const STEP = Int16Array.from(DX, (across, direction) => across + DY[direction] * ROW);

/** A column or a row, so many squares on in a direction. `imul` never gives -0, which is slow to work with. */
export const xAfter = (x: number, direction: number, squares: number): number =>
  x + Math.imul(DX[direction], squares);
export const yAfter = (y: number, direction: number, squares: number): number =>
  y + Math.imul(DY[direction], squares);

/** How many squares along a line from (x, y) a square is, or 0 if it is not on it. */
export function placeInLane(square: Square, x: number, y: number, direction: number): number {
  const across = square.x - x;
  const along = square.y - y;
  if (Math.imul(across, DY[direction]) !== Math.imul(along, DX[direction])) return 0;
  return Math.imul(across, DX[direction]) + Math.imul(along, DY[direction]) > 0 ? steps(across, along) : 0;
}

// Math.max and Math.min for whole numbers. They do not branch, which makes the look-ahead far quicker.
export const larger = (a: number, b: number): number => a - ((a - b) & ((a - b) >> 31));
export const smaller = (a: number, b: number): number => b + ((a - b) & ((a - b) >> 31));

/** The steps that a player needs to go so far across and along. */
export const steps = (across: number, along: number): number => larger(Math.abs(across), Math.abs(along));

const WEDGE_SLOPE = Math.SQRT2 - 1;

/** The direction in which a player senses something so far across and along. */
export function bearing(across: number, along: number): number {
  if (Math.abs(along) < Math.abs(across) * WEDGE_SLOPE) return across > 0 ? 2 : 6;
  if (Math.abs(across) < Math.abs(along) * WEDGE_SLOPE) return along > 0 ? 4 : 0;
  if (across > 0) return along > 0 ? 3 : 1;
  return along > 0 ? 5 : 7;
}

/** Holds a value within bounds. */
export const clamp = (value: number, least: number, most: number): number =>
  Math.min(Math.max(value, least), most);

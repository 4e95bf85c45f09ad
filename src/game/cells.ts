// Inside the engine a square is one number, a cell, so that a step is an addition.
import { DX, DY } from './directions.ts';
import { terrainAt } from './field.ts';
import type { Field, Square, Terrain } from './team.ts';

const ROW_BITS = 7;
const ROW = 1 << ROW_BITS;

/** What a cell holds. */
export const EMPTY = 0;
export const BALL = 1;
export const WEST_PLAYER = 2;
export const EAST_PLAYER = 3;
export const WALL = 4;

/** What to add to a cell to step in each direction. */
export const STEPS: readonly number[] = DX.map((dx, direction) => dx + DY[direction] * ROW);

// A border one cell wide goes round the field, so that no neighbour needs a bounds check.
export const cellAt = (x: number, y: number): number => (y + 1) * ROW + x + 1;
export const xOf = (cell: number): number => (cell & (ROW - 1)) - 1;
export const yOf = (cell: number): number => (cell >> ROW_BITS) - 1;
export const squareOf = (cell: number): Square => ({ x: xOf(cell), y: yOf(cell) });

/** The cells of a field with nothing on it: a wall wherever no player may stand. */
export function emptyGrid(field: Field, walkable: readonly Terrain[]): Uint8Array {
  return Uint8Array.from({ length: (field.height + 2) * ROW }, (_, cell) =>
    walkable.includes(terrainAt(field, xOf(cell), yOf(cell))) ? EMPTY : WALL,
  );
}

// Inside the engine a square is one number, a cell, so that a step is an addition.
import { bearingOf, DX, DY } from './directions.ts';
import { terrainAt } from './field.ts';
import type { Field, Square, Terrain } from './team.ts';

/** A row is more than twice as wide as any field, so the difference of two cells names one offset. */
const ROW_BITS = 8;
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

const TALLEST = 33;
const NO_OFFSET = TALLEST * ROW + ROW / 2;
const BEARINGS = new Uint8Array(2 * NO_OFFSET).map((_, index) =>
  bearingOf((index % ROW) - ROW / 2, (index >> ROW_BITS) - TALLEST),
);

/** The direction of one cell from another, given their difference. */
export const bearingOfOffset = (offset: number): number => BEARINGS[NO_OFFSET + offset];

/** Whether any of the eight cells round this one holds a player. Only players' marks have that bit. */
export function isBesidePlayer(grid: Uint8Array, cell: number): boolean {
  const north = cell - ROW;
  const south = cell + ROW;
  const above = grid[north - 1] | grid[north] | grid[north + 1];
  const below = grid[south - 1] | grid[south] | grid[south + 1];
  return ((above | grid[cell - 1] | grid[cell + 1] | below) & WEST_PLAYER & EAST_PLAYER) !== 0;
}

/** What the eight cells round this one hold, three bits each, clockwise from north in the lowest. */
export function marksAround(grid: Uint8Array, cell: number): number {
  const north = cell - ROW;
  const south = cell + ROW;
  const first = grid[north] | (grid[north + 1] << 3) | (grid[cell + 1] << 6) | (grid[south + 1] << 9);
  const second = grid[south] | (grid[south - 1] << 3) | (grid[cell - 1] << 6) | (grid[north - 1] << 9);
  return first | (second << 12);
}

/** The cells of a field with nothing on it: a wall wherever no player may stand. */
export function emptyGrid(field: Field, walkable: readonly Terrain[]): Uint8Array {
  return Uint8Array.from({ length: (field.height + 2) * ROW }, (_, cell) =>
    walkable.includes(terrainAt(field, xOf(cell), yOf(cell))) ? EMPTY : WALL,
  );
}

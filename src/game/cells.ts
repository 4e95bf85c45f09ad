// Inside the engine a square is one number, a cell, so that a step is an addition.
import { bearingOf, DX, DY } from './directions.ts';
import { terrainAt } from './field.ts';
import type { Field, Square, Terrain } from './team.ts';

// On Node 20 the optimiser folds constant enums and a module's own constants, but nothing imported.
// So the hot modules each make their own copy of the tables below.
export const enum Grid {
  /** A row is more than twice as wide as any field, so the difference of two cells names one offset. */
  RowBits = 8,
  Row = 1 << RowBits,
  Tallest = 33,
  NoOffset = Tallest * Row + Row / 2,
}

/** What a cell holds. Players' marks, and only they, have the bit of value 2. */
export const enum Holds {
  Nothing,
  Ball,
  WestPlayer,
  EastPlayer,
  Wall,
}

/** What to add to a cell to step in each direction. */
export const offsetTable = (): Int32Array =>
  Int32Array.from(DX, (dx, direction) => dx + DY[direction] * Grid.Row);

// A border one cell wide goes round the field, so that no neighbour needs a bounds check.
export const cellAt = (x: number, y: number): number => (y + 1) * Grid.Row + x + 1;
export const xOf = (cell: number): number => (cell & (Grid.Row - 1)) - 1;
export const yOf = (cell: number): number => (cell >> Grid.RowBits) - 1;
export const squareOf = (cell: number): Square => ({ x: xOf(cell), y: yOf(cell) });

/** `distance * 8 + direction` of one cell from another, at their difference plus `Grid.NoOffset`. */
export function sightingTable(): Uint16Array {
  return new Uint16Array(2 * Grid.NoOffset).map((_, index) => {
    const dx = (index % Grid.Row) - Grid.Row / 2;
    const dy = (index >> Grid.RowBits) - Grid.Tallest;
    return Math.max(Math.abs(dx), Math.abs(dy)) * 8 + bearingOf(dx, dy);
  });
}

/** What the eight cells round this one hold, three bits each, clockwise from north in the lowest. */
export function marksAround(grid: Uint8Array, cell: number): number {
  const north = cell - Grid.Row;
  const south = cell + Grid.Row;
  const first = grid[north] | (grid[north + 1] << 3) | (grid[cell + 1] << 6) | (grid[south + 1] << 9);
  const second = grid[south] | (grid[south - 1] << 3) | (grid[cell - 1] << 6) | (grid[north - 1] << 9);
  return first | (second << 12);
}

/** The cells of a field with nothing on it: a wall wherever no player may stand. */
export function emptyGrid(field: Field, walkable: readonly Terrain[]): Uint8Array {
  const { width, height } = field;
  const grid = new Uint8Array((height + 2) * Grid.Row).fill(Holds.Wall);
  const holds = (x: number, y: number) =>
    walkable.includes(terrainAt(field, x, y)) ? Holds.Nothing : Holds.Wall;
  // A row at a time, because this runs in every team's realm as the kit loads. Only a row's ends can differ.
  for (let y = 0; y < height; y++) {
    grid.fill(holds(0, y), cellAt(0, y), cellAt(width, y));
    grid.fill(holds(1, y), cellAt(1, y), cellAt(width - 1, y));
  }
  return grid;
}

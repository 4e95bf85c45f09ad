import { COMPASS, type Direction, DX, DY } from './directions.ts';
import type { Field, Rules, Side, Square, Terrain } from './team.ts';

export const FIELDS: Readonly<Record<Rules, Field>> = Object.freeze({
  tcl: Object.freeze({ width: 79, height: 33, kickDistance: 10 }),
  classic: Object.freeze({ width: 80, height: 23, kickDistance: 10 }),
});

export function terrainAt({ width, height }: Field, x: number, y: number): Terrain {
  if (x < 0 || x >= width || y < 0 || y >= height) return 'out';
  if (y === 0 || y === height - 1) return 'sideline';
  return x === 0 || x === width - 1 ? 'goal' : 'field';
}

/** Takes a square from the real field to a side's own frame, or back. */
export function inFrameOf(side: Side, field: Field, { x, y }: Square): Square {
  return side === 'east' ? { x, y } : { x: field.width - 1 - x, y: field.height - 1 - y };
}

/** Along each axis a square is on an edge, next to one, or clear of both: five cases. */
const BANDS = 5;

function bandOf(coordinate: number, size: number): number {
  return coordinate < 2 ? coordinate : Math.max(2, coordinate - size + BANDS);
}

/** What surrounds each square of a field of five by five, which has every case once. */
const SURROUNDINGS = Array.from({ length: BANDS * BANDS }, (_, index) => {
  const field = { width: BANDS, height: BANDS, kickDistance: 0 };
  const x = index % BANDS;
  const y = Math.floor(index / BANDS);
  const entries = COMPASS.map((name, code) => [name, terrainAt(field, x + DX[code], y + DY[code])]);
  return Object.freeze(Object.fromEntries(entries) as Record<Direction, Terrain>);
});

/** The terrain beside a square. The field looks the same from both ends, so either frame will do. */
export function terrainAround(field: Field, x: number, y: number): Readonly<Record<Direction, Terrain>> {
  return SURROUNDINGS[bandOf(y, field.height) * BANDS + bandOf(x, field.width)];
}

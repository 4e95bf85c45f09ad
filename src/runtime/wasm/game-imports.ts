import { COLORS, MAX_LINE_LENGTH } from '../../game/notebook.ts';
import type { GameImport } from '../../pack/wasm/interface.ts';
import { bytesAt, type World } from './world.ts';

/** Enough to fill a line, whatever the characters. */
const LONGEST_TEXT_BYTES = 4 * MAX_LINE_LENGTH;

export const decodeText = (bytes: Uint8Array): string =>
  new TextDecoder().decode(bytes.subarray(0, LONGEST_TEXT_BYTES));

/** 0 is the team's own colour. A module may declare the argument as any type, and that must not throw. */
const colorOf = (code: number) => COLORS[Number(code) - 1];

/** Text is looked up before the notebook, so that a bad address is a fault whether or not there is one. */
export function gameImports(world: World): Record<GameImport, (...values: number[]) => unknown> {
  const sightings = new Int32Array(4);

  /** `distance * 8 + direction`, or 0 where there is nothing to sense. */
  function sighting(rank: number): number {
    if (!world.senses?.ballDistance()) return 0;
    world.senses.opponents(sightings);
    return sightings[rank] ?? 0;
  }

  return {
    tick: () => world.senses?.tick() ?? 0,
    ball_distance: () => world.senses?.ballDistance() ?? 0,
    opponent_direction: (rank) => sighting(rank) & 7,
    opponent_distance: (rank) => sighting(rank) >> 3,
    random: () => world.random(),
    log(address, length) {
      const bytes = bytesAt(world, address, length);
      world.notebook?.log(decodeText(bytes));
    },
    draw_square: (x, y, color) => world.notebook?.draw.square({ x, y }, colorOf(color)),
    draw_line: (x, y, toX, toY, color) =>
      world.notebook?.draw.line({ x, y }, { x: toX, y: toY }, colorOf(color)),
    draw_label(x, y, address, length, color) {
      const bytes = bytesAt(world, address, length);
      world.notebook?.draw.label({ x, y }, decodeText(bytes), colorOf(color));
    },
  };
}

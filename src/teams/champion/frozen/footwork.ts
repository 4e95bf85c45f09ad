// One step towards a square, without getting in the way of our own kicks.
import type { Square } from 'gridsoccer';
import { DX, DY, placeInLane } from './grid.ts';
import type { Senses } from './senses.ts';

/** A stretch along which the ball is about to fly. */
export interface Lane extends Square {
  readonly direction: number;
  readonly left: number;
}

function isInLane(x: number, y: number, lane: Lane): boolean {
  const place = placeInLane({ x, y }, lane.x, lane.y, lane.direction);
  return place > 0 && place <= lane.left;
}

function costOf(x: number, y: number, target: Square, lanes: readonly Lane[], toBeat: number): number {
  const across = Math.abs(target.x - x);
  const along = Math.abs(target.y - y);
  // Of equally quick ways, the straightest leaves the most room to go round somebody later.
  let cost = Math.max(across, along) + Math.min(across, along) / 100;
  if (cost >= toBeat) return cost;
  for (const lane of lanes) if (cost > 0 && isInLane(x, y, lane)) cost += 2.5;
  return cost;
}

/** Undefined if it is best to stay. */
export function stepTowards(
  { x, y, around }: Senses,
  target: Square,
  lanes: readonly Lane[],
): number | undefined {
  let best: number | undefined;
  let least = costOf(x, y, target, lanes, Infinity);
  // Standing still short of the target gets nobody round an obstacle.
  if (least > 0) least += 0.5;
  for (let direction = 0; direction < 8; direction++) {
    if (around[direction] !== 'empty') continue;
    const cost = costOf(x + DX[direction], y + DY[direction], target, lanes, least);
    if (cost >= least) continue;
    least = cost;
    best = direction;
  }
  return best;
}

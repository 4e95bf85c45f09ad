// A picture of one turn's vision: the cloud as it spread, the player's wedge, and what the wedge left.
import { DX, DY } from '../game/directions.ts';
import type { Draw, Field, Square } from '../game/team.ts';
import type { BallCloud } from './ball-cloud.ts';
import { xOf, yOf } from './fuzzy-ball.ts';
import type { Wedge } from './wedge.ts';

/** Squares with less of the weight than this are left out, to keep recordings small. */
const FAINTEST = 1 / 400;
/** A wedge's edges run this many squares past the cloud. */
const OVERSHOOT = 2;
const TAN_22_5 = Math.SQRT2 - 1;

/** Most of the weight is often on one square. The root lets the rest of the cloud show beside it. */
function heatOf(weights: Iterable<[number, number]>) {
  return Array.from(weights, ([place, weight]) => ({
    x: xOf(place),
    y: yOf(place),
    weight: Math.sqrt(weight),
  }));
}

/** The end of an edge, which is half a compass point to one side (-1 or 1) of the wedge's direction. */
function edgeEnd({ x, y, direction }: Wedge, side: number, reach: number, { width, height }: Field): Square {
  const across = DX[direction] - side * TAN_22_5 * DY[direction];
  const along = DY[direction] + side * TAN_22_5 * DX[direction];
  const length = Math.min(
    reach / Math.max(Math.abs(across), Math.abs(along)),
    (across > 0 ? width - 1 - x : x) / Math.abs(across),
    (along > 0 ? height - 1 - y : y) / Math.abs(along),
  );
  return { x: x + across * length, y: y + along * length };
}

export function drawVision(draw: Draw, field: Field, cloud: BallCloud, wedge: Wedge): void {
  const spread = [...cloud.uncutWeights()].filter(([, weight]) => weight >= FAINTEST);
  const cutAway = spread.filter(([place]) => !wedge.holds(place));
  // The fuzzy balls are a sample of the spread inside the wedge, which fills the gaps between them.
  const kept = heatOf(new Map([...spread.filter(([place]) => wedge.holds(place)), ...cloud.weights()]));

  if (wedge.distance !== 1) {
    const farthest = Math.max(
      ...kept.map(({ x, y }) => Math.max(Math.abs(x - wedge.x), Math.abs(y - wedge.y))),
    );
    for (const side of [-1, 1]) draw.line(wedge, edgeEnd(wedge, side, farthest + OVERSHOOT, field), 'white');
  }
  if (cutAway.length > 0) draw.heat(heatOf(cutAway), 'purple');
  draw.heat(kept, 'yellow');
}

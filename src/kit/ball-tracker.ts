// The fuzzy balls of Gary Yngve and Alison Smith's Interrupting Cows, for any team to use.
import { actionCode } from '../game/directions.ts';
import type { Setup, Square, View } from '../game/team.ts';
import { BallCloud, type Wedge, type WeightedSquare } from './ball-cloud.ts';
import { xOf, yOf } from './fuzzy-ball.ts';
import { look } from './walking.ts';

export interface BallTracker {
  /** Takes in what the player on turn senses, and returns a square for the ball, drawn by weight. */
  locate(view: View): Square;
  /** Where the ball may be. The weights add up to 1. */
  squares(): WeightedSquare[];
  /** Shows the viewers the fuzzy balls. */
  draw(): void;
}

const CENTRE_COLUMN = { tcl: 39, classic: 38 };
const TELEPORT_TICKS = 3000;

/** Follows the ball from the bearings of all four players. Make one in `create`, and call it every turn. */
export function ballTracker({ rules, field, random, draw }: Setup): BallTracker {
  const cloud = new BallCloud(rules, field, random() * 2 ** 32);
  const wedge: Wedge = { x: 0, y: 0, direction: 0, distance: 0 };
  const guess = { x: 0, y: 0 };
  let lastTick = Infinity;
  return {
    locate(view) {
      const { tick, ballDirection } = view;
      if (tick < lastTick || tick % TELEPORT_TICKS < 2) cloud.lineUp(CENTRE_COLUMN[rules]);
      lastTick = tick;
      wedge.x = view.x;
      wedge.y = view.y;
      wedge.direction = actionCode(ballDirection);
      wedge.distance = view.ballDistance ?? 0;
      if (look(view, ballDirection) === 'ball') cloud.collapse(wedge);
      else cloud.spreadAndCut(wedge);
      const place = cloud.pick();
      guess.x = xOf(place);
      guess.y = yOf(place);
      return guess;
    },
    squares: () => cloud.squares(),
    draw() {
      if (draw.active) draw.heat(cloud.squares(), 'yellow');
    },
  };
}

// The fuzzy balls of Gary Yngve and Alison Smith's Interrupting Cows, for any team to use.
import type { Field, Rules, Setup, Square, View } from '../game/team.ts';
import { drawVision } from './ball-drawing.ts';
import { BallFilter } from './ball-filter.ts';
import { flightOf, xOf, yOf } from './fuzzy-ball.ts';
import { checkSetup } from './setup.ts';
import type { Flight } from './state.ts';

export interface BallTracker {
  /** Takes in what the player on turn senses, and returns a square for the ball, drawn by weight. */
  locate(view: View): Square;
  /** How the ball of the latest answer is flying. Undefined if it is at rest, or beside the player. */
  flight(): Flight | undefined;
  /** Where the ball may be, the likeliest square first. The weights add up to 1. */
  squares(): (Square & { readonly weight: number })[];
  /** Shows the viewers the latest wedge, what it cut away and what it left. */
  draw(): void;
}

/** Made in advance, so that a turn allocates nothing and a team may still keep the answer. */
const squaresOf = ({ width, height }: Field): Square[] =>
  Array.from({ length: width * height }, (_, index) =>
    Object.freeze({ x: index % width, y: Math.floor(index / width) }),
  );

/** Constants, made on first use so that teams without a tracker do not pay for them. */
const SQUARES: { [rules in Rules]?: Square[] } = {};

/** Follows the ball by the senses of all four players. Make one in `create`, and ask it every turn. */
export function ballTracker(setup: Setup): BallTracker {
  checkSetup('ballTracker', setup);
  const { rules, field, random, draw } = setup;
  SQUARES[rules] ??= squaresOf(field);
  const squares = SQUARES[rules];
  const filter = new BallFilter(rules, random() * 2 ** 32);
  const { cloud, wedge } = filter;
  let picked = 0;

  return {
    locate(view) {
      cloud.keepsEarlier = draw.active;
      picked = filter.step(view);
      return squares[yOf(picked) * field.width + xOf(picked)];
    },
    flight: () => flightOf(picked),
    squares: () =>
      Array.from(cloud.weights(), ([place, weight]) => ({ x: xOf(place), y: yOf(place), weight })).sort(
        (one, other) => other.weight - one.weight,
      ),
    draw() {
      if (draw.active && picked !== 0) drawVision(draw, field, cloud, wedge);
    },
  };
}

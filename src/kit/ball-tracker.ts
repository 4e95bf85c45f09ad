// The fuzzy balls of Gary Yngve and Alison Smith's Interrupting Cows, for any team to use.
import type { Field, Rules, Setup, Square, View } from '../game/team.ts';
import { BallCloud } from './ball-cloud.ts';
import { drawVision } from './ball-drawing.ts';
import { flightOf, xOf, yOf } from './fuzzy-ball.ts';
import { physicsOf } from './physics.ts';
import { checkSetup } from './setup.ts';
import type { Flight } from './state.ts';
import { senseTable, Wedge } from './wedge.ts';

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

/** Where a kick-off or a teleport puts the ball. Under `classic` that depends on the team's side. */
const CENTRE_COLUMNS = { tcl: [39], classic: [38, 41] };
const TELEPORT_TICKS = 3000;
/** After more ticks than this without a view, what was known is worth nothing. */
const LONGEST_GAP = 32;

function makeTables(rules: Rules, field: Field) {
  const { width, height } = field;
  // Made in advance, so that a turn allocates nothing and a team may still keep the answer.
  const squares = Array.from({ length: width * height }, (_, index) =>
    Object.freeze({ x: index % width, y: Math.floor(index / width) }),
  );
  return { physics: physicsOf(rules, field), senses: senseTable(rules), squares };
}

/** Constants, made on first use so that teams without a tracker do not pay for them. */
const TABLES: { [rules in Rules]?: ReturnType<typeof makeTables> } = {};

/** Follows the ball by the senses of all four players. Make one in `create`, and ask it every turn. */
export function ballTracker(setup: Setup): BallTracker {
  checkSetup('ballTracker', setup);
  const { rules, field, random, draw } = setup;
  TABLES[rules] ??= makeTables(rules, field);
  const { physics, senses, squares } = TABLES[rules];
  const cloud = new BallCloud(physics, random() * 2 ** 32);
  const wedge = new Wedge(senses);
  const anywhere = new Wedge(senses);
  let lastTick = Infinity;
  let picked = 0;

  /** Allows for a kick-off, a teleport or turns that it was not shown. False if it has missed too much. */
  function catchUp(tick: number): boolean {
    const sinceCentred = tick % TELEPORT_TICKS;
    const centred = tick < lastTick || tick - sinceCentred > lastTick;
    const gap = centred ? sinceCentred : tick - lastTick;
    lastTick = tick;
    if (gap > LONGEST_GAP) return false;
    if (centred) cloud.lineUp(CENTRE_COLUMNS[rules]);
    for (let ticksLeft = gap; ticksLeft > 2; ticksLeft -= 2) cloud.spreadAndCut(anywhere);
    return true;
  }

  return {
    locate(view) {
      const caughtUp = catchUp(view.tick);
      wedge.aim(view);
      if (wedge.distance === 1) cloud.collapse(wedge);
      else if (caughtUp) cloud.spreadAndCut(wedge);
      else cloud.fill(wedge);
      picked = cloud.pick();
      return squares[yOf(picked) * field.width + xOf(picked)];
    },
    flight: () => flightOf(picked),
    squares: () =>
      Array.from(cloud.weights(), ([place, weight]) => ({ x: xOf(place), y: yOf(place), weight })).sort(
        (one, other) => other.weight - one.weight,
      ),
    draw() {
      if (draw.active && lastTick !== Infinity) drawVision(draw, field, cloud, wedge);
    },
  };
}

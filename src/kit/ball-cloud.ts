import { DX, DY } from '../game/directions.ts';
import type { Field, Rules, Square } from '../game/team.ts';
import {
  atFoot,
  MOTION_SHIFT,
  MOVE_BITS,
  moveTable,
  OWN_SQUARE,
  PLACE_MASK,
  placeAt,
  senseTable,
  xOf,
  yOf,
} from './fuzzy-ball.ts';

export type WeightedSquare = Square & { readonly weight: number };

/** What one player senses of the ball. The distance is 0 where it is unknown. */
export interface Wedge {
  x: number;
  y: number;
  direction: number;
  distance: number;
}

interface Tables {
  readonly moves: Int32Array;
  readonly senses: Uint16Array;
  /** 1 for each place where a ball in play can be. */
  readonly inPlay: Uint8Array;
}

function makeTables(rules: Rules, { width, height }: Field): Tables {
  const inPlay = new Uint8Array(placeAt(width, height + 8));
  for (let y = 1; y < height - 1; y++) inPlay.fill(1, placeAt(1, y), placeAt(width - 1, y));
  return { moves: moveTable(rules), senses: senseTable(width, height), inPlay };
}

/** Constants, made on first use so that teams without a tracker do not pay for them. */
const TABLES: Partial<Record<Rules, Tables>> = {};

/** How many fuzzy balls are sent out at a time. */
const BATCH = 64;
/** When a wedge leaves fewer than this, more are sent out, up to `MOST_BATCHES`. */
const ENOUGH = 24;
const MOST_BATCHES = 4;
/** The sense of the nearest ball that is not adjacent. */
const OUT_OF_SIGHT = 2 * 8;

/** The fuzzy balls. They weigh the same, so a square's weight is the number of them on it. */
export class BallCloud {
  readonly #field: Field;
  readonly #tables: Tables;
  #balls: Int32Array;
  #count = 0;
  /** The balls as they were before the latest move. */
  #earlier: Int32Array;
  #earlierCount = 0;
  /** A linear congruential generator: a turn needs many random bits, and no great quality. */
  #bits: number;

  constructor(rules: Rules, field: Field, seed: number) {
    TABLES[rules] ??= makeTables(rules, field);
    this.#tables = TABLES[rules];
    this.#field = field;
    this.#balls = new Int32Array(field.width * field.height);
    this.#earlier = new Int32Array(field.width * field.height);
    this.#bits = seed | 0;
  }

  /** The ball is at rest somewhere on this column. */
  lineUp(x: number): void {
    this.#count = 0;
    this.#earlierCount = 0;
    for (let y = 1; y < this.#field.height - 1; y++) this.#balls[this.#count++] = placeAt(x, y);
  }

  /** The ball is beside the player, and so it is nowhere else. */
  collapse({ x, y, direction }: Wedge): void {
    this.#age();
    this.#balls[0] = placeAt(x + DX[direction], y + DY[direction]) | (atFoot(direction) << MOTION_SHIFT);
    this.#count = 1;
  }

  /** Moves the balls on by one turn of the team, and keeps those that land in the wedge. */
  spreadAndCut(wedge: Wedge): void {
    this.#age();
    for (let batch = 0; batch < MOST_BATCHES && this.#count < ENOUGH; batch++) this.#sendBatch(wedge);
    if (this.#count === 0) this.#searchOutwards(wedge);
  }

  /** A place drawn by weight. */
  pick(): number {
    this.#bits = nextBits(this.#bits);
    return this.#balls[((this.#bits >>> 16) * this.#count) >>> 16] & PLACE_MASK;
  }

  squares(): WeightedSquare[] {
    return weigh(this.#balls.subarray(0, this.#count));
  }

  #age(): void {
    const spare = this.#earlier;
    this.#earlier = this.#balls;
    this.#earlierCount = this.#count;
    this.#balls = spare;
    this.#count = 0;
  }

  /** This is where a tracker's time goes, so it looks things up and hardly branches. */
  #sendBatch({ x, y, direction, distance }: Wedge): void {
    const { moves, senses, inPlay } = this.#tables;
    const earlier = this.#earlier;
    const balls = this.#balls;
    const origin = OWN_SQUARE - placeAt(x, y);
    const sensed = distance * 8 + direction;
    const known = distance > 0 ? -1 : 7;
    const placeMask = PLACE_MASK | 0;
    const motionShift = MOTION_SHIFT | 0;
    const moveBits = MOVE_BITS | 0;
    const parents = this.#earlierCount;
    let bits = nextBits(this.#bits);
    let count = this.#count;
    // Even strides from a random start give each earlier ball its fair share of the batch.
    let stride = ((bits >>> 16) * parents) >>> 16;
    for (let sent = 0; sent < BATCH; sent++, stride += parents) {
      bits = nextBits(bits);
      const parent = earlier[(stride / BATCH) | 0];
      let ball = parent + moves[((parent >> motionShift) << moveBits) | (bits >>> (32 - moveBits))];
      if (inPlay[ball & placeMask] === 0) ball = parent & placeMask;
      const sense = senses[origin + (ball & placeMask)];
      balls[count] = ball;
      count += +((sense & known) === sensed) & +(sense >= OUT_OF_SIGHT);
    }
    this.#bits = bits;
    this.#count = count;
  }

  /** No fuzzy ball fits, so the ball has done the unexpected. Starts again from the nearest squares that do. */
  #searchOutwards({ x, y, direction, distance }: Wedge): void {
    const { width, height } = this.#field;
    const { senses } = this.#tables;
    const origin = OWN_SQUARE - placeAt(x, y);
    const sensed = distance * 8 + direction;
    const known = distance > 0 ? -1 : 7;
    const lost = this.#earlier[0];
    for (let reach = 4; this.#count === 0 && reach < 2 * width; reach *= 2) {
      const right = Math.min(xOf(lost) + reach, width - 2);
      const bottom = Math.min(yOf(lost) + reach, height - 2);
      for (let row = Math.max(yOf(lost) - reach, 1); row <= bottom; row++) {
        const last = placeAt(right, row);
        for (let place = placeAt(Math.max(xOf(lost) - reach, 1), row); place <= last; place++) {
          const sense = senses[origin + place];
          if ((sense & known) === sensed && sense >= OUT_OF_SIGHT) this.#balls[this.#count++] = place;
        }
      }
    }
    if (this.#count === 0) this.#balls[this.#count++] = lost;
  }
}

function nextBits(bits: number): number {
  return (Math.imul(bits, 1664525) + 1013904223) | 0;
}

function weigh(balls: Int32Array): WeightedSquare[] {
  const counts = new Map<number, number>();
  for (const ball of balls) counts.set(ball & PLACE_MASK, (counts.get(ball & PLACE_MASK) ?? 0) + 1);
  return Array.from(counts, ([place, count]) => ({
    x: xOf(place),
    y: yOf(place),
    weight: count / balls.length,
  }));
}

import { DX, DY } from '../game/directions.ts';
import * as fuzzy from './fuzzy-ball.ts';
import type { Physics } from './physics.ts';
import type { Wedge } from './wedge.ts';

// The optimiser folds a module's own constants, and not those that it imports.
const { atFoot, MOTION_SHIFT, MOVE_BITS, PLACE_MASK, placeAt, xOf, yOf } = fuzzy;

/** How many fuzzy balls are sent out at a time. */
const BATCH_BITS = 6;
const BATCH = 1 << BATCH_BITS;
/** While a wedge leaves fewer than this, more are sent out, up to `MOST_BATCHES`. */
const ENOUGH = 24;
const MOST_BATCHES = 4;
/** Room for a spread and for a line-up. Only a search can need more. */
const USUAL_ROOM = ENOUGH + BATCH;
/** How far from a lost ball the search for it first looks. */
const FIRST_REACH = 4;

// A spread works in these, whose addresses the optimiser knows. They hold nothing from one spread to the next.
/** A search adds each square at most once, and a cloud's room doubles as it fills. */
const sending = new Int32Array(32 * USUAL_ROOM);
const landed = new Int32Array(USUAL_ROOM);

/** A linear congruential generator: a turn needs many random bits, and no great quality. */
const nextBits = (bits: number) => (Math.imul(bits, 1664525) + 1013904223) | 0;

/** The fuzzy balls. They weigh the same, so the weight of a square is the number of them on it. */
export class BallCloud {
  readonly #physics: Physics;
  #balls = new Int32Array(USUAL_ROOM);
  #count = 0;
  /** Set this for `uncutWeights`. */
  keepsEarlier = false;
  /** The balls as they were before the latest turn. */
  #earlier: Int32Array | undefined;
  #bits: number;

  constructor(physics: Physics, seed: number) {
    this.#physics = physics;
    this.#bits = seed | 0;
  }

  /** The state of its generator. */
  get bits(): number {
    return this.#bits;
  }

  /** The ball is at rest somewhere on these columns. */
  lineUp(columns: readonly number[]): void {
    this.#forget();
    for (const x of columns)
      for (let y = 1; y < this.#physics.field.height - 1; y++) this.#add(placeAt(x, y));
  }

  /** Nothing is known but the wedge. */
  fill(wedge: Wedge): void {
    this.#forget();
    this.#search(wedge, placeAt(1, 1), this.#physics.field.width);
  }

  /** The ball is beside the player, and so it is nowhere else. */
  collapse({ x, y, direction }: Wedge): void {
    this.#age();
    this.#balls[0] = placeAt(x + DX[direction], y + DY[direction]) | (atFoot(direction) << MOTION_SHIFT);
    this.#count = 1;
  }

  /** Moves the balls on by one turn of the team, and keeps those that land in the wedge. */
  spreadAndCut(wedge: Wedge): void {
    const parents = this.#count;
    sending.set(this.#balls);
    this.#age();
    for (let batch = 0; batch < MOST_BATCHES && this.#count < ENOUGH; batch++)
      this.#sendBatch(wedge, parents);
    this.#balls.set(landed);
    // If none is left, the ball has done the unexpected.
    if (this.#count === 0) this.#search(wedge, sending[0], FIRST_REACH);
  }

  prefetch(): number {
    return this.#balls[0] ^ this.#balls[BATCH / 2] ^ this.#balls[BATCH];
  }

  /** A fuzzy ball, drawn by weight. */
  pick(): number {
    this.#bits = nextBits(this.#bits);
    return this.#balls[((this.#bits >>> 16) * this.#count) >>> 16];
  }

  /** The weight of each place. They add up to 1. */
  weights(): Map<number, number> {
    const weights = new Map<number, number>();
    for (const ball of this.#balls.subarray(0, this.#count))
      addTo(weights, ball & PLACE_MASK, 1 / this.#count);
    return weights;
  }

  /** The weights after the latest spread and before its cut, from every move and not only those drawn. */
  uncutWeights(): Map<number, number> {
    const { moved } = this.#physics;
    const parents = new Map<number, number>();
    const earlier = this.#earlier ?? [];
    for (const ball of earlier) addTo(parents, ball, 1 / (earlier.length << MOVE_BITS));
    const weights = new Map<number, number>();
    for (const [ball, weight] of parents) {
      // Like moves lie side by side in the table, so they are added a run at a time.
      let runStart = 0;
      let place = moved(ball, 0) & PLACE_MASK;
      for (let move = 1; move <= 1 << MOVE_BITS; move++) {
        const next = move < 1 << MOVE_BITS ? moved(ball, move) & PLACE_MASK : -1;
        if (next === place) continue;
        addTo(weights, place, weight * (move - runStart));
        runStart = move;
        place = next;
      }
    }
    return weights;
  }

  #add(ball: number): void {
    if (this.#count === this.#balls.length) {
      const larger = new Int32Array(2 * this.#count);
      larger.set(this.#balls);
      this.#balls = larger;
    }
    this.#balls[this.#count++] = ball;
  }

  #forget(): void {
    this.#count = 0;
    this.#earlier = undefined;
  }

  #age(): void {
    if (this.keepsEarlier) this.#earlier = this.#balls.slice(0, this.#count);
    if (this.#balls.length > USUAL_ROOM) this.#balls = new Int32Array(USUAL_ROOM);
    this.#count = 0;
  }

  /** This is where a tracker's time goes, so it looks things up and hardly branches. `| 0` spares a test for overflow. */
  #sendBatch({ senseAt, origin, known, sensed }: Wedge, parents: number): void {
    const { moved } = this.#physics;
    let count = this.#count | 0;
    let bits = nextBits(this.#bits);
    // Even strides from a random start give each earlier ball its fair share of the batch.
    const start = ((bits >>> 16) * parents) >>> 16;
    for (
      let stride = start | 0, end = (start + BATCH * parents) | 0;
      stride < end;
      stride = (stride + parents) | 0
    ) {
      bits = nextBits(bits);
      const ball = moved(sending[stride >> BATCH_BITS], bits >>> (32 - MOVE_BITS));
      landed[count] = ball;
      const mismatch = (senseAt((origin + (ball & PLACE_MASK)) | 0) & known) ^ sensed;
      count = (count + ((mismatch - 1) >>> 31)) | 0;
    }
    this.#bits = bits;
    this.#count = count;
  }

  /** Starts again from the squares of the wedge that are nearest to a place, looking ever wider. */
  #search(wedge: Wedge, near: number, firstReach: number): void {
    const { width, height } = this.#physics.field;
    for (let reach = firstReach; this.#count === 0 && reach < 2 * width; reach *= 2) {
      const left = Math.max(xOf(near) - reach, 1);
      const right = Math.min(xOf(near) + reach, width - 2);
      const bottom = Math.min(yOf(near) + reach, height - 2);
      for (let y = Math.max(yOf(near) - reach, 1); y <= bottom; y++) {
        for (let place = placeAt(left, y), last = placeAt(right, y); place <= last; place++)
          if (wedge.holds(place)) this.#add(place);
      }
    }
    // Only a made-up view can point at no square at all.
    if (this.#count === 0) this.#balls[this.#count++] = near;
  }
}

function addTo(weights: Map<number, number>, key: number, weight: number): void {
  weights.set(key, (weights.get(key) ?? 0) + weight);
}

import { xoroshiro128plusFromState } from 'pure-rand/generator/xoroshiro128plus';
import type { Side } from './team.ts';

export const MAX_SEED = 2 ** 32 - 1;

/** MurmurHash3's finaliser: every bit of the input moves about half of the output's. */
function scramble(value: number): number {
  let bits = Math.imul(value ^ (value >>> 16), 0x85ebca6b);
  bits = Math.imul(bits ^ (bits >>> 13), 0xc2b2ae35);
  return bits ^ (bits >>> 16);
}

/** The seed of one of a seed's many unrelated streams. Saved games depend on this never changing. */
export function deriveSeed(seed: number, stream: number): number {
  return scramble(scramble(seed + 0x9e3779b9) + Math.imul(stream + 1, 0x9e3779b9)) >>> 0;
}

/** A seeded stream of numbers in [0, 1) whose state can be saved. */
export class Chance {
  readonly #generator: ReturnType<typeof xoroshiro128plusFromState>;

  constructor(state: readonly number[]) {
    this.#generator = xoroshiro128plusFromState(state);
  }

  static fromSeed(seed: number): Chance {
    return new Chance([0, 1, 2, 3].map((word) => deriveSeed(seed, word) | 0));
  }

  get state(): number[] {
    return [...this.#generator.getState()];
  }

  next(): number {
    return (this.#generator.next() >>> 0) / 2 ** 32;
  }

  /** A whole number from 0 to `count - 1`. */
  below(count: number): number {
    return Math.floor(this.next() * count);
  }
}

// Streams 0 to 3 of a seed are its generator's state.
const WEST_STREAM = 4;
const EAST_STREAM = 5;
const MATH_STREAM = 4;

/** All of a team's chance comes from this, so its draws never move the game's or its opponent's. */
export function teamSeed(gameSeed: number, side: Side): number {
  return deriveSeed(gameSeed, side === 'west' ? WEST_STREAM : EAST_STREAM);
}

/** The `random` that `create` gets. */
export function seededRandom(seed: number): () => number {
  const chance = Chance.fromSeed(seed);
  return () => chance.next();
}

/** The `Math.random` of a team from a file: a stream apart from its `random`. */
export function seededMathRandom(seed: number): () => number {
  return seededRandom(deriveSeed(seed, MATH_STREAM));
}

export function drawSeed(): number {
  return Math.floor(Math.random() * (MAX_SEED + 1));
}

import { xoroshiro128plusFromState } from 'pure-rand/generator/xoroshiro128plus';
import type { Side } from './team.ts';

export const MAX_SEED = 2 ** 32 - 1;
const IMPOSSIBLE = 'an outcome of chance is impossible';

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

/** What came of each of a game's draws, in order. Those that are known replace the draws, and later ones are added. */
export class ChanceOutcomes {
  readonly added: number[] = [];
  used: number;
  readonly #known: ArrayLike<number>;

  constructor(known: ArrayLike<number> = [], used = 0) {
    this.#known = known;
    this.used = used;
  }

  take(drawn: number, count: number): number {
    if (this.used >= this.#known.length) this.added.push(drawn);
    const outcome = this.#known[this.used++] ?? drawn;
    if (outcome >= count) throw new RangeError(IMPOSSIBLE);
    return outcome;
  }
}

/** A seeded stream of numbers in [0, 1) whose state can be saved. */
export class Chance {
  readonly #generator: ReturnType<typeof xoroshiro128plusFromState>;
  readonly #outcomes: ChanceOutcomes | undefined;

  constructor(state: readonly number[], outcomes?: ChanceOutcomes) {
    this.#outcomes = outcomes;
    this.#generator = xoroshiro128plusFromState(state);
  }

  static fromSeed(seed: number, outcomes?: ChanceOutcomes): Chance {
    return new Chance(
      [0, 1, 2, 3].map((word) => deriveSeed(seed, word) | 0),
      outcomes,
    );
  }

  get state(): number[] {
    return [...this.#generator.getState()];
  }

  next(): number {
    return (this.#generator.next() >>> 0) / 2 ** 32;
  }

  /** A whole number from 0 to `count - 1`. */
  below(count: number): number {
    return this.#outcome(Math.floor(this.next() * count), count);
  }

  happens(times: number, outOf: number): boolean {
    return this.#outcome(this.next() * outOf < times ? 1 : 0, 2) === 1;
  }

  /** As `below`, with each number as likely as its weight, which is a whole number. */
  weighted(count: number, weightOf: (number: number) => number): number {
    let total = 0;
    for (let number = 0; number < count; number++) total += weightOf(number);
    let drawn = -1;
    for (let left = this.next() * total; left >= 0; ) left -= weightOf(++drawn);
    const outcome = this.#outcome(drawn, count);
    if (weightOf(outcome) === 0) throw new RangeError(IMPOSSIBLE);
    return outcome;
  }

  #outcome(drawn: number, count: number): number {
    return this.#outcomes === undefined ? drawn : this.#outcomes.take(drawn, count);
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

// Where the players stand, from one another and from the ball. Benched players are left out.
import { Grid, sightingTable } from '../cells.ts';
import type { Pitch } from '../pitch.ts';
import { Steps } from './counts.ts';

/** Sides are numbered as their players are: west first. */
export const enum SideNumber {
  Neither = -1,
  West,
  East,
}

const BEYOND_THE_FIELD = 1000;

/** Made when it is first needed, since most processes measure nothing. */
let sightings: Uint16Array | undefined;

export class Formation {
  readonly #cells: Int32Array;
  /** What to add to each player's distances. */
  readonly #penalties: readonly number[];
  readonly #sightings: Uint16Array;

  /** `benched` is by the pitch's numbering of the players. */
  constructor(pitch: Pitch, benched: readonly boolean[]) {
    sightings ??= sightingTable();
    this.#sightings = sightings;
    this.#cells = pitch.players;
    this.#penalties = benched.map((isBenched) => (isBenched ? BEYOND_THE_FIELD : 0));
  }

  isPlaying(player: number): boolean {
    return this.#penalties[player] === 0;
  }

  /** The steps from a cell to a side's nearest player. */
  nearest(side: SideNumber, cell: number): number {
    const first = side * 4;
    return Math.min(
      this.#steps(first, cell),
      this.#steps(first + 1, cell),
      this.#steps(first + 2, cell),
      this.#steps(first + 3, cell),
    );
  }

  /** How many of a side's players are nearer to their own goal line than a cell is. */
  behind(side: SideNumber, cell: number): number {
    let behind = 0;
    for (let player = side * 4; player < side * 4 + 4; player++) {
      const eastwards = (this.#cells[player] & (Grid.Row - 1)) - (cell & (Grid.Row - 1));
      if ((side === SideNumber.West ? eastwards < 0 : eastwards > 0) && this.isPlaying(player)) behind++;
    }
    return behind;
  }

  /** Whether some three of a side's players are all near one another. */
  isBunched(side: SideNumber): boolean {
    const a = side * 4;
    const b = a + 1;
    const c = a + 2;
    const d = a + 3;
    if (this.#areNear(a, b) && (this.#isNearBoth(c, a, b) || this.#isNearBoth(d, a, b))) return true;
    return this.#areNear(c, d) && (this.#isNearBoth(a, c, d) || this.#isNearBoth(b, c, d));
  }

  #isNearBoth(player: number, one: number, other: number): boolean {
    return this.#areNear(player, one) && this.#areNear(player, other);
  }

  #areNear(player: number, other: number): boolean {
    return this.#steps(player, this.#cells[other]) + this.#penalties[other] <= Steps.Bunch;
  }

  #steps(player: number, cell: number): number {
    return (this.#sightings[this.#cells[player] - cell + Grid.NoOffset] >> 3) + this.#penalties[player];
  }
}

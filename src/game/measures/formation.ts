// Where the players stand, from one another and from the ball. Benched players are left out.
import { Grid, sightingTable, xOf, yOf } from '../cells.ts';
import type { Pitch } from '../pitch.ts';
import { Steps, Wing } from './counts.ts';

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
  readonly #pitch: Pitch;
  readonly #cells: Int32Array;
  /** What to add to each player's distances. */
  readonly #penalties: readonly number[];
  readonly #sightings: Uint16Array;

  /** `benched` is by the pitch's numbering of the players. */
  constructor(pitch: Pitch, benched: readonly boolean[]) {
    sightings ??= sightingTable();
    this.#sightings = sightings;
    this.#pitch = pitch;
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

  /** A side's nearest player to a cell, or -1 if all are benched. */
  nearestPlayer(side: SideNumber, cell: number): number {
    const least = this.nearest(side, cell);
    if (least >= BEYOND_THE_FIELD) return -1;
    let player = side * 4;
    while (this.#steps(player, cell) > least) player++;
    return player;
  }

  /** The steps from a cell to the nearest of a player's teammates. */
  nearestTeammate(player: number, cell: number): number {
    return Math.min(
      this.#steps(player ^ 1, cell),
      this.#steps(player ^ 2, cell),
      this.#steps(player ^ 3, cell),
    );
  }

  stepsBetween(one: number, other: number): number {
    return this.#sightings[one - other + Grid.NoOffset] >> 3;
  }

  /** The columns by which a cell is nearer than another to the goal that a side attacks. */
  ahead(side: SideNumber, cell: number, other: number): number {
    const eastwards = (cell & (Grid.Row - 1)) - (other & (Grid.Row - 1));
    return side === SideNumber.West ? eastwards : -eastwards;
  }

  ownX(side: SideNumber, cell: number): number {
    return side === SideNumber.East ? xOf(cell) : this.#pitch.field.width - 1 - xOf(cell);
  }

  ownY(side: SideNumber, cell: number): number {
    return side === SideNumber.East ? yOf(cell) : this.#pitch.field.height - 1 - yOf(cell);
  }

  wingOf(side: SideNumber, cell: number): Wing {
    const last = this.#pitch.field.height - 1;
    const y = this.ownY(side, cell);
    if (3 * y < last) return Wing.North;
    return 3 * (last - y) < last ? Wing.South : Wing.None;
  }

  /** 0 for the player on turn. */
  ticksUntilTurnOf(player: number): number {
    const { mover, leader } = this.#pitch;
    const first = leader === 'west' ? SideNumber.West : SideNumber.East;
    const placeInRound = (one: number) => 2 * (one & 3) + (one >> 2 === first ? 0 : 1);
    return (placeInRound(player) - placeInRound(mover)) & 7;
  }

  /** How many of a side's players are nearer to their own goal line than a cell is. */
  behind(side: SideNumber, cell: number): number {
    let behind = 0;
    for (let player = side * 4; player < side * 4 + 4; player++)
      if (this.ahead(side, this.#cells[player], cell) < 0 && this.isPlaying(player)) behind++;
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

  /** Whether a player is one of three such. */
  isInBunch(player: number): boolean {
    const b = player ^ 1;
    const c = player ^ 2;
    const d = player ^ 3;
    if (this.#areNear(player, b) && (this.#isNearBoth(c, player, b) || this.#isNearBoth(d, player, b)))
      return true;
    return this.#areNear(player, c) && this.#isNearBoth(d, player, c);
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

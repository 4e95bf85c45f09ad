import { STEPS, xOf, yOf } from './cells.ts';
import { bearingOf, HALF_TURN } from './directions.ts';
import { FIRST_EAST, type Pitch } from './pitch.ts';
import type { Senses } from './view.ts';

/** From what a cell holds to an index into `OCCUPANTS`: three bits for each, as each side sees it. */
const AS_WEST_SEES = 0o43210;
const AS_EAST_SEES = 0o42310;

/** What the player on turn senses of the real pitch. The west team's senses are turned by 180°. */
export class PitchSenses implements Senses {
  readonly #pitch: Pitch;
  readonly #rangeFinding: boolean;

  constructor(pitch: Pitch, rangeFinding: boolean) {
    this.#pitch = pitch;
    this.#rangeFinding = rangeFinding;
  }

  get #cell(): number {
    return this.#pitch.players[this.#pitch.mover];
  }

  get #turned(): boolean {
    return this.#pitch.mover < FIRST_EAST;
  }

  player(): number {
    return (this.#pitch.mover & 3) + 1;
  }

  tick(): number {
    return this.#pitch.pointTicks;
  }

  x(): number {
    return this.#turned ? this.#pitch.field.width - 1 - xOf(this.#cell) : xOf(this.#cell);
  }

  y(): number {
    return this.#turned ? this.#pitch.field.height - 1 - yOf(this.#cell) : yOf(this.#cell);
  }

  around(): number {
    const grid = this.#pitch.grid;
    const cell = this.#cell;
    const sign = this.#turned ? -1 : 1;
    const legend = this.#turned ? AS_WEST_SEES : AS_EAST_SEES;
    let bits = 0;
    for (let direction = 0; direction < 8; direction++) {
      const occupant = grid[cell + sign * STEPS[direction]];
      bits |= ((legend >> (occupant * 3)) & 7) << (direction * 3);
    }
    return bits;
  }

  ballDirection(): number {
    return this.#directionTo(this.#pitch.ball);
  }

  ballDistance(): number {
    return this.#rangeFinding ? this.#distanceTo(this.#pitch.ball) : 0;
  }

  opponents(into: Int32Array): void {
    const first = this.#turned ? FIRST_EAST : 0;
    // An insertion sort by distance alone keeps ties in order of number.
    for (let number = 0; number < 4; number++) {
      const cell = this.#pitch.players[first + number];
      const distance = this.#distanceTo(cell);
      let rank = number;
      for (; rank > 0 && into[rank - 1] >> 3 > distance; rank--) into[rank] = into[rank - 1];
      into[rank] = distance * 8 + this.#directionTo(cell);
    }
  }

  #directionTo(target: number): number {
    const cell = this.#cell;
    const real = bearingOf(xOf(target) - xOf(cell), yOf(target) - yOf(cell));
    return this.#turned ? real ^ HALF_TURN : real;
  }

  #distanceTo(target: number): number {
    const cell = this.#cell;
    return Math.max(Math.abs(xOf(target) - xOf(cell)), Math.abs(yOf(target) - yOf(cell)));
  }
}

import { bearingOfOffset, marksAround, STEPS, xOf, yOf } from './cells.ts';
import { FIRST_EAST, type Pitch } from './pitch.ts';
import type { Side } from './team.ts';
import type { Senses } from './view.ts';

/** From what a cell holds to an index into `OCCUPANTS`, as each side sees it. */
const LEGENDS = { west: [0, 1, 2, 3, 4], east: [0, 1, 3, 2, 4] };

/** What one side's player on turn senses of the real pitch. The west team's senses are turned by 180°. */
export class PitchSenses implements Senses {
  private readonly pitch: Pitch;
  private readonly rangeFinding: boolean;
  /** What turns an offset between two cells to this side's frame. */
  private readonly sign: number;
  private readonly legend: readonly number[];

  constructor(pitch: Pitch, side: Side, rangeFinding: boolean) {
    this.pitch = pitch;
    this.rangeFinding = rangeFinding;
    this.sign = side === 'east' ? 1 : -1;
    this.legend = LEGENDS[side];
  }

  turnId(): number {
    return this.pitch.ticks;
  }

  player(): number {
    return (this.pitch.mover & 3) + 1;
  }

  tick(): number {
    return this.pitch.pointTicks;
  }

  x(): number {
    const { moverCell, field } = this.pitch;
    return this.sign > 0 ? xOf(moverCell) : field.width - 1 - xOf(moverCell);
  }

  y(): number {
    const { moverCell, field } = this.pitch;
    return this.sign > 0 ? yOf(moverCell) : field.height - 1 - yOf(moverCell);
  }

  occupant(direction: number): number {
    const pitch = this.pitch;
    return this.legend[pitch.grid[pitch.moverCell + Math.imul(this.sign, STEPS[direction])]];
  }

  occupants(): number {
    const marks = marksAround(this.pitch.grid, this.pitch.moverCell);
    // As in `LEGENDS`, east swaps the two marks of players. West sees the other half of the circle first.
    return this.sign > 0 ? marks ^ ((marks >> 1) & 0o1111_1111) : (marks >> 12) | ((marks & 0o7777) << 12);
  }

  ballDirection(): number {
    const pitch = this.pitch;
    return bearingOfOffset(Math.imul(this.sign, pitch.ball - pitch.moverCell));
  }

  ballDistance(): number {
    return this.rangeFinding ? this.distanceTo(this.pitch.ball) : 0;
  }

  opponents(into: Int32Array): void {
    const { players, moverCell } = this.pitch;
    const first = this.sign > 0 ? 0 : FIRST_EAST;
    // An insertion sort by distance alone keeps ties in order of number.
    for (let number = 0; number < 4; number++) {
      const cell = players[first + number];
      const distance = this.distanceTo(cell);
      let rank = number;
      for (; rank > 0 && into[rank - 1] >> 3 > distance; rank--) into[rank] = into[rank - 1];
      into[rank] = distance * 8 + bearingOfOffset(Math.imul(this.sign, cell - moverCell));
    }
  }

  private distanceTo(target: number): number {
    const cell = this.pitch.moverCell;
    return Math.max(Math.abs(xOf(target) - xOf(cell)), Math.abs(yOf(target) - yOf(cell)));
  }
}

import { bearingTable, Grid, marksAround, offsetTable, xOf, yOf } from './cells.ts';
import { Numbering, type Pitch } from './pitch.ts';
import type { Side } from './team.ts';
import type { Senses } from './view.ts';

const OFFSETS = offsetTable();
const BEARINGS = bearingTable();

/** From what a cell holds to an index into `OCCUPANTS`, as each side sees it: a digit each, from the right. */
const LEGENDS = { west: 0x43210, east: 0x42310 };

/** What one side's player on turn senses of the real pitch. The west team's senses are turned by 180°. */
export class PitchSenses implements Senses {
  private readonly pitch: Pitch;
  private readonly rangeFinding: boolean;
  /** What turns an offset between two cells to this side's frame. */
  private readonly sign: number;
  private readonly legend: number;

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
    const holds = pitch.grid[pitch.moverCell + Math.imul(this.sign, OFFSETS[direction])];
    return (this.legend >> (holds << 2)) & 15;
  }

  occupants(): number {
    const marks = marksAround(this.pitch.grid, this.pitch.moverCell);
    // As in `LEGENDS`, east swaps the two marks of players. West sees the other half of the circle first.
    return this.sign > 0 ? marks ^ ((marks >> 1) & 0o1111_1111) : (marks >> 12) | ((marks & 0o7777) << 12);
  }

  ballDirection(): number {
    const pitch = this.pitch;
    return BEARINGS[Grid.NoOffset + Math.imul(this.sign, pitch.ball - pitch.moverCell)];
  }

  ballDistance(): number {
    return this.rangeFinding ? this.distanceTo(this.pitch.ball) : 0;
  }

  opponents(into: Int32Array): void {
    const { players, moverCell } = this.pitch;
    const first = this.sign > 0 ? 0 : Numbering.FirstEast;
    // An insertion sort by distance alone keeps ties in order of number.
    for (let number = 0; number < 4; number++) {
      const cell = players[first + number];
      const distance = this.distanceTo(cell);
      let rank = number;
      for (; rank > 0 && into[rank - 1] >> 3 > distance; rank--) into[rank] = into[rank - 1];
      into[rank] = distance * 8 + BEARINGS[Grid.NoOffset + Math.imul(this.sign, cell - moverCell)];
    }
  }

  private distanceTo(target: number): number {
    const cell = this.pitch.moverCell;
    return Math.max(Math.abs(xOf(target) - xOf(cell)), Math.abs(yOf(target) - yOf(cell)));
  }
}

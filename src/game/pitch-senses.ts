import { Grid, marksAround, offsetTable, sightingTable, xOf, yOf } from './cells.ts';
import { Numbering, type Pitch } from './pitch.ts';
import type { Side } from './team.ts';
import type { Senses } from './view.ts';

const OFFSETS = offsetTable();
const SIGHTINGS = sightingTable();

/** 1 or 0. A tie is 0, which keeps opponents at one distance in order of number. */
const isNearer = (one: number, other: number): number => ((one >> 3) - (other >> 3)) >>> 31;

/** From what a cell holds to an index into `OCCUPANTS`, as each side sees it: a digit each, from the right. */
const LEGENDS = { west: 0x43210, east: 0x42310 };

/** What one side's player on turn senses of the real pitch. The west team's senses are turned by 180°. */
export class PitchSenses implements Senses {
  private readonly pitch: Pitch;
  private readonly rangeFinding: boolean;
  /** What turns an offset between two cells to this side's frame. */
  private readonly sign: number;
  private readonly legend: number;
  private readonly firstOpponent: number;

  constructor(pitch: Pitch, side: Side, rangeFinding: boolean) {
    this.pitch = pitch;
    this.rangeFinding = rangeFinding;
    this.sign = side === 'east' ? 1 : -1;
    this.legend = LEGENDS[side];
    this.firstOpponent = side === 'east' ? 0 : Numbering.FirstEast;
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
    return this.sightingOf(pitch.ball - pitch.moverCell) & 7;
  }

  ballDistance(): number {
    const pitch = this.pitch;
    return this.rangeFinding ? this.sightingOf(pitch.ball - pitch.moverCell) >> 3 : 0;
  }

  ball(): number {
    const pitch = this.pitch;
    const sighting = this.sightingOf(pitch.ball - pitch.moverCell);
    return this.rangeFinding ? sighting : sighting & 7;
  }

  opponents(into: Int32Array): void {
    const a = this.sight(0);
    const b = this.sight(1);
    const c = this.sight(2);
    const d = this.sight(3);
    // Each one's rank is the number that come before it. Unlike a sort, this has no branch to mispredict.
    const ba = isNearer(b, a);
    const ca = isNearer(c, a);
    const da = isNearer(d, a);
    const cb = isNearer(c, b);
    const db = isNearer(d, b);
    const dc = isNearer(d, c);
    into[ba + ca + da] = a;
    into[1 - ba + cb + db] = b;
    into[2 - ca - cb + dc] = c;
    into[3 - da - db - dc] = d;
  }

  private sight(opponent: number): number {
    const { players, moverCell } = this.pitch;
    return this.sightingOf(players[this.firstOpponent + opponent] - moverCell);
  }

  private sightingOf(offset: number): number {
    return SIGHTINGS[Grid.NoOffset + Math.imul(this.sign, offset)];
  }
}

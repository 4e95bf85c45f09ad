import type { Senses } from '../game/view.ts';
import { Column } from './batch-columns.ts';

const packPlace = (x: number, y: number, player: number, ball: number) =>
  x | (y << 7) | (player << 13) | (ball << 16);

/** A turn's senses as five small whole numbers: all that crosses to a team in another realm. */
export class PackedSenses implements Senses {
  /** Where the player is, its number, and the ball's direction and distance. */
  place = 0;
  around = 0;
  pointTick = 0;
  /** Two opponents in each. */
  nearPair = 0;
  farPair = 0;
  private turns = 0;
  private readonly sightings = new Int32Array(4);

  set(place: number, around: number, pointTick: number, nearPair: number, farPair: number): void {
    this.place = place;
    this.around = around;
    this.pointTick = pointTick;
    this.nearPair = nearPair;
    this.farPair = farPair;
    this.turns++;
  }

  copy(senses: Senses): void {
    const ball = senses.ball();
    this.place = packPlace(senses.x(), senses.y(), senses.player(), ball);
    this.around = senses.occupants();
    this.pointTick = senses.tick();
    this.turns++;
    if (ball >> 3 > 0) this.copyOpponents(senses);
    // An earlier game may have had other rules.
    else this.nearPair = this.farPair = 0;
  }

  /** Takes the turn's record that starts at `at` in a batch. */
  read(records: Int32Array, at: number): void {
    const of = (column: Column) => records[at + column];
    const pair = (rank: number) => of(Column.Opponents + rank) | (of(Column.Opponents + rank + 1) << 10);
    const place = packPlace(of(Column.X), of(Column.Y), of(Column.Player), of(Column.Ball));
    this.set(place, of(Column.Around), of(Column.Tick), pair(0), pair(2));
  }

  private copyOpponents(senses: Senses): void {
    const seen = this.sightings;
    senses.opponents(seen);
    this.nearPair = seen[0] | (seen[1] << 10);
    this.farPair = seen[2] | (seen[3] << 10);
  }

  turnId(): number {
    return this.turns;
  }

  player(): number {
    return (this.place >> 13) & 7;
  }

  tick(): number {
    return this.pointTick;
  }

  x(): number {
    return this.place & 127;
  }

  y(): number {
    return (this.place >> 7) & 63;
  }

  occupant(direction: number): number {
    return (this.around >> (direction * 3)) & 7;
  }

  occupants(): number {
    return this.around;
  }

  ball(): number {
    return this.place >> 16;
  }

  ballDirection(): number {
    return (this.place >> 16) & 7;
  }

  ballDistance(): number {
    return this.place >> 19;
  }

  opponents(into: Int32Array): void {
    into[0] = this.nearPair & 1023;
    into[1] = this.nearPair >> 10;
    into[2] = this.farPair & 1023;
    into[3] = this.farPair >> 10;
  }
}

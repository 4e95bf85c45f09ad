import { bearingOf } from '../game/directions.ts';
import { FIELDS } from '../game/field.ts';
import type { Field, Rules } from '../game/team.ts';
import { placeAt, ROW } from './fuzzy-ball.ts';

// What a player would sense of a ball is `distance * 8 + direction`, plus a flag if it is adjacent.
const DIRECTION_BITS = 7;
const ADJACENT = 1 << 15;
const EVERY_BIT = 0xffff;
export const SIGHTING_BITS = ADJACENT - 1;
export const OWN_SQUARE = 40 * ROW + ROW / 2;

/** What a player would sense, by `OWN_SQUARE + the ball's place - the player's`. */
type SenseTable = (offset: number) => number;

function makeSenseTable({ width, height }: Field): SenseTable {
  const table = new Uint16Array(2 * OWN_SQUARE);
  for (let along = -height; along <= height; along++) {
    for (let across = -width; across <= width; across++) {
      const distance = Math.max(Math.abs(across), Math.abs(along));
      const sense = distance * 8 + bearingOf(across, along);
      table[OWN_SQUARE + along * ROW + across] = distance > 1 ? sense : sense | ADJACENT;
    }
  }
  // In a closure, the optimiser can take the table for a constant.
  return (offset) => table[offset];
}

/** Constants, made on first use so that teams without a tracker do not pay for them. */
const SENSE_TABLES: { [rules in Rules]?: SenseTable } = {};

export function senseTable(rules: Rules): SenseTable {
  SENSE_TABLES[rules] ??= makeSenseTable(FIELDS[rules]);
  return SENSE_TABLES[rules];
}

/** The squares where the ball can be, going by one player's senses. A new wedge holds every square. */
export class Wedge {
  readonly senseAt: SenseTable;
  x = 0;
  y = 0;
  direction = 0;
  /** 0 where it is unknown. */
  distance = 0;
  // A place is in the wedge if the known bits of its sense are the ones that were sensed.
  origin = OWN_SQUARE - placeAt(0, 0);
  known = 0;
  sensed = 0;

  constructor(senseAt: SenseTable) {
    this.senseAt = senseAt;
  }

  aim(x: number, y: number, direction: number, distance: number): void {
    this.x = x;
    this.y = y;
    this.direction = direction;
    this.distance = distance;
    this.origin = OWN_SQUARE - placeAt(x, y);
    this.known = distance > 0 ? EVERY_BIT : ADJACENT | DIRECTION_BITS;
    this.sensed = distance * 8 + direction + (distance === 1 ? ADJACENT : 0);
  }

  holds(place: number): boolean {
    return (this.senseAt(this.origin + place) & this.known) === this.sensed;
  }
}

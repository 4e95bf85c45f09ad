// The part of an observation that a player senses.
import * as directions from '../game/directions.ts';
import type { Field, View } from '../game/team.ts';
import { OCCUPANTS, type Senses } from '../game/view.ts';
import * as layout from './observation-layout.ts';
import { At } from './observation-layout.ts';
import { look } from './walking.ts';

// The optimiser folds a module's own constants, and not those that it imports.
const { actionCode, COMPASS, DX, DY } = directions;
const { across } = layout;

const TELEPORT_TICKS = 3000;
const FARTHEST = 80;

export type EncodedSenses = Pick<Senses, 'player' | 'tick' | 'x' | 'y' | 'occupants' | 'ball' | 'opponents'>;

/** For a team, which has only a view. An environment has the numbers already. */
export function sensesIn(view: View): EncodedSenses {
  return {
    player: () => view.player,
    tick: () => view.tick,
    x: () => view.x,
    y: () => view.y,
    occupants: () => COMPASS.reduceRight((bits, way) => (bits << 3) | OCCUPANTS.indexOf(look(view, way)), 0),
    ball: () => (view.ballDistance ?? 0) * 8 + actionCode(view.ballDirection),
    opponents(into) {
      view.opponents?.forEach(({ distance, direction }, rank) => {
        into[rank] = distance * 8 + actionCode(direction);
      });
    },
  };
}

const sightings = new Int32Array(4);

function writeDistance(squares: number, into: Float32Array, at: number): void {
  into[at] = squares / FARTHEST;
  into[at + 1] = 1 / squares;
}

/** The numbers must be 0 beforehand. */
export function writeSenses(senses: EncodedSenses, field: Field, into: Float32Array, at: number): void {
  into[at + At.Player + senses.player() - 1] = 1;
  into[at + At.Square] = across(senses.x(), field.width);
  into[at + At.Square + 1] = across(senses.y(), field.height);
  into[at + At.Clock] = (senses.tick() % TELEPORT_TICKS) / TELEPORT_TICKS;
  // An empty square is 0 in `OCCUPANTS`, and has no number here.
  for (let left = senses.occupants(), first = at + At.Around; left !== 0; left >>= 3, first += 4)
    if ((left & 7) !== 0) into[first + (left & 7) - 1] = 1;
  const ball = senses.ball();
  into[at + At.BallDirection + (ball & 7)] = 1;
  if (ball >> 3 === 0) return;
  writeDistance(ball >> 3, into, at + At.BallDistance);
  senses.opponents(sightings);
  for (let rank = 0; rank < 4; rank++) {
    const first = at + At.Sightings + 4 * rank;
    into[first] = DX[sightings[rank] & 7];
    into[first + 1] = DY[sightings[rank] & 7];
    writeDistance(sightings[rank] >> 3, into, first + 2);
  }
}

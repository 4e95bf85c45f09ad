// The part of an observation that a player senses.
import * as directions from '../game/directions.ts';
import type { Field } from '../game/team.ts';
import * as layout from './observation-layout.ts';
import { At } from './observation-layout.ts';
import type { Sensed } from './sensed.ts';

// The optimiser folds a module's own constants, and not those that it imports.
const { DX, DY } = directions;
const { across, draft } = layout;

const TELEPORT_TICKS = 3000;
const FARTHEST = 80;

function writeDistance(squares: number, at: number): void {
  draft[at] = squares / FARTHEST;
  draft[at + 1] = 1 / squares;
}

/** The draft must be all 0 beforehand. */
export function writeSenses(sensed: Sensed, field: Field): void {
  draft[At.Player + sensed.player - 1] = 1;
  draft[At.Square] = across(sensed.x, field.width);
  draft[At.Square + 1] = across(sensed.y, field.height);
  draft[At.Clock] = (sensed.tick % TELEPORT_TICKS) / TELEPORT_TICKS;
  // An empty square is 0 in `OCCUPANTS`, and has no number here.
  for (let left = sensed.around, first = At.Around; left !== 0; left >>= 3, first += 4)
    if ((left & 7) !== 0) draft[first + (left & 7) - 1] = 1;
  const { ball, opponents: sightings } = sensed;
  draft[At.BallDirection + (ball & 7)] = 1;
  if (ball >> 3 === 0) return;
  writeDistance(ball >> 3, At.BallDistance);
  for (let rank = 0; rank < 4; rank++) {
    const first = At.Sightings + 4 * rank;
    draft[first] = DX[sightings[rank] & 7];
    draft[first + 1] = DY[sightings[rank] & 7];
    writeDistance(sightings[rank] >> 3, first + 2);
  }
}

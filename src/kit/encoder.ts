// Turns a view into the numbers that a network reads. docs/learning.md lists them.
// Trained teams depend on every one of them, so an observation that has been released never changes.
import * as directions from '../game/directions.ts';
import type { Field, Occupant, Setup, Square, View } from '../game/team.ts';
import { describeValue } from '../game/text.ts';
import { type BallTracker, ballTracker } from './ball-tracker.ts';
import { distance } from './compass.ts';
import { type PlayerTracker, playerTracker } from './player-tracker.ts';
import { checkSetup } from './setup.ts';

// The optimiser folds a module's own constants, and not those that it imports.
const { actionCode, bearingOf, DX, DY } = directions;

export type Observation = 'senses' | 'tracked';

/** Where each group of numbers starts. */
const enum At {
  Player = 0,
  Square = Player + 4,
  Clock = Square + 2,
  Around = Clock + 1,
  BallDirection = Around + 8 * 4,
  BallDistance = BallDirection + 8,
  Sightings = BallDistance + 2,
  Ball = Sightings + 4 * 4,
  Flight = Ball + 2,
  Rank = Flight + 2,
  Self = Rank + 4,
  Teammates = Self + 5,
  Opponents = Teammates + 3 * 5,
  BesideBall = Opponents + 4 * 5,
  End = BesideBall + 8,
}

export const OBSERVATION_SIZES: Readonly<Record<Observation, number>> = { senses: At.Ball, tracked: At.End };

const TELEPORT_TICKS = 3000;
const FARTHEST = 80;
/** Offsets are told apart up to this many squares. */
const REACH = 24;

export interface Encoder {
  readonly size: number;
  /** Takes in what the player on turn senses. Writes `size` numbers from -1 to 1, and returns `into`. */
  encode(view: View, into?: Float32Array, at?: number): Float32Array;
}

const across = (coordinate: number, size: number) => (2 * coordinate) / (size - 1) - 1;
const coarse = (squares: number) => Math.max(-REACH, Math.min(squares, REACH)) / REACH;
/** Steep near zero, where one square matters most. */
const fine = (squares: number) => squares / (Math.abs(squares) + 2);

function writeOccupant(occupant: Occupant, into: Float32Array, at: number): void {
  if (occupant === 'empty') return;
  into[at + (occupant === 'ball' ? 0 : occupant === 'teammate' ? 1 : occupant === 'opponent' ? 2 : 3)] = 1;
}

function writeDistance(squares: number, into: Float32Array, at: number): void {
  into[at] = squares / FARTHEST;
  into[at + 1] = 1 / squares;
}

function writeSenses(view: View, field: Field, into: Float32Array, at: number): void {
  const { around, ballDistance, opponents } = view;
  into[at + At.Player + view.player - 1] = 1;
  into[at + At.Square] = across(view.x, field.width);
  into[at + At.Square + 1] = across(view.y, field.height);
  into[at + At.Clock] = (view.tick % TELEPORT_TICKS) / TELEPORT_TICKS;
  // By name, because a look-up by key costs more than all the rest.
  writeOccupant(around.N, into, at + At.Around);
  writeOccupant(around.NE, into, at + At.Around + 4);
  writeOccupant(around.E, into, at + At.Around + 8);
  writeOccupant(around.SE, into, at + At.Around + 12);
  writeOccupant(around.S, into, at + At.Around + 16);
  writeOccupant(around.SW, into, at + At.Around + 20);
  writeOccupant(around.W, into, at + At.Around + 24);
  writeOccupant(around.NW, into, at + At.Around + 28);
  into[at + At.BallDirection + actionCode(view.ballDirection)] = 1;
  if (ballDistance === undefined || opponents === undefined) return;
  writeDistance(ballDistance, into, at + At.BallDistance);
  for (let rank = 0; rank < 4; rank++) {
    const direction = actionCode(opponents[rank].direction);
    const first = at + At.Sightings + 4 * rank;
    into[first] = DX[direction];
    into[first + 1] = DY[direction];
    writeDistance(opponents[rank].distance, into, first + 2);
  }
}

function writeOffset(player: Square, ball: Square, into: Float32Array, at: number): void {
  into[at] = coarse(player.x - ball.x);
  into[at + 1] = coarse(player.y - ball.y);
  into[at + 2] = fine(player.x - ball.x);
  into[at + 3] = fine(player.y - ball.y);
  into[at + 4] = coarse(distance(player, ball));
}

/** How many of the four are nearer to the ball than this one. Of equals, the earlier is the nearer. */
function rankOf(index: number, players: readonly Square[], ball: Square): number {
  const own = distance(players[index], ball) * 4 + index;
  let rank = 0;
  for (let other = 0; other < 4; other++) if (distance(players[other], ball) * 4 + other < own) rank++;
  return rank;
}

class Beliefs {
  readonly #field: Field;
  readonly #ball: BallTracker;
  readonly #players: PlayerTracker;

  constructor(setup: Setup) {
    this.#field = setup.field;
    // A fixed seed makes the numbers depend on the views alone, in training and in play, in any language.
    this.#ball = ballTracker({ ...setup, random: () => 0.5 });
    this.#players = playerTracker(setup);
  }

  write(view: View, into: Float32Array, at: number): void {
    const { width, height, kickDistance } = this.#field;
    const ball = this.#ball.locate(view);
    const flight = this.#ball.flight();
    this.#players.update(view, ball);
    into[at + At.Ball] = across(ball.x, width);
    into[at + At.Ball + 1] = across(ball.y, height);
    if (flight) {
      into[at + At.Flight] = (DX[actionCode(flight.direction)] * flight.squares) / kickDistance;
      into[at + At.Flight + 1] = (DY[actionCode(flight.direction)] * flight.squares) / kickDistance;
    }
    this.#writeTeammates(view.player - 1, ball, into, at);
    this.#writeOpponents(ball, into, at);
  }

  #writeTeammates(self: number, ball: Square, into: Float32Array, at: number): void {
    const { teammates } = this.#players;
    const ownRank = rankOf(self, teammates, ball);
    into[at + At.Rank + ownRank] = 1;
    writeOffset(teammates[self], ball, into, at + At.Self);
    for (let index = 0; index < 4; index++) {
      if (index === self) continue;
      const rank = rankOf(index, teammates, ball);
      writeOffset(teammates[index], ball, into, at + At.Teammates + 5 * (rank > ownRank ? rank - 1 : rank));
    }
  }

  #writeOpponents(ball: Square, into: Float32Array, at: number): void {
    const { opponents } = this.#players;
    for (let index = 0; index < 4; index++) {
      const opponent = opponents[index];
      writeOffset(opponent, ball, into, at + At.Opponents + 5 * rankOf(index, opponents, ball));
      if (distance(opponent, ball) === 1)
        into[at + At.BesideBall + bearingOf(opponent.x - ball.x, opponent.y - ball.y)] = 1;
    }
  }
}

class ViewEncoder implements Encoder {
  readonly size: number;
  readonly #field: Field;
  readonly #beliefs: Beliefs | undefined;

  constructor(setup: Setup, observation: Observation) {
    this.size = OBSERVATION_SIZES[observation];
    this.#field = setup.field;
    this.#beliefs = observation === 'tracked' ? new Beliefs(setup) : undefined;
  }

  encode(view: View, into: Float32Array = new Float32Array(this.size), at = 0): Float32Array {
    into.fill(0, at, at + this.size);
    writeSenses(view, this.#field, into, at);
    this.#beliefs?.write(view, into, at);
    return into;
  }
}

/** The encoder of the training environments. Make one in `create`, and give it every turn's view. */
export function encoder(setup: Setup, observation: Observation): Encoder {
  checkSetup('encoder', setup);
  if (!Object.hasOwn(OBSERVATION_SIZES, observation))
    throw new RangeError(`observation must be senses or tracked, not ${describeValue(observation)}`);
  return new ViewEncoder(setup, observation);
}

/** Writes the mask of an observation that starts at `from`. */
export function writeActionMask(observation: Float32Array, from: number, into: Uint8Array, at: number): void {
  let balls = 0;
  for (let direction = 0; direction < 8; direction++) {
    const first = from + At.Around + 4 * direction;
    balls += observation[first];
    into[at + direction] = 1 - observation[first + 1] - observation[first + 2] - observation[first + 3];
  }
  into[at + directions.Code.Kick] = balls;
  into[at + directions.Code.Stay] = 1;
}

/** 1 for each action but a step on to a player or a blocked square, and a kick with no ball adjacent. */
export function actionMask(observation: Float32Array): Uint8Array {
  const mask = new Uint8Array(directions.ACTIONS.length);
  writeActionMask(observation, 0, mask, 0);
  return mask;
}

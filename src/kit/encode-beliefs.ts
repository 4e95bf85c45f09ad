// The part of an observation that the kit's trackers believe.
import * as directions from '../game/directions.ts';
import type { Field, Setup, Square, View } from '../game/team.ts';
import { type BallTracker, ballTracker } from './ball-tracker.ts';
import * as layout from './observation-layout.ts';
import { At } from './observation-layout.ts';
import { type PlayerTracker, playerTracker } from './player-tracker.ts';

// The optimiser folds a module's own constants, and not those that it imports.
const { actionCode, bearingOf, DX, DY } = directions;
const { across } = layout;

/** Offsets are told apart up to this many squares. */
const REACH = 24;
/** Where an offset of 0 is in the tables. No field is as wide. */
const NO_OFFSET = 96;

const byOffset = (scale: (squares: number) => number) =>
  new Float32Array(2 * NO_OFFSET).map((_, index) => scale(index - NO_OFFSET));
const COARSE = byOffset((squares) => Math.max(-REACH, Math.min(squares, REACH)) / REACH);
/** Steep near zero, where one square matters most. */
const FINE = byOffset((squares) => squares / (Math.abs(squares) + 2));

/** Each of four players' distance from the ball. */
const distances = new Int32Array(4);

function measureDistances(players: readonly Square[], ball: Square): void {
  for (let index = 0; index < 4; index++) {
    const { x, y } = players[index];
    distances[index] = Math.max(Math.abs(x - ball.x), Math.abs(y - ball.y));
  }
}

/** How many of the four are nearer to the ball than this one. Of equals, the earlier is the nearer. */
function rankOf(index: number): number {
  const own = distances[index] * 4 + index;
  let rank = 0;
  for (let other = 0; other < 4; other++) rank += (distances[other] * 4 + other - own) >>> 31;
  return rank;
}

function writeOffset(player: Square, ball: Square, distance: number, into: Float32Array, at: number): void {
  const x = NO_OFFSET + player.x - ball.x;
  const y = NO_OFFSET + player.y - ball.y;
  into[at] = COARSE[x];
  into[at + 1] = COARSE[y];
  into[at + 2] = FINE[x];
  into[at + 3] = FINE[y];
  into[at + 4] = COARSE[NO_OFFSET + distance];
}

/** A fixed seed makes the numbers depend on the views alone, in training and in play, in any language. */
const fixedChance = () => 0.5;

export class Beliefs {
  readonly #field: Field;
  readonly #ball: BallTracker;
  readonly #players: PlayerTracker;

  constructor(setup: Setup) {
    this.#field = setup.field;
    this.#ball = ballTracker({ ...setup, random: fixedChance });
    this.#players = playerTracker(setup);
  }

  /** Takes in a view. The numbers must be 0 beforehand. */
  write(view: View, into: Float32Array, at: number): void {
    const { width, height, kickDistance } = this.#field;
    const ball = this.#ball.locate(view);
    const flight = this.#ball.flight();
    this.#players.update(view, ball);
    into[at + At.Ball] = across(ball.x, width);
    into[at + At.Ball + 1] = across(ball.y, height);
    if (flight) {
      const direction = actionCode(flight.direction);
      into[at + At.Flight] = (DX[direction] * flight.squares) / kickDistance;
      into[at + At.Flight + 1] = (DY[direction] * flight.squares) / kickDistance;
    }
    this.#writeTeammates(view.player - 1, ball, into, at);
    this.#writeOpponents(ball, into, at);
  }

  #writeTeammates(self: number, ball: Square, into: Float32Array, at: number): void {
    const { teammates } = this.#players;
    measureDistances(teammates, ball);
    const ownRank = rankOf(self);
    into[at + At.Rank + ownRank] = 1;
    for (let index = 0; index < 4; index++) {
      const rank = rankOf(index);
      const first = index === self ? At.Self : At.Teammates + 5 * (rank > ownRank ? rank - 1 : rank);
      writeOffset(teammates[index], ball, distances[index], into, at + first);
    }
  }

  #writeOpponents(ball: Square, into: Float32Array, at: number): void {
    const { opponents } = this.#players;
    measureDistances(opponents, ball);
    for (let index = 0; index < 4; index++) {
      const opponent = opponents[index];
      writeOffset(opponent, ball, distances[index], into, at + At.Opponents + 5 * rankOf(index));
      if (distances[index] === 1)
        into[at + At.BesideBall + bearingOf(opponent.x - ball.x, opponent.y - ball.y)] = 1;
    }
  }
}

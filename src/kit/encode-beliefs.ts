// The part of an observation that the kit's trackers believe.
import * as grid from '../game/cells.ts';
import * as directions from '../game/directions.ts';
import { FIELDS } from '../game/field.ts';
import type { Field, Rules, Square } from '../game/team.ts';
import { BallFilter } from './ball-filter.ts';
import * as fuzzy from './fuzzy-ball.ts';
import * as layout from './observation-layout.ts';
import { At } from './observation-layout.ts';
import { PlayerFilter } from './player-filter.ts';
import type { Sensed } from './sensed.ts';

// The optimiser folds a module's own constants, and not those that it imports.
const { xOf, yOf } = grid;
const { bearingOf, DX, DY } = directions;
const { headingOf, squaresToFly, xOf: ballXOf, yOf: ballYOf } = fuzzy;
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

/** Each player's offset and distance from the ball, and how many of its own side are nearer. */
const acrosses = new Int32Array(8);
const alongs = new Int32Array(8);
const distances = new Int32Array(8);
const ranks = new Int32Array(8);

/** `Math.max` without a branch, which could not be predicted. */
const greater = (one: number, other: number): number => one - ((one - other) & ((one - other) >> 31));

function measure(cells: readonly number[], ball: Square): void {
  for (let player = 0; player < 8; player++) {
    const x = xOf(cells[player]) - ball.x;
    const y = yOf(cells[player]) - ball.y;
    acrosses[player] = x;
    alongs[player] = y;
    distances[player] = greater(Math.abs(x), Math.abs(y));
  }
}

/** Ranks the four players from this one on. Of equals, the earlier is the nearer. */
function rank(first: number): void {
  const a = distances[first];
  const b = distances[first + 1];
  const c = distances[first + 2];
  const d = distances[first + 3];
  ranks[first] = +(b < a) + +(c < a) + +(d < a);
  ranks[first + 1] = +(a <= b) + +(c < b) + +(d < b);
  ranks[first + 2] = +(a <= c) + +(b <= c) + +(d < c);
  ranks[first + 3] = +(a <= d) + +(b <= d) + +(c <= d);
}

function writeOffset(player: number, into: Float32Array, at: number): void {
  const x = NO_OFFSET + acrosses[player];
  const y = NO_OFFSET + alongs[player];
  into[at] = COARSE[x];
  into[at + 1] = COARSE[y];
  into[at + 2] = FINE[x];
  into[at + 3] = FINE[y];
  into[at + 4] = COARSE[NO_OFFSET + distances[player]];
}

function writeTeammates(self: number, into: Float32Array, at: number): void {
  rank(0);
  const ownRank = ranks[self];
  into[at + At.Rank + ownRank] = 1;
  writeOffset(self, into, at + At.Self);
  for (let later = 1; later < 4; later++) {
    const player = (self + later) & 3;
    writeOffset(player, into, at + At.Teammates + 5 * (ranks[player] - +(ranks[player] > ownRank)));
  }
}

function writeOpponents(into: Float32Array, at: number): void {
  rank(4);
  for (let player = 4; player < 8; player++) {
    writeOffset(player, into, at + At.Opponents + 5 * ranks[player]);
    if (distances[player] === 1) into[at + At.BesideBall + bearingOf(acrosses[player], alongs[player])] = 1;
  }
}

/** A fixed seed makes the numbers depend on the views alone, in training and in play, in any language. */
const SEED = 2 ** 31;

export class Beliefs {
  readonly #field: Field;
  readonly #ball: BallFilter;
  readonly #players: PlayerFilter;

  constructor(rules: Rules) {
    this.#field = FIELDS[rules];
    this.#ball = new BallFilter(rules, SEED);
    this.#players = new PlayerFilter(rules);
  }

  /** Takes in a turn. The numbers must be 0 beforehand. */
  write(sensed: Sensed, into: Float32Array, at: number): void {
    const { width, height, kickDistance } = this.#field;
    const picked = this.#ball.stepBy(sensed);
    const ball = { x: ballXOf(picked), y: ballYOf(picked) };
    this.#players.step(sensed, ball);
    into[at + At.Ball] = across(ball.x, width);
    into[at + At.Ball + 1] = across(ball.y, height);
    const squares = squaresToFly(picked);
    if (squares > 0) {
      into[at + At.Flight] = (DX[headingOf(picked)] * squares) / kickDistance;
      into[at + At.Flight + 1] = (DY[headingOf(picked)] * squares) / kickDistance;
    }
    measure(this.#players.cells, ball);
    writeTeammates(sensed.player - 1, into, at);
    writeOpponents(into, at);
  }
}

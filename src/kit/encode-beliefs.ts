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
const { across, draft } = layout;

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

// Without branches, which could not be predicted.
const isLess = (one: number, other: number): number => (one - other) >>> 31;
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
  ranks[first] = isLess(b, a) + isLess(c, a) + isLess(d, a);
  ranks[first + 1] = 1 - isLess(b, a) + isLess(c, b) + isLess(d, b);
  ranks[first + 2] = 2 - isLess(c, a) - isLess(c, b) + isLess(d, c);
  ranks[first + 3] = 3 - isLess(d, a) - isLess(d, b) - isLess(d, c);
}

function writeOffset(player: number, at: number): void {
  const x = NO_OFFSET + acrosses[player];
  const y = NO_OFFSET + alongs[player];
  draft[at] = COARSE[x];
  draft[at + 1] = COARSE[y];
  draft[at + 2] = FINE[x];
  draft[at + 3] = FINE[y];
  draft[at + 4] = COARSE[NO_OFFSET + distances[player]];
}

function writeTeammates(self: number): void {
  rank(0);
  const ownRank = ranks[self];
  draft[At.Rank + ownRank] = 1;
  writeOffset(self, At.Self);
  for (let later = 1; later < 4; later++) {
    const player = (self + later) & 3;
    writeOffset(player, At.Teammates + 5 * (ranks[player] - isLess(ownRank, ranks[player])));
  }
}

function writeOpponents(at: number): void {
  const besideBall = at + At.BesideBall - At.Opponents;
  rank(4);
  for (let player = 4; player < 8; player++) {
    writeOffset(player, at + 5 * ranks[player]);
    if (distances[player] === 1) draft[besideBall + bearingOf(acrosses[player], alongs[player])] = 1;
  }
}

/** A fixed seed makes the numbers depend on the views alone, in training and in play, in any language. */
const SEED = 2 ** 31;

export class Beliefs {
  readonly #field: Field;
  readonly #ball: BallFilter;
  readonly #players: PlayerFilter;
  readonly #isOnePlayers: boolean;

  /** It is given the views of a whole team, or of one player. */
  constructor(rules: Rules, whose: 'team' | 'player') {
    this.#isOnePlayers = whose === 'player';
    this.#field = FIELDS[rules];
    this.#ball = new BallFilter(rules, SEED);
    this.#players = new PlayerFilter(rules, this.#isOnePlayers ? 8 : 2);
  }

  prefetch(): number {
    const { cloud, wedge } = this.#ball;
    const { cells, estimate } = this.#players;
    return cloud.prefetch() ^ wedge.x ^ cells[4] ^ (estimate.prefetch?.() ?? 0);
  }

  /** Takes in a turn. The draft must be all 0 beforehand. */
  write(sensed: Sensed): void {
    const { width, height, kickDistance } = this.#field;
    const picked = this.#ball.stepBy(sensed);
    const ball = { x: ballXOf(picked), y: ballYOf(picked) };
    this.#players.step(sensed, ball);
    draft[At.Ball] = across(ball.x, width);
    draft[At.Ball + 1] = across(ball.y, height);
    const squares = squaresToFly(picked);
    if (squares > 0) {
      draft[At.Flight] = (DX[headingOf(picked)] * squares) / kickDistance;
      draft[At.Flight + 1] = (DY[headingOf(picked)] * squares) / kickDistance;
    }
    measure(this.#players.cells, ball);
    if (this.#isOnePlayers) writeOffset(sensed.player - 1, At.SelfAlone);
    else writeTeammates(sensed.player - 1);
    writeOpponents(this.#isOnePlayers ? At.OpponentsAlone : At.Opponents);
  }
}

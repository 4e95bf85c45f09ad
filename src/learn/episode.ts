// One game of an environment. It runs until the learner must act, or until a team's process must answer.

import { xOf } from '../game/cells.ts';
import { Code } from '../game/directions.ts';
import type { AsyncDriver, Driver } from '../game/driver.ts';
import type { Score } from '../game/engine.ts';
import type { GameSettings } from '../game/game-settings.ts';
import { type Keep, Match, type Recording } from '../game/match.ts';
import type { CellGrid, Pitch } from '../game/pitch.ts';
import { advanceUntilWaiting, LATER } from '../game/play.ts';
import { TURNS } from '../game/position.ts';
import { isBenched } from '../game/scenario.ts';
import { otherSide, SIDES, type Side } from '../game/team.ts';
import type { TeamHost } from '../judge/team-host.ts';
import { type Observation, TurnEncoder } from '../kit/encoder.ts';
import { Learner, type LearnersGame, learnerWithExpert } from './learner.ts';

export interface EpisodePlan {
  readonly settings: GameSettings;
  readonly observation: Observation;
  readonly keep: Keep;
  /** With no opponent the learner plays both sides, and rewards are still this one's. */
  readonly side: Side;
  readonly opponent: TeamHost | undefined;
  readonly expert: TeamHost | undefined;
}

const LEARNER_NAME = 'Agent';

export class Episode implements LearnersGame {
  readonly match: Match;
  readonly pitch: Pitch;
  readonly opponent: TeamHost | undefined;
  expertAction: number = Code.Stay;
  /** Set while a team's answer is awaited. */
  pending: Promise<boolean> | undefined;
  /** Set by `finish`. */
  finished: Recording | undefined;
  readonly #grid: CellGrid;
  readonly #side: Side;
  readonly #opponentSide: Side | undefined;
  readonly #drivers: Readonly<Record<Side, Driver | AsyncDriver>>;
  readonly #observations: Float32Array;
  readonly #rowAt: number;
  readonly #westEncoder: TurnEncoder | undefined;
  readonly #eastEncoder: TurnEncoder | undefined;
  /** The score and the ball's column at the last reward. */
  #score: Score;
  #ballX: number;

  constructor(
    { settings, observation, keep, side, opponent, expert }: EpisodePlan,
    grid: CellGrid,
    observations: Float32Array,
    rowAt: number,
  ) {
    const opponentSide = opponent && otherSide(side);
    const nameOf = (each: Side) => (opponent && each === opponentSide ? opponent.team.name : LEARNER_NAME);
    this.match = new Match(settings, { west: nameOf('west'), east: nameOf('east') }, keep, grid);
    this.pitch = grid.pitch as Pitch;
    this.opponent = opponent;
    this.#grid = grid;
    this.#side = side;
    this.#opponentSide = opponentSide;
    this.#observations = observations;
    this.#rowAt = rowAt;
    const driverOf = (each: Side) => {
      if (opponent && each === opponentSide) return opponent.newDriver();
      return expert ? learnerWithExpert(this, expert) : new Learner(this);
    };
    this.#drivers = { west: driverOf('west'), east: driverOf('east') };
    const { rules, score } = this.match.game;
    this.#westEncoder = opponentSide === 'west' ? undefined : new TurnEncoder(rules, observation);
    this.#eastEncoder = opponentSide === 'east' ? undefined : new TurnEncoder(rules, observation);
    this.#score = score;
    this.#ballX = xOf(this.pitch.ball);
  }

  /** Reads a number from each part that a step will use, to bring it into the cache. */
  prefetch(): number {
    const { match, pitch } = this;
    const encoders = (this.#westEncoder?.prefetch() ?? 0) ^ (this.#eastEncoder?.prefetch() ?? 0);
    return encoders ^ pitch.players[0] ^ pitch.ticks ^ +match.over ^ match.game.score.west;
  }

  /** Must come before anything that senses or plays this game. */
  takeGrid(): void {
    this.#grid.switchTo(this.pitch);
  }

  /** Plays the learner's action. A game can be over before the learner's first turn. */
  act(action: number): void {
    this.takeGrid();
    if (!this.match.over) this.match.answered(action);
    this.advance();
  }

  advance(): void {
    const answer = advanceUntilWaiting(this.match, this.#drivers);
    if (answer instanceof Promise) this.pending = this.#await(answer);
  }

  beginTurn(): number {
    // A team is shown its benched players' views too, so the encoder must be.
    this.#observe();
    const { scenario, turn } = this.match.game;
    return isBenched(scenario, turn) ? Code.Stay : LATER;
  }

  /** Writes the observation of the player on turn, who is one of the learner's. */
  #observe(): void {
    const { game } = this.match;
    const { side } = game.turn;
    const encoder = (side === 'west' ? this.#westEncoder : this.#eastEncoder) as TurnEncoder;
    encoder.encodeSenses(game.sensesOf(side), this.#observations, this.#rowAt);
  }

  /** For a game that is over. */
  finish(): Recording {
    this.finished = this.match.recording;
    return this.finished;
  }

  /**
   * After `finish`, passes the turn on with nobody moving, and yields each of the learner's players
   * when its observation is in the row.
   */
  *lastObservations(): Generator<number> {
    this.takeGrid();
    for (const _ of TURNS) {
      const { scenario, turn } = this.match.game;
      if (turn.side !== this.#opponentSide) this.#observe();
      if (turn.side !== this.#opponentSide && !isBenched(scenario, turn)) yield this.pitch.mover;
      this.pitch.passTurn();
    }
  }

  /** The points since the last call, plus `shaping` times the ball's progress as a share of the field. */
  takeReward(shaping: number): number {
    const { score, field } = this.match.game;
    const points = score.west - this.#score.west - (score.east - this.#score.east);
    const ballX = xOf(this.pitch.ball);
    // The ball's return to the kick-off is no progress.
    const reached = points === 0 ? ballX : points > 0 ? field.width - 1 : 0;
    const forWest = points + (shaping * (reached - this.#ballX)) / (field.width - 1);
    this.#score = score;
    this.#ballX = ballX;
    return this.#side === 'west' ? forWest : 0 - forWest;
  }

  /** Lets the teams free what they hold for a game that will not be finished. */
  async abandon(): Promise<void> {
    if (this.match.over) return;
    await Promise.allSettled(SIDES.map(async (side) => this.#drivers[side].hook('gameOver')));
  }

  /** Returns whether the game can go on, which it cannot if the answer leaves the turn to the learner. */
  async #await(answer: Promise<unknown>): Promise<boolean> {
    try {
      const value = await answer;
      if (value === LATER) return false;
      this.takeGrid();
      this.match.answered(value);
    } catch (error) {
      this.match.fail(error);
    }
    return true;
  }
}

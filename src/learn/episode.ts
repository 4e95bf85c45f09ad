// One game of an environment. It runs until the learner must act, or until an opponent's process must answer.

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
import { otherSide, type Side } from '../game/team.ts';
import type { TeamHost } from '../judge/team-host.ts';
import { type Observation, TurnEncoder } from '../kit/encoder.ts';

export interface EpisodePlan {
  readonly settings: GameSettings;
  readonly observation: Observation;
  readonly keep: Keep;
  /** With no opponent the learner plays both sides, and rewards are still this one's. */
  readonly side: Side;
  readonly opponent: TeamHost | undefined;
}

const LEARNER_NAME = 'Agent';

/** Observes at each of the learner's turns, and waits for its action unless the player is benched. */
class Learner implements Driver {
  readonly #episode: Episode;

  constructor(episode: Episode) {
    this.#episode = episode;
  }

  create(): void {}

  hook(): void {}

  act(): number {
    // A team is shown its benched players' views too, so the encoder must be.
    this.#episode.observe();
    const { scenario, turn } = this.#episode.match.game;
    return isBenched(scenario, turn) ? Code.Stay : LATER;
  }
}

export class Episode {
  readonly match: Match;
  readonly pitch: Pitch;
  readonly opponent: TeamHost | undefined;
  /** Set while an opponent's answer is awaited. */
  pending: Promise<void> | undefined;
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
    { settings, observation, keep, side, opponent }: EpisodePlan,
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
    const learner = new Learner(this);
    const other = opponent?.newDriver() ?? learner;
    this.#drivers = side === 'west' ? { west: learner, east: other } : { west: other, east: learner };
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

  /** Writes the observation of the player on turn, who is one of the learner's. */
  observe(): void {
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
      if (turn.side !== this.#opponentSide) this.observe();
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

  /** Lets the opponent free what it holds for a game that will not be finished. */
  abandon(): Promise<void> | undefined {
    if (this.match.over) return undefined;
    return (async () => this.#drivers[otherSide(this.#side)].hook('gameOver'))().catch(() => {});
  }

  async #await(answer: Promise<unknown>): Promise<void> {
    try {
      const value = await answer;
      this.takeGrid();
      this.match.answered(value);
    } catch (error) {
      this.match.fail(error);
    }
  }
}

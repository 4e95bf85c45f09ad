// One game of an environment. It runs until the learner must act, or until a team's process must answer.

import { xOf } from '../game/cells.ts';
import { Code } from '../game/directions.ts';
import type { AsyncDriver, Driver } from '../game/driver.ts';
import type { Score } from '../game/engine.ts';
import type { GameSettings } from '../game/game-settings.ts';
import { Match, type Recording } from '../game/match.ts';
import type { CellGrid, Pitch } from '../game/pitch.ts';
import { advanceUntilWaiting, LATER } from '../game/play.ts';
import { TURNS } from '../game/position.ts';
import { isBenched } from '../game/scenario.ts';
import { otherSide, SIDES, type Side } from '../game/team.ts';
import type { TeamHost } from '../judge/team-host.ts';
import type { Frame } from './frame.ts';
import { expertDriver, Learner, type LearnersGame } from './learner.ts';
import { encoderFor, type LearnersObservation, type SideEncoder } from './observations.ts';

export interface EpisodePlan {
  readonly settings: GameSettings;
  /** With no opponent the learner plays both sides, and rewards are still this one's. */
  readonly side: Side;
  readonly opponent: TeamHost | undefined;
  readonly expert: TeamHost | undefined;
  /** For a game that is played again: the action of each tick so far. The learner's are taken from it. */
  readonly played?: Uint8Array;
}

/** What an environment's episodes have in common. */
export interface EpisodeContext {
  readonly observation: LearnersObservation;
  readonly keepsActions: boolean;
  readonly grid: CellGrid;
  readonly frame: Frame;
}

const ZERO = '0'.charCodeAt(0);
const LEARNER_NAME = 'Agent';

export class Episode implements LearnersGame {
  readonly match: Match;
  readonly pitch: Pitch;
  readonly opponent: TeamHost | undefined;
  readonly side: Side;
  /** Set while a team's answer is awaited. */
  pending: Promise<boolean> | undefined;
  /** Set by `finish`. */
  finished: Recording | undefined;
  /** Set by `takeReward`. */
  isRewarded = false;
  protected readonly frame: Frame;
  /** Its place among its environment's games. */
  protected readonly index: number;
  readonly #grid: CellGrid;
  readonly #opponentSide: Side | undefined;
  readonly #drivers: Readonly<Record<Side, Driver | AsyncDriver>>;
  readonly #played: Uint8Array | undefined;
  readonly #westEncoder: SideEncoder | undefined;
  readonly #eastEncoder: SideEncoder | undefined;
  #experts: Partial<Record<Side, Driver | AsyncDriver>> | undefined;
  #expertAction: number = Code.Stay;
  /** The score and the ball's column at the last reward. */
  #score: Score;
  #ballX: number;

  constructor(
    { settings, side, opponent, expert, played }: EpisodePlan,
    { observation, keepsActions, grid, frame }: EpisodeContext,
    index: number,
  ) {
    const keep = keepsActions || opponent?.isBatched ? 'actions' : 'result';
    const opponentSide = opponent && otherSide(side);
    const nameOf = (each: Side) => (opponent && each === opponentSide ? opponent.team.name : LEARNER_NAME);
    this.match = new Match(settings, { west: nameOf('west'), east: nameOf('east') }, keep, grid);
    this.pitch = grid.pitch as Pitch;
    this.opponent = opponent;
    this.#grid = grid;
    this.side = side;
    this.#opponentSide = opponentSide;
    this.frame = frame;
    this.index = index;
    this.#played = played;
    const driverOf = (each: Side) => {
      if (opponent && each === opponentSide) return opponent.newDriver();
      if (!expert) return new Learner(this);
      const driver = expertDriver(expert);
      this.#experts = { ...this.#experts, [each]: driver };
      return { ...driver, act: () => this.beginTurnWithExpert() } as Driver | AsyncDriver;
    };
    this.#drivers = { west: driverOf('west'), east: driverOf('east') };
    this.#westEncoder = opponentSide === 'west' ? undefined : encoderFor(observation, this.match, 'west');
    this.#eastEncoder = opponentSide === 'east' ? undefined : encoderFor(observation, this.match, 'east');
    this.#score = this.match.game.score;
    this.#ballX = xOf(this.pitch.ball);
  }

  /** Reads a number from each part that a step will use, to bring it into the cache. */
  prefetch(): number {
    const { match, pitch } = this;
    const encoders = (this.#westEncoder?.prefetch?.() ?? 0) ^ (this.#eastEncoder?.prefetch?.() ?? 0);
    return encoders ^ pitch.players[0] ^ pitch.ticks ^ +match.over ^ match.game.score.west;
  }

  /** Must come before anything that senses or plays this game. */
  takeGrid(): void {
    this.#grid.switchTo(this.pitch);
  }

  /** Plays the learner's action, which is this game's digit among `commands`. */
  act(commands: string): void {
    const action = commands.charCodeAt(this.index) - ZERO;
    const encoder = this.match.over ? undefined : this.#encoder;
    const real = encoder?.turned?.(action) ?? action;
    encoder?.note?.(real);
    this.play(real);
  }

  advance(): void {
    const answer = advanceUntilWaiting(this.match, this.#drivers);
    if (answer instanceof Promise) this.pending = this.#await(answer);
  }

  beginTurn(): number {
    // A team is shown its benched players' views too, so the encoder must be.
    this.observe();
    const { scenario, turn } = this.match.game;
    const action = this.replayedAction() ?? (isBenched(scenario, turn) ? Code.Stay : LATER);
    if (action !== LATER) this.#encoder.note?.(action);
    return action;
  }

  protected beginTurnWithExpert(): number | Promise<number> {
    const action = this.beginTurn();
    const keep = (advised: number) => {
      this.#expertAction = this.#encoder.turned?.(advised) ?? advised;
      return action;
    };
    const advised = this.askExpert();
    return advised instanceof Promise ? advised.then(keep) : keep(advised);
  }

  /** Fills in the rest of the frame's row, for the turn that awaits the learner. */
  completeTurn(): void {
    this.frame.completeTurn(this.index, this.pitch.mover, this.#expertAction);
  }

  /** The frame's row for the player on turn. */
  get row(): number {
    return this.index;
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
      if (this.isLearnersTurn) {
        this.observe();
        if (!isBenched(scenario, turn)) yield this.pitch.mover;
        this.#encoder.note?.(Code.Stay);
      }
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
    this.isRewarded = true;
    return this.side === 'west' ? forWest : 0 - forWest;
  }

  /** Lets the teams free what they hold for a game that will not be finished. */
  async abandon(): Promise<void> {
    if (this.match.over) return;
    await Promise.allSettled(SIDES.map(async (side) => this.#drivers[side].hook('gameOver')));
  }

  protected askExpert(): number | Promise<number> {
    return this.#experts?.[this.match.game.turn.side]?.act() ?? Code.Stay;
  }

  protected get isLearnersTurn(): boolean {
    return this.match.game.turn.side !== this.#opponentSide;
  }

  /** A game can be over before the learner's first turn. */
  protected play(action: number): void {
    this.takeGrid();
    if (!this.match.over) this.match.answered(action);
    this.advance();
  }

  protected replayedAction(): number | undefined {
    return this.#played?.[this.pitch.ticks];
  }

  /** Writes the observation of the player on turn, who is one of the learner's. */
  protected observe(): void {
    const { match, frame } = this;
    this.#encoder.encodeSenses(
      match.game.sensesOf(match.game.turn.side),
      frame.observations,
      this.row * frame.size,
    );
  }

  get #encoder(): SideEncoder {
    return (this.match.game.turn.side === 'west' ? this.#westEncoder : this.#eastEncoder) as SideEncoder;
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

import { teamSeed } from './chance.ts';
import { type Actor, Engine, type GameOptions } from './engine.ts';
import { type Fault, faultOf, TeamFault } from './fault.ts';
import { Counter } from './measures/counter.ts';
import type { Measure, Measures } from './measures/counts.ts';
import type { PlayTracker } from './measures/tracker.ts';
import { type Note, Notebook } from './notebook.ts';
import type { Settings } from './options.ts';
import type { ValuesByTeam } from './params.ts';
import type { CellGrid } from './pitch.ts';
import { type GameResult, resultOf } from './result.ts';
import type { Step } from './step.ts';
import { otherSide, type ParamValues, SIDES, type Side } from './team.ts';
import { playTick, type Tick } from './tick.ts';

export type Hook = 'pointStart' | 'pointWon' | 'pointLost' | 'gameOver';

/** A call to a team that is not a turn. */
export interface Cue {
  readonly side: Side;
  readonly call: 'create' | Hook;
}

/** What a team is told before a game. The seed is the team's own, not the game's. */
export interface Briefing extends Settings {
  /** The parameters that are set, if any are. */
  readonly values?: ParamValues;
}

export interface MatchOptions extends GameOptions {
  /** Values for the teams' parameters, by side. */
  readonly params?: ValuesByTeam<Side>;
}

export type CallName = Cue['call'] | 'act';

/** What to keep of a game besides its result: the actions, the teams' notes with them, or the notes alone. */
export type Keep = 'result' | 'actions' | 'notes' | 'notes only';

export const keepsNotes = (keep: Keep): boolean => keep === 'notes' || keep === 'notes only';
export const keepsActions = (keep: Keep): boolean => keep === 'notes' || keep === 'actions';

/** A game as viewers need it. `actions` holds one code for each tick. */
export interface Recording {
  readonly result: GameResult;
  readonly actions: Uint8Array;
  readonly notes: readonly Note[];
  /** Present if the game was measured. */
  readonly measures?: Measures;
  /** The outcomes of chance, from a replay that hides its seed. Its result then has no `seed`. */
  readonly chance?: Uint8Array;
}

export const NO_ACTIONS = new Uint8Array();
const FIRST_CAPACITY = 1024;

/**
 * The course of a game between two teams: which call is due, who has forfeited, and the record.
 * Teams in this thread and teams in other processes follow it alike.
 */
export class Match {
  readonly game: Engine;
  /** Present when notes are kept. */
  readonly notebooks: Readonly<Record<Side, Notebook>> | undefined;
  readonly names: Readonly<Record<Side, string>>;
  readonly #params: ValuesByTeam<Side>;
  /** Is told of each tick as it is played. */
  onTick: ((tick: Tick) => void) | undefined;
  readonly #tracker: PlayTracker<Counter> | undefined;
  #actions: Uint8Array | undefined;
  #actionCount = 0;
  readonly #notes: Note[] = [];
  readonly #created: Side[] = [];
  readonly #gameOverFaults: Fault[] = [];
  #cuesAndFaults = 0;
  #cues: Cue[] = [];
  #fault: Fault | undefined;
  #playing = true;

  constructor(
    options: MatchOptions & { readonly measure?: Measure },
    names: Readonly<Record<Side, string>>,
    keep: Keep = 'result',
    sharedGrid?: CellGrid,
  ) {
    this.game = new Engine(options, sharedGrid);
    this.names = names;
    this.#params = options.params ?? {};
    this.#actions = keepsActions(keep) ? new Uint8Array(FIRST_CAPACITY) : undefined;
    this.notebooks = keepsNotes(keep) ? { west: new Notebook(), east: new Notebook() } : undefined;
    const { measure } = options;
    this.#tracker = measure && this.game.track((pitch, formation) => new Counter(pitch, formation, measure));
    this.#cueBoth('create');
    this.#cueBoth('pointStart');
  }

  briefing(side: Side): Briefing {
    const { rules, kickerFollows, points, seed } = this.game;
    return { rules, kickerFollows, points, seed: teamSeed(seed, side), values: this.#params[side] };
  }

  /** The call that is due. With none, and the match not over, the player on turn acts. */
  get cue(): Cue | undefined {
    return this.#cues.length > 0 ? this.#cues[0] : undefined;
  }

  get callDue(): CallName {
    return this.cue?.call ?? 'act';
  }

  /** The side that the next call goes to. */
  get sideDue(): Side {
    return this.cue?.side ?? this.game.turn.side;
  }

  /** How many calls to the teams have ended, one way or another. */
  get calls(): number {
    return this.#cuesAndFaults + this.game.ticks;
  }

  /** Why the game was forfeited, if it has been. */
  get fault(): Fault | undefined {
    return this.#fault;
  }

  get over(): boolean {
    return !this.#playing && this.#cues.length === 0;
  }

  /** The call that was due has returned. A turn's answer is an action code. */
  answered(answer: unknown): void {
    const cue = this.#cues.shift();
    if (!cue) {
      this.#play(answer as number);
      return;
    }
    this.#cuesAndFaults++;
    if (cue.call === 'create') this.#created.push(cue.side);
    this.#fileNotes(cue.side);
  }

  #play(action: number): void {
    if (this.#actions) this.#keepAction(this.#actions, action);
    this.#fileNotes(this.game.turn.side);
    const tick = this.onTick && playTick(this.game, action);
    this.#cueAfter(tick ? tick.step : this.game.play(action));
    if (tick) this.onTick?.(tick);
  }

  #keepAction(actions: Uint8Array, action: number): void {
    actions[this.#actionCount++] = action;
    if (this.#actionCount < actions.length) return;
    this.#actions = new Uint8Array(2 * actions.length);
    this.#actions.set(actions);
  }

  /** Asks for turns and plays them, until a cue is due or `most` have been played. */
  playTurns(actors: Readonly<Record<Side, Actor>>, most: number): void {
    const { game } = this;
    const { side } = game.turn;
    if (this.#actions === undefined && this.notebooks === undefined && this.onTick === undefined) {
      this.#cueAfter(game.playTurns(actors[side], actors[otherSide(side)], most));
      return;
    }
    for (let played = 0; played < most && this.#playing && this.#cues.length === 0; played++) {
      this.#play((game.turn.side === 'west' ? actors.west : actors.east).act());
    }
  }

  #cueAfter({ goal, teleport }: Step): void {
    const game = this.game;
    if (goal) {
      for (const side of SIDES)
        this.#cues.push({ side, call: side === goal.side ? 'pointWon' : 'pointLost' });
      if (!game.result) this.#cueBoth('pointStart');
    } else if (teleport && game.rules === 'classic') {
      this.#cueBoth('pointLost');
    }
    if (game.result) {
      this.#playing = false;
      this.#cueBoth('gameOver');
    }
  }

  /** The call that was due has thrown. Rethrows an error that is not the team's fault. */
  fail(error: unknown): void {
    if (!(error instanceof TeamFault)) throw error;
    this.#cuesAndFaults++;
    const side = this.sideDue;
    const fault = faultOf({ ...error.failure, side, tick: this.game.ticks });
    this.#fileNotes(side);
    if (this.cue?.call === 'gameOver') {
      this.#gameOverFaults.push(fault);
      this.#cues.shift();
      return;
    }
    this.#fault = fault;
    this.#playing = false;
    const other = otherSide(side);
    this.#cues = this.#created.includes(other) ? [{ side: other, call: 'gameOver' }] : [];
  }

  get result(): GameResult {
    const { score, ticks, result } = this.game;
    const fault = this.#fault;
    const outcome = fault ? ({ winner: otherSide(fault.side), ending: 'forfeit' } as const) : result;
    if (!outcome) throw new Error('the match is not over');
    const { winner, ending } = outcome;
    const played = { score, winner, ending, ticks, fault, gameOverFaults: this.#gameOverFaults };
    return resultOf(this.game, this.names, this.#params, played);
  }

  get recording(): Recording {
    const { result, measures } = this;
    return { result, actions: this.actions, notes: this.#notes, ...(measures && { measures }) };
  }

  /** For a match that is over. */
  get measures(): Measures | undefined {
    this.#tracker?.finish();
    return this.#tracker?.listener.measuresAfter(this.#tracker.turns);
  }

  /** Hands over the actions and notes so far and forgets them, for a caller that must stay small. */
  drain(): Omit<Recording, 'result'> {
    const { actions } = this;
    this.#actionCount = 0;
    return { actions, notes: this.#notes.splice(0) };
  }

  /** A copy of those kept so far. */
  get actions(): Uint8Array {
    return this.#actions?.slice(0, this.#actionCount) ?? NO_ACTIONS;
  }

  #cueBoth(call: Cue['call']): void {
    for (const side of SIDES) this.#cues.push({ side, call });
  }

  #fileNotes(side: Side): void {
    const page = this.notebooks?.[side].turnPage();
    if (page) this.#notes.push({ side, tick: this.game.ticks, ...page });
  }
}

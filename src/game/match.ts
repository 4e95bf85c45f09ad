import { teamSeed } from './chance.ts';
import { type Actor, Game, stepByCode, stepOn } from './game.ts';
import { type Note, Notebook } from './notebook.ts';
import type { Settings } from './options.ts';
import { type Fault, type GameResult, MAX_FAULT_LENGTH, TeamFault } from './result.ts';
import type { Step } from './step.ts';
import { otherSide, SIDES, type Side } from './team.ts';
import { printableLines, shorten } from './text.ts';

export type Hook = 'pointStart' | 'pointWon' | 'pointLost' | 'gameOver';

/** A call to a team that is not a turn. */
export interface Cue {
  readonly side: Side;
  readonly call: 'create' | Hook;
}

/** What a team is told before a game. The seed is the team's own, not the game's. */
export type Briefing = Settings;

/** What to keep of a game besides its result. Notes include the actions. */
export type Keep = 'result' | 'actions' | 'notes';

/** A game as viewers need it. `actions` holds one code for each tick. */
export interface Recording {
  readonly result: GameResult;
  readonly actions: Uint8Array;
  readonly notes: readonly Note[];
}

/**
 * The course of a game between two teams: which call is due, who has forfeited, and the record.
 * Teams in this thread and teams in other processes follow it alike.
 */
export class Match {
  readonly game: Game;
  /** Present when notes are kept. */
  readonly notebooks: Readonly<Record<Side, Notebook>> | undefined;
  readonly #names: Readonly<Record<Side, string>>;
  readonly #actions: number[] | undefined;
  readonly #notes: Note[] = [];
  readonly #created: Side[] = [];
  readonly #gameOverFaults: Fault[] = [];
  #cuesAndFaults = 0;
  #cues: Cue[] = [];
  #fault: Fault | undefined;
  #playing = true;

  constructor(settings: Partial<Settings>, names: Readonly<Record<Side, string>>, keep: Keep = 'result') {
    this.game = new Game(settings);
    this.#names = names;
    this.#actions = keep === 'result' ? undefined : [];
    this.notebooks = keep === 'notes' ? { west: new Notebook(), east: new Notebook() } : undefined;
    this.#cueBoth('create');
    this.#cueBoth('pointStart');
  }

  briefing(side: Side): Briefing {
    const { rules, kickerFollows, points, seed } = this.game;
    return { rules, kickerFollows, points, seed: teamSeed(seed, side) };
  }

  /** The call that is due. With none, and the match not over, the player on turn acts. */
  get cue(): Cue | undefined {
    return this.#cues.length > 0 ? this.#cues[0] : undefined;
  }

  /** The side that the next call goes to. */
  get sideDue(): Side {
    return this.cue?.side ?? this.game.turn.side;
  }

  /** How many calls to the teams have ended, one way or another. */
  get calls(): number {
    return this.#cuesAndFaults + this.game.ticks;
  }

  get over(): boolean {
    return !this.#playing && this.#cues.length === 0;
  }

  /** The call that was due has returned. */
  cueDone(): void {
    const { side, call } = this.#cues.shift() as Cue;
    this.#cuesAndFaults++;
    if (call === 'create') this.#created.push(side);
    this.#fileNotes(side);
  }

  /** The player on turn has answered with this action code. */
  play(action: number): void {
    this.#actions?.push(action);
    this.#fileNotes(this.game.turn.side);
    this.#cueAfter(stepByCode(this.game, action));
  }

  /** Asks for turns and plays them, until a cue is due or `most` have been played. */
  playTurns(actors: Readonly<Record<Side, Actor>>, most: number): void {
    const { game } = this;
    const { side } = game.turn;
    if (this.#actions === undefined) {
      this.#cueAfter(stepOn(game, actors[side], actors[otherSide(side)], most));
      return;
    }
    for (let played = 0; played < most && this.#playing && this.#cues.length === 0; played++) {
      this.play((game.turn.side === 'west' ? actors.west : actors.east).act());
    }
  }

  #cueAfter({ goal, teleport }: Step): void {
    if (!goal && !teleport) return;
    const game = this.game;
    if (goal) {
      for (const side of SIDES)
        this.#cues.push({ side, call: side === goal.side ? 'pointWon' : 'pointLost' });
      if (!game.result) this.#cueBoth('pointStart');
    } else if (game.rules === 'classic') {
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
    const message = printableLines(shorten(error.message, MAX_FAULT_LENGTH));
    const fault = { side, kind: error.kind, tick: this.game.ticks, message };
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
    const { rules, kickerFollows, seed, points, score, ticks, result } = this.game;
    const fault = this.#fault;
    const outcome = fault ? ({ winner: otherSide(fault.side), ending: 'forfeit' } as const) : result;
    if (!outcome) throw new Error('the match is not over');
    return {
      rules,
      kickerFollows,
      seed,
      points,
      west: { name: this.#names.west, score: score.west },
      east: { name: this.#names.east, score: score.east },
      winner: outcome.winner,
      ending: outcome.ending,
      ticks,
      ...(fault && { fault }),
      ...(this.#gameOverFaults.length > 0 && { gameOverFaults: this.#gameOverFaults }),
    };
  }

  get recording(): Recording {
    return { result: this.result, actions: Uint8Array.from(this.#actions ?? []), notes: this.#notes };
  }

  /** Hands over the actions and notes so far and forgets them, for a caller that must stay small. */
  drain(): { actions: number[]; notes: Note[] } {
    return { actions: this.#actions?.splice(0) ?? [], notes: this.#notes.splice(0) };
  }

  #cueBoth(call: Cue['call']): void {
    for (const side of SIDES) this.#cues.push({ side, call });
  }

  #fileNotes(side: Side): void {
    const page = this.notebooks?.[side].turnPage();
    if (page) this.#notes.push({ side, tick: this.game.ticks, ...page });
  }
}

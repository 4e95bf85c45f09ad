import { ChanceOutcomes } from './chance.ts';
import type { Action } from './directions.ts';
import { Engine, type Score } from './engine.ts';
import type { Recording } from './match.ts';
import type { Mark, Note } from './notebook.ts';
import { settingsOf } from './options.ts';
import type { Position } from './position.ts';
import type { GameResult } from './result.ts';
import type { SavedGame } from './saved-game.ts';
import type { Step } from './step.ts';
import type { Field, Side, Square } from './team.ts';
import { playTick, type Snapshot, snapshotOf, type Tick } from './tick.ts';

/** A seek replays at most this many ticks. */
const KEYFRAME_TICKS = 2048;

export interface Goal extends Square {
  /** The ticks played before the one that scored. */
  readonly tick: number;
  readonly side: Side;
  /** The score after the goal. */
  readonly score: Score;
}

/** The game after `tick` ticks, and what the player on turn did next. */
export interface Moment extends Snapshot {
  /** Its answer, in its own frame, and what came of it. Both are missing at the end of the game. */
  readonly action?: Action;
  readonly step?: Step;
}

/** A recorded game as it stood before its first tick. A recording of a drill needs the drill's position. */
export function startOf(
  { result, chance }: Recording,
  position?: Position,
  outcomes = chance && new ChanceOutcomes(chance),
): Engine {
  return new Engine({ ...settingsOf(result), scenario: result.scenario, position }, undefined, outcomes);
}

export function* ticksOf(recording: Recording, position?: Position): Generator<Tick> {
  const game = startOf(recording, position);
  for (const action of recording.actions) yield playTick(game, action);
}

/** The same game, with the outcomes of its chance in place of its seed. */
export function withoutSeed(recording: Recording): Recording {
  if (recording.chance) return recording;
  const outcomes = new ChanceOutcomes();
  const game = startOf(recording, undefined, outcomes);
  for (const action of recording.actions) game.play(action);
  const { seed: _, ...result } = recording.result;
  return { ...recording, result: result as GameResult, chance: Uint8Array.from(outcomes.added) };
}

/** A recording that can be looked at anywhere. It plays the actions again, and so needs no teams. */
export class Playback {
  readonly recording: Recording;
  readonly result: GameResult;
  readonly field: Field;
  readonly goals: Goal[] = [];
  readonly #keyframes: { readonly saved: SavedGame; readonly outcomesUsed?: number }[] = [];
  #cursor: Engine;

  /** Throws if the actions go on after the game is over, or do not fit the outcomes of its chance. */
  constructor(recording: Recording) {
    const { actions, result, chance } = recording;
    const outcomes = chance && new ChanceOutcomes(chance);
    const game = startOf(recording, undefined, outcomes);
    for (let tick = 0; tick <= actions.length; tick++) {
      if (tick % KEYFRAME_TICKS === 0)
        this.#keyframes.push({ saved: game.save(), outcomesUsed: outcomes?.used });
      const goal = tick < actions.length ? game.play(actions[tick]).goal : undefined;
      if (goal) this.goals.push({ tick, ...goal, score: game.score });
    }
    if (outcomes?.used !== chance?.length) throw new Error('its outcomes of chance do not fit its actions');
    this.recording = recording;
    this.result = result;
    this.field = game.field;
    this.#cursor = game;
  }

  /** Moments run from 0 to this, inclusive. */
  get ticks(): number {
    return this.recording.actions.length;
  }

  /** An independent game that stands after `tick` ticks. Where the seed is hidden, its chance is new. */
  gameAt(tick: number): Engine {
    return Engine.restore(this.#seek(tick).save());
  }

  momentAt(tick: number): Moment {
    const game = this.#seek(tick);
    return game.ticks === this.ticks ? snapshotOf(game) : playTick(game, this.recording.actions[game.ticks]);
  }

  /** The notes written from the moment `from` up to, but not at, the moment `to`. */
  notesBetween(from: number, to: number): readonly Note[] {
    return this.recording.notes.slice(this.#firstNoteFrom(from), this.#firstNoteFrom(to));
  }

  /** What a side has on the pitch at a moment, in its own frame: the marks of its latest turn. */
  marksAt(side: Side, tick: number): Mark[] {
    // Sides alternate, so these two ticks hold one turn of each.
    return this.notesBetween(tick - 1, tick + 1).flatMap((note) => (note.side === side ? note.marks : []));
  }

  #seek(wanted: number): Engine {
    const tick = Math.min(Math.max(Math.floor(wanted), 0), this.ticks);
    const { chance } = this.recording;
    const { saved, outcomesUsed } = this.#keyframes[Math.floor(tick / KEYFRAME_TICKS)];
    if (this.#cursor.ticks > tick || this.#cursor.ticks < saved.ticks)
      this.#cursor = Engine.restore(saved, chance && new ChanceOutcomes(chance, outcomesUsed));
    while (this.#cursor.ticks < tick) this.#cursor.play(this.recording.actions[this.#cursor.ticks]);
    return this.#cursor;
  }

  #firstNoteFrom(tick: number): number {
    const { notes } = this.recording;
    let low = 0;
    let high = notes.length;
    while (low < high) {
      const middle = (low + high) >> 1;
      if (notes[middle].tick < tick) low = middle + 1;
      else high = middle;
    }
    return low;
  }
}

import type { Goal, Playback } from '../game/playback.ts';
import { SIDES, type Side } from '../game/team.ts';
import { NO_NOTES_SAVED } from './wording.ts';

/** A game is paced to last about this long, as far as the speeds below allow. */
const GAME_SECONDS = 95;
const SLOWEST_START = 60;
const FASTEST_START = 300;
/** How many times `s` and `f` can halve and double the speed. */
const MOST_HALVINGS = 7;
const MOST_DOUBLINGS = 12;
const GOAL_SECONDS = 1.2;
const FINAL_SECONDS = 3;
const SAME_AS: Record<string, string> = { p: ' ', '.': 'right', ',': 'left', home: 'r', end: 'e', h: '?' };

export interface LogLine {
  readonly side: Side;
  readonly tick: number;
  readonly text: string;
}

/** Where someone is in a game, and how they are watching it. Keys and the passing of time change it. */
export class Viewer {
  readonly playback: Playback;
  readonly log: readonly LogLine[];
  /** The sides that drew anything in this game. */
  readonly artists: readonly Side[];
  paused = false;
  helping = false;
  finished = false;
  /** The answer to the last key, if it could not do what it is for. */
  refusal: string | undefined;
  readonly #whyNoDrawings: string;
  readonly #startingSpeed: number;
  readonly #drawingChoices: readonly (readonly Side[])[];
  #drawingChoice = 0;
  #doublings = 0;
  /** In ticks, with a fraction. */
  #time = 0;
  /** How long the present goal, or the end, has been on show. */
  #secondsHeld = 0;

  /** With a tick, it starts paused there. */
  constructor(playback: Playback, tick?: number, isReplay = false) {
    const { notes } = playback.recording;
    this.#whyNoDrawings = isReplay && notes.length === 0 ? NO_NOTES_SAVED : 'Neither team drew anything.';
    this.playback = playback;
    this.log = notes.flatMap(({ side, tick, log }) =>
      log.flatMap((entry) => entry.split('\n').map((text) => ({ side, tick, text }))),
    );
    this.artists = SIDES.filter((side) => notes.some((note) => note.side === side && note.marks.length > 0));
    this.#drawingChoices = [
      [],
      ...this.artists.map((side) => [side]),
      ...(this.artists.length > 1 ? [SIDES] : []),
    ];
    const speed = Math.round(playback.ticks / GAME_SECONDS / 10) * 10;
    this.#startingSpeed = Math.min(Math.max(speed, SLOWEST_START), FASTEST_START);
    if (tick !== undefined) this.#stopAt(tick);
  }

  get tick(): number {
    return Math.floor(this.#time);
  }

  /** Ticks a second. */
  get speed(): number {
    return this.#startingSpeed * 2 ** this.#doublings;
  }

  /** The sides whose drawings are on show. */
  get drawnSides(): readonly Side[] {
    return this.#drawingChoices[this.#drawingChoice];
  }

  get goalsSeen(): readonly Goal[] {
    return this.playback.goals.filter((goal) => goal.tick < this.tick);
  }

  /** Takes a character, or the name of a key that has none. */
  press(pressed: string): void {
    const key = SAME_AS[pressed] ?? pressed;
    this.refusal = key === 'd' && this.artists.length === 0 ? this.#whyNoDrawings : undefined;
    if (this.helping && key !== 'q') {
      this.helping = false;
      return;
    }
    const { goals, ticks } = this.playback;
    const goalScenes = goals.map((goal) => goal.tick + 1);
    const stops: Record<string, number> = { right: this.tick + 1, left: this.tick - 1, e: ticks };
    const jumps: Record<string, number> = {
      up: this.tick + Math.ceil(2 * this.speed),
      down: this.tick - Math.ceil(2 * this.speed),
      n: goalScenes.find((tick) => tick > this.tick) ?? ticks,
      b: goalScenes.findLast((tick) => tick < this.tick) ?? 0,
      r: 0,
    };
    if (key in stops) this.#stopAt(stops[key]);
    if (key in jumps) this.#seek(jumps[key]);
    if (key === 'q') this.finished = true;
    if (key === 's') this.#doublings = Math.max(this.#doublings - 1, -MOST_HALVINGS);
    if (key === 'f') this.#doublings = Math.min(this.#doublings + 1, MOST_DOUBLINGS);
    if (key === ' ') this.paused = !this.paused;
    if (key === 'd') this.#drawingChoice = (this.#drawingChoice + 1) % this.#drawingChoices.length;
    if (key === '?') this.helping = true;
  }

  /** Lets time pass. Play lingers on each goal, for less time at higher speeds, and on the end. */
  advance(seconds: number): void {
    if (this.paused || this.helping) return;
    const { goals, ticks } = this.playback;
    if (this.tick === ticks) {
      this.#secondsHeld += seconds;
      this.finished ||= this.#secondsHeld >= FINAL_SECONDS;
      return;
    }
    const linger = GOAL_SECONDS / 2 ** Math.max(this.#doublings, 0);
    const goal = goals.find(({ tick }) => tick + 1 >= this.tick + (this.#secondsHeld >= linger ? 1 : 0));
    const stop = goal && linger > seconds ? goal.tick + 1 : ticks;
    if (stop === this.tick) {
      this.#secondsHeld += seconds;
      return;
    }
    const time = Math.min(this.#time + seconds * this.speed, stop);
    if (Math.floor(time) !== this.tick) this.#secondsHeld = 0;
    this.#time = time;
  }

  #seek(tick: number): void {
    this.#time = Math.min(Math.max(tick, 0), this.playback.ticks);
    this.#secondsHeld = 0;
  }

  #stopAt(tick: number): void {
    this.paused = true;
    this.#seek(tick);
  }
}

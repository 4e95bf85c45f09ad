import type { Playback } from '../game/playback.ts';
import { SIDES, type Side } from '../game/team.ts';

/** A game is paced to last about this long, as far as the speeds below allow. */
const GAME_SECONDS = 95;
const SLOWEST_START = 60;
const FASTEST_START = 300;
/** How many times `s` and `f` can halve and double the speed. */
const MOST_HALVINGS = 7;
const MOST_DOUBLINGS = 12;
const GOAL_SECONDS = 1.2;
const FINAL_SECONDS = 3;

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
  readonly #startingSpeed: number;
  readonly #drawingChoices: readonly (readonly Side[])[];
  #drawingChoice = 0;
  #doublings = 0;
  /** In ticks, with a fraction. */
  #time = 0;
  /** How long the present goal, or the end, has been on show. */
  #secondsHeld = 0;

  /** With a tick, it starts paused there. */
  constructor(playback: Playback, tick?: number) {
    const { notes } = playback.recording;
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

  /** Takes a character, or the name of a key that has none. */
  press(key: string): void {
    if (this.helping && key !== 'q') {
      this.helping = false;
      return;
    }
    const { goals, ticks } = this.playback;
    const goalScenes = goals.map((goal) => goal.tick + 1);
    switch (key) {
      case 'q':
        this.finished = true;
        break;
      case 's':
        this.#doublings = Math.max(this.#doublings - 1, -MOST_HALVINGS);
        break;
      case 'f':
        this.#doublings = Math.min(this.#doublings + 1, MOST_DOUBLINGS);
        break;
      case ' ':
      case 'p':
        this.paused = !this.paused;
        break;
      case 'right':
      case '.':
        this.#stopAt(this.tick + 1);
        break;
      case 'left':
      case ',':
        this.#stopAt(this.tick - 1);
        break;
      case 'up':
        this.#seek(this.tick + Math.ceil(2 * this.speed));
        break;
      case 'down':
        this.#seek(this.tick - Math.ceil(2 * this.speed));
        break;
      case 'n':
        this.#seek(goalScenes.find((tick) => tick > this.tick) ?? ticks);
        break;
      case 'b':
        this.#seek(goalScenes.findLast((tick) => tick < this.tick) ?? 0);
        break;
      case 'home':
      case 'r':
        this.#seek(0);
        break;
      case 'end':
      case 'e':
        this.#stopAt(ticks);
        break;
      case 'd':
        this.#drawingChoice = (this.#drawingChoice + 1) % this.#drawingChoices.length;
        break;
      case '?':
      case 'h':
        this.helping = true;
        break;
    }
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

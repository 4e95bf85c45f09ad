// What the teams logged and drew, and why there may be less of it than they wrote.
import { DRAWINGS_CAPPED, LOG_CAPPED, type Note } from '../../game/notebook.ts';
import type { Playback } from '../../game/playback.ts';
import type { Side } from '../../game/team.ts';
import { figure, NO_NOTES_SAVED } from '../../terminal/wording.ts';

/** More than this in one turn could not be told apart, and would stall the page. */
export const MOST_MARKS = 3000;

interface SideNotes {
  readonly draws: boolean;
  readonly logCappedAt?: number;
  readonly drawingsCappedAt?: number;
}

function survey(notes: readonly Note[], side: Side): SideNotes {
  const own = notes.filter((note) => note.side === side);
  const tickOf = (line: string) => own.find(({ log }) => log.includes(line))?.tick;
  return {
    draws: own.some(({ marks }) => marks.length > 0),
    logCappedAt: tickOf(LOG_CAPPED),
    drawingsCappedAt: tickOf(DRAWINGS_CAPPED),
  };
}

export class Notes {
  /** Set for a replay that was saved without notes, which cannot be told from one whose teams wrote none. */
  readonly whyNone: string | undefined;
  readonly #playback: Playback;
  readonly #sides: Readonly<Record<Side, SideNotes>>;

  constructor(playback: Playback, isReplay: boolean) {
    const { notes } = playback.recording;
    this.whyNone = isReplay && notes.length === 0 ? NO_NOTES_SAVED : undefined;
    this.#playback = playback;
    this.#sides = { west: survey(notes, 'west'), east: survey(notes, 'east') };
  }

  /** What a side has logged since its last turn, in hooks and in its turn at this tick. */
  logAt(side: Side, tick: number): string[] {
    return this.#playback
      .notesBetween(tick - 1, tick + 1)
      .flatMap((note) => (note.side === side ? note.log : []));
  }

  whyNoLog(side: Side, tick: number): string {
    const { logCappedAt = Infinity } = this.#sides[side];
    if (tick > logCappedAt)
      return `The log reached its cap at tick ${figure(logCappedAt)}. No more was kept.`;
    return this.whyNone ?? 'Nothing logged.';
  }

  /** Why the pitch lacks some or all of what a side drew at this tick, if it does. */
  whyNotDrawn(side: Side, tick: number): string | undefined {
    const { draws, drawingsCappedAt = Infinity } = this.#sides[side];
    const { name } = this.#playback.result[side];
    if (!draws) return this.whyNone ?? `${name} drew nothing in this game.`;
    if (tick >= drawingsCappedAt)
      return `The drawings of ${name} reached their cap at tick ${figure(drawingsCappedAt)}. No more were kept.`;
    const { length } = this.#playback.marksAt(side, tick);
    if (length <= MOST_MARKS) return undefined;
    return `${name} drew ${figure(length)} marks in this turn. The first ${figure(MOST_MARKS)} are shown.`;
  }
}

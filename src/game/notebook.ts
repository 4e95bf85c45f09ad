import type { Color, Draw, Side, Square } from './team.ts';
import { printable, printableLines, shorten, showValue } from './text.ts';

export const COLORS: readonly Color[] = ['red', 'orange', 'yellow', 'green', 'blue', 'purple', 'white'];

/** A drawing in its team's own frame. With no colour it takes the team's. */
export type Mark = { readonly color?: Color } & (
  | { readonly kind: 'square'; readonly at: Square }
  | { readonly kind: 'line'; readonly from: Square; readonly to: Square }
  | { readonly kind: 'label'; readonly at: Square; readonly text: string }
  /** `cells` runs x, y, level, x, y, level, …, where the hottest square's level is `HOTTEST`. */
  | { readonly kind: 'heat'; readonly cells: readonly number[] }
);
export const HOTTEST = 100;

/** What a team logged and drew in one call. `tick` is the number of ticks played before it. */
export interface Note {
  readonly side: Side;
  readonly tick: number;
  readonly log: readonly string[];
  readonly marks: readonly Mark[];
}
export type Page = Pick<Note, 'log' | 'marks'>;

// What one team may leave in one game.
export const MAX_LINE_LENGTH = 1000;
const MAX_LABEL_LENGTH = 40;
const MAX_LOG_CHARACTERS = 1_000_000;
const MAX_DRAWN_SQUARES = 2_000_000;
export const LOG_CAPPED = '[the log is capped: no more of it is kept for this game]';
export const DRAWINGS_CAPPED = '[drawings are capped: no more are kept for this game]';
/** A mark takes about as much memory as this many squares of a heat map. */
const SQUARES_PER_MARK = 8;
export const FARTHEST_COORDINATE = 999;
/** Without it a level of 14 would become 15 when a heat map is copied, since 0.14 * 100 is a shade over 14. */
const ROUNDING_ERROR = 1e-9;

function wholeSquare(square: Square): Square | undefined {
  const x = Math.round(square.x) + 0;
  const y = Math.round(square.y) + 0;
  return Math.max(Math.abs(x), Math.abs(y)) <= FARTHEST_COORDINATE ? { x, y } : undefined;
}

function heatCells(squares: Parameters<Draw['heat']>[0]): number[] {
  const totals = new Map<number, Square & { weight: number }>();
  let heaviest = 0;
  for (const square of squares) {
    const at = wholeSquare(square);
    if (!at || !Number.isFinite(square.weight) || square.weight <= 0) continue;
    const key = at.y * (2 * FARTHEST_COORDINATE + 1) + at.x;
    const total = totals.get(key) ?? { x: at.x, y: at.y, weight: 0 };
    total.weight = Math.min(total.weight + square.weight, Number.MAX_VALUE);
    totals.set(key, total);
    heaviest = Math.max(heaviest, total.weight);
  }
  const cells: number[] = [];
  for (const { x, y, weight } of totals.values())
    cells.push(x, y, Math.ceil((weight / heaviest) * HOTTEST - ROUNDING_ERROR) || 1);
  return cells;
}

/**
 * One team's log and drawings for one game, capped. A mark that makes no sense is left out and never
 * throws, so that a game goes the same way whether or not it is recorded.
 */
export class Notebook {
  #log: string[] = [];
  #marks: Mark[] = [];
  #charactersLeft = MAX_LOG_CHARACTERS;
  #squaresLeft = MAX_DRAWN_SQUARES;

  readonly log = (...values: unknown[]): void => {
    if (this.#charactersLeft <= 0) return;
    const line = printableLines(shorten(values.map(showValue).join(' '), MAX_LINE_LENGTH));
    this.#log.push(line);
    this.#charactersLeft -= line.length + 1;
    if (this.#charactersLeft <= 0) this.#log.push(LOG_CAPPED);
  };

  readonly draw: Draw = {
    active: true,
    square: (square, color) =>
      this.#add(color, () => {
        const at = wholeSquare(square);
        return at && { kind: 'square', at };
      }),
    line: (start, end, color) =>
      this.#add(color, () => {
        const from = wholeSquare(start);
        const to = wholeSquare(end);
        return from && to && { kind: 'line', from, to };
      }),
    label: (square, text, color) =>
      this.#add(color, () => {
        const at = wholeSquare(square);
        return at && { kind: 'label', at, text: printable(shorten(showValue(text), MAX_LABEL_LENGTH)) };
      }),
    heat: (squares, color) => this.#add(color, () => ({ kind: 'heat', cells: heatCells(squares) })),
  };

  /** Whether no more of the log will be kept. */
  get capped(): boolean {
    return this.#charactersLeft <= 0;
  }

  /** Draws a mark that came from another process or realm, and so may be anything. */
  copy(reported: unknown): void {
    const mark = reported as Mark | undefined;
    if (mark?.kind === 'square') this.draw.square(mark.at, mark.color);
    if (mark?.kind === 'line') this.draw.line(mark.from, mark.to, mark.color);
    if (mark?.kind === 'label') this.draw.label(mark.at, mark.text, mark.color);
    if (mark?.kind === 'heat' && Array.isArray(mark.cells)) {
      const { cells } = mark;
      const squares = Array.from({ length: cells.length / 3 }, (_, index) => ({
        x: cells[index * 3],
        y: cells[index * 3 + 1],
        weight: cells[index * 3 + 2],
      }));
      this.draw.heat(squares, mark.color);
    }
  }

  copyPage({ log, marks }: Page): void {
    for (const line of log) this.log(line);
    for (const mark of marks) this.copy(mark);
  }

  /** Hands over what was written since the last call, if anything was. */
  turnPage(): Page | undefined {
    if (this.#log.length === 0 && this.#marks.length === 0) return undefined;
    const page = { log: this.#log, marks: this.#marks };
    this.#log = [];
    this.#marks = [];
    return page;
  }

  #add(color: Color | undefined, makeMark: () => Mark | undefined): void {
    if (this.#squaresLeft <= 0) return;
    try {
      const mark = makeMark();
      if (!mark) return;
      this.#marks.push(color && COLORS.includes(color) ? { ...mark, color } : mark);
      this.#squaresLeft -= SQUARES_PER_MARK + (mark.kind === 'heat' ? mark.cells.length / 3 : 0);
    } catch {
      return;
    }
    if (this.#squaresLeft > 0) return;
    this.#log.push(DRAWINGS_CAPPED);
    // A long game would otherwise spend most of its time on drawings that are thrown away.
    Reflect.set(this.draw, 'active', false);
  }
}

const ignore = () => {};

/** Stands in for a notebook when nobody is recording. */
export const NO_NOTES: Pick<Notebook, 'log' | 'draw'> = Object.freeze({
  log: Object.freeze(ignore),
  draw: Object.freeze({ active: false, square: ignore, line: ignore, label: ignore, heat: ignore }),
});

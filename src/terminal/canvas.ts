import type { Field, Square } from '../game/team.ts';
import { BLACK, blend, type Rgb } from './colors.ts';
import type { Screen, Style } from './screen.ts';
import { glyphsOf, widthOf } from './text.ts';

/** Pixels to a square. A pixel is a column wide and half a row high, which is about square. */
export interface Scale {
  readonly across: number;
  readonly down: number;
}

export interface CanvasSize {
  readonly columns: number;
  readonly rows: number;
}

export interface Spot {
  readonly column: number;
  readonly row: number;
}

/** The first pixel of a square along one axis, and the one after its last. Small squares share pixels. */
function span(coordinate: number, scale: number): [number, number] {
  const first = Math.floor(coordinate * scale);
  return [first, first + Math.ceil(scale)];
}

export function sizeOf(field: Field, { across, down }: Scale): CanvasSize {
  return { columns: span(field.width - 1, across)[1], rows: Math.ceil(span(field.height - 1, down)[1] / 2) };
}

/** The pitch as a picture: pixels of colour, shown two to a cell with half blocks, and text over them. */
export class Canvas implements CanvasSize {
  readonly field: Field;
  readonly scale: Scale;
  readonly columns: number;
  readonly rows: number;
  readonly #pixels: (Rgb | undefined)[] = [];
  /** By cell: what stands in for its pixels on a terminal with no colour. */
  readonly #symbols: string[] = [];
  readonly #texts: { spot: Spot; text: string; width: number; style: Style }[] = [];
  readonly #taken = new Set<number>();

  constructor(field: Field, scale: Scale) {
    const { columns, rows } = sizeOf(field, scale);
    this.field = field;
    this.scale = scale;
    this.columns = columns;
    this.rows = rows;
  }

  holds({ x, y }: Square): boolean {
    return x >= 0 && x < this.field.width && y >= 0 && y < this.field.height;
  }

  /** The cell in which a square starts. */
  spotOf({ x, y }: Square): Spot {
    return { column: span(x, this.scale.across)[0], row: span(y, this.scale.down)[0] >> 1 };
  }

  /** Washes a square with a colour. `share` is from 0, for none of it, to 1. */
  paint(square: Square, color: Rgb, share = 1, symbol?: string): void {
    if (!this.holds(square)) return;
    const [left, right] = span(square.x, this.scale.across);
    const [top, bottom] = span(square.y, this.scale.down);
    for (let y = top; y < bottom; y++) {
      for (let x = left; x < right; x++) {
        const under = this.#pixels[y * this.columns + x];
        this.#pixels[y * this.columns + x] = under && share < 1 ? blend(under, color, share) : color;
        if (symbol) this.#symbols[(y >> 1) * this.columns + x] = symbol;
      }
    }
  }

  /** Keeps later text off a cell. */
  reserve({ column, row }: Spot): void {
    if (column >= 0 && column < this.columns) this.#taken.add(row * this.columns + column);
  }

  /** Writes text at the first of these spots that has room for it, and returns that spot. */
  write(spots: readonly Spot[], line: string, style: Style): Spot | undefined {
    const spot = spots.find((candidate) => this.#hasRoom(candidate, widthOf(line)));
    if (!spot) return undefined;
    let { column } = spot;
    for (const { text, width } of glyphsOf(line)) {
      this.#texts.push({ spot: { column, row: spot.row }, text, width, style });
      for (let left = width; left > 0; left--) this.reserve({ column: column++, row: spot.row });
    }
    return spot;
  }

  showOn(screen: Screen, corner: Spot): void {
    for (let row = 0; row < this.rows; row++) {
      for (let column = 0; column < this.columns; column++) {
        const [text, style] = this.#backdrop({ column, row }, screen.inColor);
        screen.put(corner.column + column, corner.row + row, text, style);
      }
    }
    for (const { spot, text, width, style } of this.#texts) {
      // Darkened, so that text can be read on a sideline or a heat map too.
      const paper = style.paper ?? blend(this.#halves(spot)[0] ?? BLACK, BLACK, 0.3);
      screen.put(corner.column + spot.column, corner.row + spot.row, text, { ...style, paper }, width);
    }
  }

  #halves({ column, row }: Spot): (Rgb | undefined)[] {
    return [0, 1].map((half) => this.#pixels[(2 * row + half) * this.columns + column]);
  }

  #backdrop(spot: Spot, inColor: boolean): [string, Style] {
    if (!inColor) return [this.#symbols[spot.row * this.columns + spot.column] ?? ' ', { faint: true }];
    const [upper, lower] = this.#halves(spot);
    const plain = upper?.every((value, channel) => value === lower?.[channel]);
    return plain ? [' ', { paper: upper }] : ['▀', { ink: upper, paper: lower }];
  }

  #hasRoom({ column, row }: Spot, width: number): boolean {
    if (row < 0 || row >= this.rows || column < 0 || column + width > this.columns) return false;
    for (let next = column; next < column + width; next++) {
      if (this.#taken.has(row * this.columns + next)) return false;
    }
    return true;
  }
}

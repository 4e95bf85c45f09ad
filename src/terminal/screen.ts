import { type ColorDepth, colorCode, type Rgb } from './colors.ts';
import { glyphsOf } from './text.ts';

/** The terminal that a frame is drawn for. */
export interface Display {
  readonly columns: number;
  readonly rows: number;
  readonly colorDepth: ColorDepth;
}

/** Without `ink` or `paper` the terminal's own colours show. */
export interface Style {
  readonly ink?: Rgb;
  readonly paper?: Rgb;
  readonly bold?: boolean;
  readonly faint?: boolean;
  readonly reverse?: boolean;
}

interface ScreenCell {
  /** Empty in the second column of a wide character. */
  readonly text: string;
  readonly style: Style;
}

const BLANK: ScreenCell = { text: ' ', style: {} };

/** A grid of styled characters. Whatever is written off it is dropped. */
export class Screen implements Display {
  readonly columns: number;
  readonly rows: number;
  readonly colorDepth: ColorDepth;
  readonly cells: ScreenCell[][];

  constructor({ columns, rows, colorDepth }: Display) {
    this.columns = columns;
    this.rows = rows;
    this.colorDepth = colorDepth;
    this.cells = Array.from({ length: rows }, () => Array<ScreenCell>(columns).fill(BLANK));
  }

  get inColor(): boolean {
    return this.colorDepth > 1;
  }

  /** Returns the column after the text. */
  write(column: number, row: number, line: string, style: Style = {}): number {
    let next = column;
    for (const { text, width } of glyphsOf(line)) {
      this.put(next, row, text, style, width);
      next += width;
    }
    return next;
  }

  put(column: number, row: number, text: string, style: Style, width = 1): void {
    const cells = this.cells[row];
    if (!cells || column < 0 || column + width > this.columns) return;
    // Half of a wide character cannot be shown, so its other half goes too.
    if (cells[column].text === '') cells[column - 1] = { ...cells[column - 1], text: ' ' };
    const after = cells[column + width];
    if (after?.text === '') cells[column + width] = { ...after, text: ' ' };
    cells[column] = { text, style };
    if (width > 1) cells[column + 1] = { text: '', style };
  }

  /** One string for each row, as wide as the screen, so that it covers what was there before. */
  lines(): string[] {
    return this.cells.map((cells) => {
      let line = '';
      let current = '';
      for (const { text, style } of cells) {
        const codes = this.#codesOf(style);
        if (codes !== current) line += `\x1b[0${codes}m`;
        current = codes;
        line += text;
      }
      return current === '' ? line : `${line}\x1b[0m`;
    });
  }

  #codesOf({ ink, paper, bold, faint, reverse }: Style): string {
    let codes = `${bold ? ';1' : ''}${faint ? ';2' : ''}${reverse ? ';7' : ''}`;
    if (ink && this.inColor) codes += `;${colorCode(ink, 'ink', this.colorDepth)}`;
    if (paper && this.inColor) codes += `;${colorCode(paper, 'paper', this.colorDepth)}`;
    return codes;
  }
}

/** What to send to turn one frame into the next. It never clears the screen, and so never flickers. */
export function repaint(before: readonly string[], after: readonly string[]): string {
  return after.map((line, row) => (line === before[row] ? '' : `\x1b[${row + 1};1H${line}`)).join('');
}

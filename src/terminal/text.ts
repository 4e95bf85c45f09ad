// Text measured in a terminal's columns, where a character may take two, or none.
import stringWidth from 'string-width';

export interface Glyph {
  readonly text: string;
  readonly width: number;
}

const segmenter = new Intl.Segmenter();
/** ASCII and the view's own symbols, which are drawn in every frame and need no measuring. */
const ONE_COLUMN_EACH = /^[ -~·–…←→─-▟]*$/;

/** The characters of a line as a reader sees them, less those that take no room. */
export function glyphsOf(line: string): Glyph[] {
  if (ONE_COLUMN_EACH.test(line)) return Array.from(line, (text) => ({ text, width: 1 }));
  return Array.from(segmenter.segment(line), ({ segment }) => ({
    text: segment,
    width: stringWidth(segment),
  })).filter(({ width }) => width > 0);
}

export function widthOf(line: string): number {
  return glyphsOf(line).reduce((total, { width }) => total + width, 0);
}

/** A line cut to so many columns, with an ellipsis if any of it was lost. */
export function fit(line: string, columns: number): string {
  if (widthOf(line) <= columns) return line;
  let kept = '';
  let room = columns - 1;
  for (const { text, width } of glyphsOf(line)) {
    room -= width;
    if (room < 0) break;
    kept += text;
  }
  return columns > 0 ? `${kept}…` : '';
}

/** Breaks text at spaces into lines of at most so many columns. A longer word keeps a line to itself. */
export function wrap(text: string, columns: number): string[] {
  return text.split('\n').flatMap((paragraph) => {
    const [first, ...words] = paragraph.split(' ');
    const lines = [first];
    for (const word of words) {
      const longer = `${lines.at(-1)} ${word}`;
      if (widthOf(longer) <= columns) lines[lines.length - 1] = longer;
      else lines.push(word);
    }
    return lines;
  });
}

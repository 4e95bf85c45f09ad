// Teams' own marks on the pitch.

import { inFrameOf } from '../game/field.ts';
import { HOTTEST, type Mark } from '../game/notebook.ts';
import type { Side, Square } from '../game/team.ts';
import type { Canvas } from './canvas.ts';
import { blend, MARK_COLORS, type Rgb, SIDE_COLORS, WHITE } from './colors.ts';
import { fit, widthOf } from './text.ts';

const SHADES = '░▒▓';

const colorOf = ({ color }: Mark, side: Side): Rgb => (color ? MARK_COLORS[color] : SIDE_COLORS[side]);

function squaresBetween(from: Square, to: Square): Square[] {
  const steps = Math.max(Math.abs(to.x - from.x), Math.abs(to.y - from.y), 1);
  return Array.from({ length: steps + 1 }, (_, step) => ({
    x: Math.round(from.x + ((to.x - from.x) * step) / steps),
    y: Math.round(from.y + ((to.y - from.y) * step) / steps),
  }));
}

/** All but the labels. These go under the players. The marks are in the side's own frame. */
export function paintMarks(canvas: Canvas, side: Side, marks: readonly Mark[]): void {
  for (const mark of marks) {
    const paint = (square: Square, share: number, symbol: string) =>
      canvas.paint(inFrameOf(side, canvas.field, square), colorOf(mark, side), share, symbol);
    if (mark.kind === 'square') paint(mark.at, 0.8, '+');
    if (mark.kind === 'line')
      for (const square of squaresBetween(mark.from, mark.to)) paint(square, 0.3, '.');
    if (mark.kind !== 'heat') continue;
    for (let index = 0; index < mark.cells.length; index += 3) {
      const heat = mark.cells[index + 2] / HOTTEST;
      const shade = SHADES[Math.ceil(heat * SHADES.length) - 1];
      paint({ x: mark.cells[index], y: mark.cells[index + 1] }, 0.25 + 0.6 * heat, shade);
    }
  }
}

/** A label is centred on its square, or a row or two off it, so that it hides nobody. */
export function writeLabels(canvas: Canvas, side: Side, marks: readonly Mark[]): void {
  for (const mark of marks) {
    if (mark.kind !== 'label' || !canvas.holds(mark.at)) continue;
    const text = fit(mark.text, canvas.columns);
    const width = widthOf(text);
    const spot = canvas.spotOf(inFrameOf(side, canvas.field, mark.at));
    const column = Math.min(Math.max(spot.column - (width >> 1), 0), canvas.columns - width);
    const spots = [0, -1, 1, -2, 2].map((offset) => ({ column, row: spot.row + offset }));
    const written = canvas.write(spots, text, { ink: blend(colorOf(mark, side), WHITE, 0.45) });
    // A gap at each end keeps two labels from reading as one word.
    if (written)
      for (const end of [column - 1, column + width]) canvas.reserve({ column: end, row: written.row });
  }
}

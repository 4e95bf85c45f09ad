// Teams' own marks on the pitch.
import { HOTTEST, type Mark } from '../game/notebook.ts';
import type { Square } from '../game/team.ts';
import type { Canvas } from './canvas.ts';
import { blend, MARK_COLORS, type Rgb, SIDE_COLORS, WHITE } from './colors.ts';
import type { Drawing } from './scene.ts';
import { fit, widthOf } from './text.ts';

const SHADES = '░▒▓';

const colorOf = ({ color }: Mark, { side }: Drawing): Rgb => (color ? MARK_COLORS[color] : SIDE_COLORS[side]);

function squaresBetween(from: Square, to: Square): Square[] {
  const steps = Math.max(Math.abs(to.x - from.x), Math.abs(to.y - from.y), 1);
  return Array.from({ length: steps + 1 }, (_, step) => ({
    x: Math.round(from.x + ((to.x - from.x) * step) / steps),
    y: Math.round(from.y + ((to.y - from.y) * step) / steps),
  }));
}

function paintHeat(canvas: Canvas, cells: readonly number[], color: Rgb, { place }: Drawing): void {
  for (let index = 0; index < cells.length; index += 3) {
    const heat = cells[index + 2] / HOTTEST;
    const shade = SHADES[Math.ceil(heat * SHADES.length) - 1];
    canvas.paint(place({ x: cells[index], y: cells[index + 1] }), color, 0.25 + 0.6 * heat, shade);
  }
}

/** All but the labels. These go under the players. */
export function paintMarks(canvas: Canvas, drawing: Drawing): void {
  for (const mark of drawing.marks) {
    const color = colorOf(mark, drawing);
    if (mark.kind === 'heat') paintHeat(canvas, mark.cells, color, drawing);
    if (mark.kind === 'square') canvas.paint(drawing.place(mark.at), color, 0.8, '+');
    if (mark.kind === 'line') {
      for (const square of squaresBetween(mark.from, mark.to))
        canvas.paint(drawing.place(square), color, 0.3, '.');
    }
  }
}

/** A label is centred on its square, or a row or two off it, so that it hides nobody. */
export function writeLabels(canvas: Canvas, drawing: Drawing): void {
  for (const mark of drawing.marks) {
    if (mark.kind !== 'label' || !canvas.holds(mark.at)) continue;
    const text = fit(mark.text, canvas.columns);
    const width = widthOf(text);
    const spot = canvas.spotOf(drawing.place(mark.at));
    const column = Math.min(Math.max(spot.column - (width >> 1), 0), canvas.columns - width);
    const spots = [0, -1, 1, -2, 2].map((offset) => ({ column, row: spot.row + offset }));
    const written = canvas.write(spots, text, { ink: blend(colorOf(mark, drawing), WHITE, 0.45) });
    // A gap at each end keeps two labels from reading as one word.
    if (written)
      for (const end of [column - 1, column + width]) canvas.reserve({ column: end, row: written.row });
  }
}

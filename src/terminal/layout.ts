import type { Field } from '../game/team.ts';
import { type CanvasSize, type Scale, type Spot, sizeOf } from './canvas.ts';

/** The scoreboard above the pitch, and the timeline, the caption and the keys below it. */
export const FIXED_ROWS = 4;
const MOST_LOG_ROWS = 8;
/** Below this, players run into one another and there is nothing to follow. */
const SMALLEST_SCALE = 0.4;

/** Largest first. */
const WHOLE_SCALES: readonly Scale[] = [
  { across: 2, down: 2 },
  { across: 1, down: 2 },
  { across: 1, down: 1 },
];

export interface ScreenLayout extends CanvasSize {
  readonly scale: Scale;
  /** The pitch's top left cell. */
  readonly corner: Spot;
  readonly logRows: number;
}

/** The largest pitch that fits, in the middle of the screen. Undefined if the screen is too small for any. */
export function layOut(field: Field, screen: CanvasSize, hasLog: boolean): ScreenLayout | undefined {
  const room = screen.rows - FIXED_ROWS;
  const shrunk = Math.min(screen.columns / field.width, (2 * room) / field.height);
  if (shrunk < SMALLEST_SCALE) return undefined;
  const scale = WHOLE_SCALES.find((candidate) => {
    const { columns, rows } = sizeOf(field, candidate);
    return columns <= screen.columns && rows <= room;
  }) ?? { across: shrunk, down: shrunk };

  const { columns, rows } = sizeOf(field, scale);
  const logRows = hasLog ? Math.min(room - rows, MOST_LOG_ROWS) : 0;
  const corner = { column: (screen.columns - columns) >> 1, row: 1 + ((room - rows - logRows) >> 1) };
  return { scale, columns, rows, corner, logRows };
}

// What the rules of the day mean for our play.
import type { Setup, Square, View } from 'gridsoccer';

export interface Ground {
  readonly width: number;
  readonly height: number;
  /** How far from the edge of the field players must keep: 0 or 1. */
  readonly margin: number;
  /** The squares that a free kick covers, and how many of them in the tick of the kick. */
  readonly kickLength: number;
  readonly firstHop: number;
  readonly kickerFollows: boolean;
}

export function groundOf({ rules, field, kickerFollows }: Setup): Ground {
  const classic = rules === 'classic';
  return {
    width: field.width,
    height: field.height,
    margin: classic ? 1 : 0,
    kickLength: field.kickDistance + (classic ? 1 : 0),
    firstHop: classic ? 2 : 1,
    kickerFollows: classic || kickerFollows,
  };
}

export function canStand({ width, height, margin }: Ground, x: number, y: number): boolean {
  return x >= margin && x < width - margin && y >= margin && y < height - margin;
}

export interface KickOff {
  readonly ballColumn: number;
  /** Players 1 to 4. */
  readonly ours: readonly Square[];
  readonly theirs: readonly Square[];
}

const KICK_OFF_ROWS = { tcl: [4, 12, 20, 28], classic: [2, 8, 14, 20] };
const KICK_OFF_GAP = 8;

/** Where everybody starts, worked out from the first view of a point. */
export function kickOffSeenFrom(view: View, { rules }: Setup): KickOff {
  const rows = KICK_OFF_ROWS[rules];
  // Under classic both sides are numbered from the real north, which is the west team's south.
  const ourRows = rows[view.player - 1] === view.y ? rows : rows.toReversed();
  const theirRows = rules === 'classic' ? ourRows : rows.toReversed();
  return {
    ballColumn: view.x - KICK_OFF_GAP,
    ours: ourRows.map((y) => ({ x: view.x, y })),
    theirs: theirRows.map((y) => ({ x: view.x - 2 * KICK_OFF_GAP, y })),
  };
}

import type { Pitch } from './pitch.ts';
import type { Field, Square } from './team.ts';

export const enum PointTicks {
  /** The ball teleports at each multiple of this. */
  Teleport = 3000,
  /** A point that reaches this ends the game. */
  Stalemate = 30_000,
}

/** All that sets one rule set apart from the other. */
export interface RuleSet {
  readonly field: Field;
  readonly emptyGrid: Uint8Array;
  /** Where the eight players kick off, on the real field. */
  readonly kickOff: readonly Square[];
  /** At a kick-off or a teleport the ball goes to this column, on a row from 1 to `lastRow`. */
  readonly centre: { readonly x: number; readonly lastRow: number };
  /** Whether players sense distances and opponents. */
  readonly rangeFinding: boolean;
  /** Whether east always leads the cycle and starts the game. If not, the seed decides. */
  readonly fixedOrder: boolean;
  readonly teleportEndsFlight: boolean;
  /** Plays an action, given in real directions, and moves the ball. Returns the bits of a step report. */
  tick(pitch: Pitch, action: number, kickerFollows: boolean): number;
}

import type { Example } from '../../analysis/tally.ts';
import type { PausePoint } from './playhead.ts';

/** A finding's player is on turn at its tick, and its words are in the team's own frame. */
export const viewOfFinding = ({ side, tick }: Example): { at: PausePoint; turned: boolean } => ({
  at: { tick, inspect: true },
  turned: side === 'west',
});

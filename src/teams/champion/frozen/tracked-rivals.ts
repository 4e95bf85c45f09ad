// The rivals as the kit's player tracker follows them, when the rules give directions and distances.
import type { PlayerNumber, Setup } from 'gridsoccer';
import { playerTracker } from 'gridsoccer/kit';
import * as grid from './grid.ts';
import type { Rivals } from './rivals.ts';

// The optimiser folds a module's own constants, and not those that it imports.
const { xOf, yOf } = grid;

export function trackRivals(setup: Setup): Rivals {
  const tracker = playerTracker(setup);
  /** Until its first view of a point, the tracker has the rivals where the last point left them. */
  let isKickOff = true;
  return {
    spots: tracker.opponents,
    lineUp() {
      isKickOff = true;
    },
    watch(view, _senses, ball) {
      tracker.update(view, ball);
      isKickOff = false;
    },
    blockChance: (cell) => tracker.opponentChance({ x: xOf(cell), y: yOf(cell) }),
    touchChance: (rival, cell) =>
      isKickOff ? 0 : tracker.opponentChance({ x: xOf(cell), y: yOf(cell) }, (rival + 1) as PlayerNumber),
  };
}

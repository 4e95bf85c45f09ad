// From a team's views and its own actions to a believed position, and from that to the network's inputs.
// The training environments use this too, so that a network is trained on just what it will see.
import type { Action, Setup, View } from 'gridsoccer';
import { DIRECTIONS } from 'gridsoccer/kit';
import type { Position } from './features.ts';
import * as features from './features.ts';
import * as grid from './frozen/grid.ts';
import { VALUE_SCALE } from './frozen/network.ts';
import { readSenses, type Senses } from './frozen/senses.ts';
import { classicTracker } from './tracking/classic.ts';
import { tclTracker } from './tracking/tcl.ts';
import type { Tracker } from './tracking/tracker.ts';

// The optimiser folds a module's own constants, and not those that it imports.
const { cellAt, xOf, yOf } = grid;
const { featuresUnder, inputs, mirrored } = features;

const UNIT = 1 / VALUE_SCALE;

export { INPUTS } from './features.ts';
export const ACTIONS: readonly Action[] = [...DIRECTIONS, 'KICK', 'STAY'];

/** Actions are indexes into `ACTIONS`. */
export interface Observer {
  readonly tracker: Tracker;
  /** Starts a turn, and writes the features' `inputs`. */
  look(view: View): Position;
  /** Copies the latest inputs, as numbers from -1 to 1. */
  write(into: Float32Array, at: number): void;
  /** Whether the latest inputs describe the field mirrored from north to south. */
  isMirrored(): boolean;
  /** Turns an action to or from the field that they describe. */
  turned(action: number): number;
  /** Ends the turn with an action on the real field. */
  note(action: number): void;
}

export function createObserver(setup: Setup): Observer {
  const tracker = setup.rules === 'tcl' ? tclTracker(setup) : classicTracker(setup);
  const describe = featuresUnder(setup);
  const spread = { x: 0, y: 0 };
  let senses: Senses;
  let isMirrored = false;
  let ballCell = 0;
  let stillSince = 0;

  function addToSpread(cell: number, chance: number): void {
    spread.x += chance * Math.abs(xOf(cell) - xOf(ballCell));
    spread.y += chance * Math.abs(yOf(cell) - yOf(ballCell));
  }

  return {
    tracker,
    look(view) {
      senses = readSenses(view);
      const { me, around, tick } = senses;
      const { squad, rivals, ball, certainty } = tracker.look(view, senses);
      if (cellAt(ball.x, ball.y) !== ballCell || tick < stillSince) stillSince = tick;
      ballCell = cellAt(ball.x, ball.y);
      spread.x = spread.y = 0;
      tracker.forEachBall(addToSpread);
      const position = { me, squad, rivals, ball, around, certainty, spread, stillFor: tick - stillSince };
      isMirrored = describe(position);
      return position;
    },
    write(into, at) {
      for (let index = 0; index < inputs.length; index++) into[at + index] = inputs[index] * UNIT;
    },
    isMirrored: () => isMirrored,
    turned: (action) => (isMirrored ? mirrored(action) : action),
    note: (action) => tracker.note(action, senses),
  };
}

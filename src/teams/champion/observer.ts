// From a team's views and its own actions to a believed position, and from that to the network's inputs.
// The training environments use this too, so that a network is trained on just what it will see.
import type { Action, Setup, View } from 'gridsoccer';
import { DIRECTIONS } from 'gridsoccer/kit';
import type { Position } from './features.ts';
import * as features from './features.ts';
import { type Beliefs, createBeliefs, KICK, PUSH, STAY } from './frozen/beliefs.ts';
import * as grid from './frozen/grid.ts';
import { VALUE_SCALE } from './frozen/network.ts';
import type { Senses } from './frozen/senses.ts';
import { TUNED } from './frozen/tuned.ts';

// The optimiser folds a module's own constants, and not those that it imports.
const { cellAt, xOf, yOf } = grid;
const { featuresUnder, inputs, mirrored } = features;

const UNIT = 1 / VALUE_SCALE;

export { INPUTS } from './features.ts';
export const ACTIONS: readonly Action[] = [...DIRECTIONS, 'KICK', 'STAY'];

/** Actions are indexes into `ACTIONS`. */
export interface Observer {
  readonly beliefs: Beliefs;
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
  const beliefs = createBeliefs(setup, TUNED[setup.rules]);
  const { squad, rivals, tracker } = beliefs;
  const ball = tracker.likeliest;
  const describe = featuresUnder(setup);
  const spread = { x: 0, y: 0 };
  let senses: Senses;
  let isMirrored = false;
  let lastCell = 0;
  let stillSince = 0;

  function measureSpread(): void {
    const { cells, weights, count } = tracker.hypotheses();
    let across = 0;
    let along = 0;
    for (let index = 0; index < count; index++) {
      across += weights[index] * Math.abs(xOf(cells[index]) - ball.x);
      along += weights[index] * Math.abs(yOf(cells[index]) - ball.y);
    }
    spread.x = across;
    spread.y = along;
  }

  return {
    beliefs,
    look(view) {
      senses = beliefs.look(view);
      const { me, around, tick } = senses;
      if (cellAt(ball.x, ball.y) !== lastCell || tick < stillSince) stillSince = tick;
      lastCell = cellAt(ball.x, ball.y);
      measureSpread();
      const certainty = tracker.certainty();
      const position = {
        me,
        squad,
        rivals: rivals.spots,
        ball,
        around,
        certainty,
        spread,
        stillFor: tick - stillSince,
      };
      isMirrored = describe(position);
      return position;
    },
    write(into, at) {
      for (let index = 0; index < inputs.length; index++) into[at + index] = inputs[index] * UNIT;
    },
    isMirrored: () => isMirrored,
    turned: (action) => (isMirrored ? mirrored(action) : action),
    note(action) {
      const isKick = ACTIONS[action] === 'KICK' && senses.ballDistance === 1;
      if (!isKick && senses.around[action] !== 'ball') {
        beliefs.make(senses.around[action] === 'empty' ? action : STAY, senses);
        return;
      }
      // A push that is blocked does no more than a kick that is.
      const blocked = beliefs.isBallBlocked(senses, 0.5);
      beliefs.make(isKick || blocked ? KICK : PUSH, senses, blocked);
    },
  };
}

// Tracking under `classic`, as the Masters do it: hypotheses of the ball, and a guess at each rival.
import type { Setup } from 'gridsoccer';
import * as moves from '../frozen/beliefs.ts';
import { TUNED } from '../frozen/tuned.ts';
import { KICK, type Tracker } from './tracker.ts';

export function classicTracker(setup: Setup): Tracker {
  const beliefs = moves.createBeliefs(setup, TUNED.classic);
  const { squad, rivals, tracker } = beliefs;
  const estimate = { squad, rivals: rivals.spots, ball: tracker.likeliest, certainty: 0 };
  return {
    look(view) {
      beliefs.look(view);
      estimate.certainty = tracker.certainty();
      return estimate;
    },
    forEachBall(visit) {
      const { cells, weights, count } = tracker.hypotheses();
      for (let index = 0; index < count; index++) visit(cells[index], weights[index]);
    },
    note(action, senses) {
      const isKick = action === KICK && senses.ballDistance === 1;
      if (!isKick && senses.around[action] !== 'ball') {
        beliefs.make(senses.around[action] === 'empty' ? action : moves.STAY, senses);
        return;
      }
      // A push that is blocked does no more than a kick that is.
      const blocked = beliefs.isBallBlocked(senses, 0.5);
      beliefs.make(isKick || blocked ? moves.KICK : moves.PUSH, senses, blocked);
    },
  };
}

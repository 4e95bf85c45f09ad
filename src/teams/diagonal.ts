// A sample strategy of Tucker Balch's ASCII Soccer.
import type { Direction, Team } from 'gridsoccer';
import { adjacentBall } from 'gridsoccer/kit';
import { barge } from './brutes.ts';

/** The step for each place where the adjacent ball can be. */
type Circling = Record<Direction, Direction>;

const TO_PUSH_SW: Circling = { SW: 'SW', N: 'E', SE: 'E', S: 'E', NE: 'N', E: 'N', W: 'N', NW: 'N' };
const TO_PUSH_NW: Circling = { NW: 'NW', N: 'E', NE: 'E', S: 'E', SW: 'E', E: 'S', SE: 'S', W: 'S' };

export default {
  name: 'Diagonal',
  description: 'Two brutes, and two players who each push along one diagonal.',
  create: ({ random }) => ({
    act(view) {
      if (view.player === 1 || view.player === 4) return barge(view, random);
      const ball = adjacentBall(view);
      if (!ball) return view.ballDirection;
      return view.player === 2 ? TO_PUSH_SW[ball] : TO_PUSH_NW[ball];
    },
  }),
} satisfies Team;

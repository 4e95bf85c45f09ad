// A sample strategy of Tucker Balch's ASCII Soccer.
import type { Action, Direction, Team } from 'gridsoccer';
import { look } from 'gridsoccer/kit';

/** Kick an adjacent ball if that sends it west. Otherwise work round to its east side. */
export function kickOrCircle(ball: Direction): Action {
  switch (ball) {
    case 'W':
    case 'NW':
    case 'SW':
      return 'KICK';
    case 'N':
      return 'NE';
    case 'NE':
    case 'SE':
      return 'E';
    case 'E':
    case 'S':
      return 'SE';
  }
}

export default {
  name: 'Kickers',
  description: 'All four chase the ball, get behind it and kick.',
  create: () => ({
    act(view) {
      const bearing = view.ballDirection;
      return look(view, bearing) === 'ball' ? kickOrCircle(bearing) : bearing;
    },
  }),
} satisfies Team;

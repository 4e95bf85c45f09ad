// A sample strategy of Tucker Balch's ASCII Soccer.
import type { Direction, Team, View } from 'gridsoccer';
import { randomDirection } from 'gridsoccer/kit';

/** Get on to the ball's row, east of it, and walk west. */
export function barge(view: View, random: () => number): Direction {
  switch (view.ballDirection) {
    case 'W':
      return 'W';
    case 'NW':
      return 'N';
    case 'SW':
      return 'S';
    case 'N':
    case 'NE':
      return 'NE';
    case 'S':
    case 'SE':
      return 'SE';
    case 'E':
      return randomDirection(random);
  }
}

export default {
  name: 'Brutes',
  description: 'Line up behind the ball and push it. They never kick.',
  create: ({ random }) => ({ act: (view) => barge(view, random) }),
} satisfies Team;

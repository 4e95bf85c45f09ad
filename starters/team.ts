// You always attack west. x grows to the east, and y to the south.
import type { Team } from 'gridsoccer';
import { adjacentBall } from 'gridsoccer/kit';

export default {
  name: 'My Team',

  // Called once a game. What you declare here is the four players' shared memory.
  create({ log }) {
    return {
      // Called for each player in turn. Answer with a direction, 'KICK' or 'STAY'.
      act(view) {
        const ball = adjacentBall(view);

        // The ball is not beside this player: run towards it.
        if (!ball) return view.ballDirection;

        // A kick sends the ball straight away from the kicker, so kick only from its east.
        if (ball === 'W' || ball === 'NW' || ball === 'SW') return 'KICK';

        // Otherwise step round it.
        if (ball === 'N') return 'NE';
        if (ball === 'S' || ball === 'E') return 'SE';
        return 'E';
      },

      pointLost() {
        log('We lost a point. Who was behind the ball?');
      },
    };
  },
} satisfies Team;

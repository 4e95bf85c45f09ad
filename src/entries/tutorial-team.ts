// The team that the tutorials build. A whole class may start from it, so to play like it is no evidence.
import type { Team } from '../game/team.ts';
import { adjacentBall, ballTracker, distance, dx, walkTo } from '../kit/index.ts';

export const tutorialTeam = (gap: number): Team => ({
  name: 'Tutorial',
  create(setup) {
    const tracker = ballTracker(setup);
    const posts = [
      [gap, -gap],
      [gap, 0],
      [2 * gap, 0],
      [gap, gap],
    ];
    const distances = [0, 0, 0, 0];
    return {
      act(view) {
        const ball = tracker.locate(view);
        const me = view.player - 1;
        distances[me] = distance(view, ball);
        const beside = adjacentBall(view);
        if (beside && dx(beside) < 0) return 'KICK';
        const [behind, aside] = distances[me] === Math.min(...distances) ? [1, 0] : posts[me];
        return walkTo(view, { x: Math.min(ball.x + behind, setup.field.width - 2), y: ball.y + aside });
      },
    };
  },
});

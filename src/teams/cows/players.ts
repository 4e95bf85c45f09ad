import type { Action, Players, Setup } from 'gridsoccer';
import { adjacentBall, type BallTracker, dx, dy, isFree, walkTo } from 'gridsoccer/kit';
import type { Choices } from './choices.ts';
import { postings, roleOf } from './roles.ts';
import { playAdjacentBall } from './rule-list.ts';

export type Vision = Pick<BallTracker, 'locate' | 'draw'>;

/** The x of a player who has not yet reported in this point: farther from the ball than any who has. */
const UNHEARD = 999;

export function cowPlayers({ field, draw }: Setup, choices: Choices, vision: Vision): Players {
  // The game tells nobody where the teammates are, so each notes its own square.
  const herd = Array.from({ length: 4 }, () => ({ x: UNHEARD, y: 0 }));
  const situation = { field, choices, herd };
  const postOf = postings(field, choices);

  return {
    pointStart() {
      for (const cow of herd) cow.x = UNHEARD;
    },
    act(view) {
      const index = view.player - 1;
      const me = herd[index];
      me.x = view.x;
      me.y = view.y;

      const ball = vision.locate(view);
      const beside = adjacentBall(view);
      const action: Action = beside
        ? playAdjacentBall(view, beside, situation)
        : walkTo(view, postOf(herd, index, ball));

      if (action !== 'KICK' && action !== 'STAY' && isFree(view, action)) {
        me.x += dx(action);
        me.y += dy(action);
      }
      if (draw.active) {
        vision.draw();
        herd.forEach((cow, number) => {
          if (cow.x !== UNHEARD) draw.label(cow, roleOf(herd, number, ball));
        });
      }
      return action;
    },
  };
}

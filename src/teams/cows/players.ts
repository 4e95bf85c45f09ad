// A Cow's turn: look for the ball, deal the roles, then play the ball or make for the role's post.
import type { Action, Direction, Players, Setup, Square, View } from 'gridsoccer';
import { adjacentBall, type BallTracker, dx, dy, isFree, walkTo } from 'gridsoccer/kit';
import type { Choices } from './choices.ts';
import { Formation } from './roles.ts';
import { playAdjacentBall } from './rule-list.ts';

export type Vision = Pick<BallTracker, 'locate' | 'draw'>;

/** The x of a player who has not yet reported in this point: farther from the ball than any who has. */
const UNHEARD = -999;

/** The diagonal step towards a square, if it is in another row and another column. */
function diagonalTo({ x, y }: View, post: Square): Direction | undefined {
  if (post.x === x || post.y === y) return undefined;
  if (post.y < y) return post.x < x ? 'NW' : 'NE';
  return post.x < x ? 'SW' : 'SE';
}

export function cowPlayers({ field, draw }: Setup, choices: Choices, vision: Vision): Players {
  // The game tells nobody where the teammates are, so each notes its own square.
  const herd = Array.from({ length: 4 }, () => ({ x: UNHEARD, y: 0 }));
  const formation = new Formation(herd, field, choices);
  const situation = { field, choices, herd };

  function makeFor(view: View, post: Square): Action {
    const diagonal = choices.stride === 'diagonal' ? diagonalTo(view, post) : undefined;
    return diagonal && isFree(view, diagonal) ? diagonal : walkTo(view, post);
  }

  function showThinking(): void {
    vision.draw();
    for (const cow of herd) if (cow.x !== UNHEARD) draw.label(cow, formation.roleOf(cow));
  }

  return {
    pointStart() {
      for (const cow of herd) cow.x = UNHEARD;
    },
    act(view) {
      const me = herd[view.player - 1];
      me.x = view.x;
      me.y = view.y;

      const ball = vision.locate(view);
      formation.dealRoles(ball);
      const beside = adjacentBall(view);
      const action = beside
        ? playAdjacentBall(view, beside, situation)
        : makeFor(view, formation.postOf(me, ball));

      if (action !== 'KICK' && action !== 'STAY' && isFree(view, action)) {
        me.x += dx(action);
        me.y += dy(action);
      }
      if (draw.active) showThinking();
      return action;
    },
  };
}

// A sample strategy of Tucker Balch's ASCII Soccer: kickers that spread into a line.
import type { Direction, Team, View } from 'gridsoccer';
import { adjacentBall, dx, isFree } from 'gridsoccer/kit';
import { kickOrCircle } from './kickers.ts';

/** How many rows the outer players keep from the inner ones. */
const SPREAD = 7;

const besideSideline = ({ terrain }: View) => terrain.N === 'sideline' || terrain.S === 'sideline';

/** Somebody is on the wrong side of the ball: everybody drifts east. */
function fallBack(view: View): Direction {
  const bearing = view.ballDirection;
  if (view.player === 4 && besideSideline(view)) return bearing;
  if (bearing === 'N') return 'NE';
  return bearing === 'S' ? 'SE' : bearing;
}

/** The inner players part, and the outer ones do not close in on them. `rows` is by player number. */
function advance(view: View, rows: readonly number[]): Direction {
  const { player, y, ballDirection: bearing } = view;
  if (player === 2 && bearing === 'W' && isFree(view, 'NW')) return 'NW';
  if (player === 3 && bearing === 'W' && isFree(view, 'SW')) return 'SW';
  if (player === 1 && !besideSideline(view) && y >= rows[2] - SPREAD) {
    if (bearing === 'S' || bearing === 'SE') return 'E';
    if (bearing === 'SW') return 'W';
  }
  if (player === 4 && !besideSideline(view) && y <= rows[3] + SPREAD) {
    if (bearing === 'N' || bearing === 'NE') return 'E';
    if (bearing === 'NW' || bearing === 'SW') return 'W';
  }
  return bearing;
}

export default {
  name: 'Wall',
  description: 'Kickers that spread into a line once all are behind the ball.',
  create() {
    // Each player's latest report, by number. There is no player 0 to wait for.
    const rows = [0, 0, 0, 0, 0];
    const behindBall = [true, false, false, false, false];
    return {
      act(view) {
        rows[view.player] = view.y;
        behindBall[view.player] = dx(view.ballDirection) <= 0;
        const ball = adjacentBall(view);
        if (ball) return kickOrCircle(ball);
        return behindBall.includes(false) ? fallBack(view) : advance(view, rows);
      },
    };
  },
} satisfies Team;

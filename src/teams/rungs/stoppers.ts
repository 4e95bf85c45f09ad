import type { Action, Team } from 'gridsoccer';
import { adjacentBall, distance, walkTo } from 'gridsoccer/kit';
import { chaserOf, hasShot, rankFromNorth, strike, takePost } from './habits.ts';
import { type Scene, tracking } from './scene.ts';

export function play(scene: Scene): Action {
  const { view, me, ball, squad, field } = scene;
  if (hasShot(scene)) return 'KICK';
  const chaser = chaserOf(scene);
  if (me === chaser) return strike(scene);
  const gaps = squad.map((square, player) => (player === chaser ? Infinity : distance(square, ball)));
  const second = gaps.indexOf(Math.min(...gaps));
  if (me === second) {
    const inwards = ball.y < field.height / 2 ? 1 : -1;
    return adjacentBall(view) ? strike(scene) : walkTo(view, { x: ball.x + 1, y: ball.y + inwards });
  }
  return takePost(scene, ball.x + 11, ball.y + (rankFromNorth(scene, chaser, second) === 0 ? -5 : 5));
}

export default {
  name: 'Stoppers',
  description: 'Two stand against the ball to stop every kick, and two sweep up behind them.',
  create: (setup) => tracking(setup, play),
} satisfies Team;

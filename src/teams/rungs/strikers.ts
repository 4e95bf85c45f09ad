import type { Action, Team } from 'gridsoccer';
import { chaserOf, hasShot, openLane, rankFromNorth, strike, takePost } from './habits.ts';
import { type Scene, tracking } from './scene.ts';

/** Their posts, in squares from the ball. */
const STRIKER = { ahead: 8, aside: 7 };
const BACKS = { back: 10, aside: 6 };

export function play(scene: Scene): Action {
  const { me, ball, squad, field } = scene;
  const chaser = chaserOf(scene);
  if (me === chaser) return strike(scene, openLane(scene));
  if (hasShot(scene)) return 'KICK';
  const columns = squad.map(({ x }, player) => (player === chaser ? Infinity : x));
  const forward = columns.indexOf(Math.min(...columns));
  const inwards = ball.y < field.height / 2 ? 1 : -1;
  if (me === forward) return takePost(scene, ball.x - STRIKER.ahead, ball.y + inwards * STRIKER.aside);
  const wing = rankFromNorth(scene, chaser, forward) === 0 ? -1 : 1;
  return takePost(scene, ball.x + BACKS.back, ball.y + wing * BACKS.aside);
}

export default {
  name: 'Strikers',
  description: 'A chaser picks the open lane for a striker who waits upfield, and two backs cover.',
  create: (setup) => tracking(setup, play),
} satisfies Team;

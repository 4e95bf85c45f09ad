import type { Action, Team } from 'gridsoccer';
import { chaserOf, hasShot, openLane, rankFromNorth, strike, takePost } from './habits.ts';
import { type Scene, tracking } from './scene.ts';

export function play(scene: Scene): Action {
  const { me, ball, squad, field } = scene;
  const chaser = chaserOf(scene);
  if (me === chaser) return strike(scene, openLane(scene));
  if (hasShot(scene)) return 'KICK';
  const columns = squad.map(({ x }, player) => (player === chaser ? Infinity : x));
  const forward = columns.indexOf(Math.min(...columns));
  if (me === forward) return takePost(scene, ball.x - 8, ball.y + (ball.y < field.height / 2 ? 3 : -3));
  return takePost(scene, ball.x + 11, ball.y + (rankFromNorth(scene, chaser, forward) === 0 ? -5 : 5));
}

export default {
  name: 'Strikers',
  description: 'A chaser picks the open lane for a striker who waits upfield, and two backs cover.',
  create: (setup) => tracking(setup, play),
} satisfies Team;

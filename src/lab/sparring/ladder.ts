import type { Action, Team } from 'gridsoccer';
import { chaserOf, drill, hasShot, type Scene, strike, takePost } from './drill.ts';

/** How far behind the ball the three who are not chasing stand, from the front. */
const RUNGS = [-9, 11, 21];

function play(scene: Scene): Action {
  const { me, ball, squad, field } = scene;
  if (hasShot(scene)) return 'KICK';
  const chaser = chaserOf(scene);
  if (me === chaser) return strike(scene);
  const rung = squad.filter(
    ({ x }, player) => player !== chaser && x * 4 + player < squad[me].x * 4 + me,
  ).length;
  // Off the ball's row, so as not to stop it short.
  return takePost(scene, ball.x + RUNGS[rung], ball.y + (ball.y < field.height / 2 ? 1 : -1));
}

export default {
  name: 'Ladder',
  description: 'They stand a kick apart along the field, and send the ball straight up from rung to rung.',
  create: (setup) => drill(setup, play),
} satisfies Team;

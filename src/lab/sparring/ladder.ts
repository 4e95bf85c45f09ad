import type { Action, Team } from 'gridsoccer';
import { chaserOf, drill, hasShot, type Scene, strike, takePost } from './drill.ts';

/** Where the three who are not chasing stand, from the front: behind the ball, and towards the middle. */
const RUNGS = [
  { back: -9, aside: 1 },
  { back: 10, aside: 3 },
  { back: 16, aside: -2 },
];

function play(scene: Scene): Action {
  const { me, ball, squad, field } = scene;
  if (hasShot(scene)) return 'KICK';
  const chaser = chaserOf(scene);
  if (me === chaser) return strike(scene);
  const rung = squad.filter(
    ({ x }, player) => player !== chaser && x * 4 + player < squad[me].x * 4 + me,
  ).length;
  const { back, aside } = RUNGS[rung];
  return takePost(scene, ball.x + back, ball.y + (ball.y < field.height / 2 ? aside : -aside));
}

export default {
  name: 'Ladder',
  description: 'They stand in file along the field, and send the ball up from rung to rung.',
  create: (setup) => drill(setup, play),
} satisfies Team;

import type { Action, Team } from 'gridsoccer';
import { chaserOf, drill, hasShot, rankFromNorth, type Scene, strike, takePost } from './drill.ts';

function play(scene: Scene): Action {
  const { me, ball, field } = scene;
  if (hasShot(scene)) return 'KICK';
  const chaser = chaserOf(scene);
  if (me === chaser) return strike(scene);
  const lane = rankFromNorth(scene, chaser) - 1;
  return takePost(scene, ball.x + 11, ball.y + lane * Math.floor(field.height / 4));
}

export default {
  name: 'Markers',
  description: 'One chaser, and three markers where the three kicks of an opponent would land.',
  create: (setup) => drill(setup, play),
} satisfies Team;

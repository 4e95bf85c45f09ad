import type { Action, Team } from 'gridsoccer';
import { chaserOf, drill, hasShot, openLane, rankFromNorth, type Scene, strike, takePost } from './drill.ts';

function play(scene: Scene): Action {
  const { me, ball, field } = scene;
  const chaser = chaserOf(scene);
  if (me === chaser) return strike(scene, openLane(scene));
  if (hasShot(scene)) return 'KICK';
  const band = ((rankFromNorth(scene, chaser) + 0.5) * field.height) / 3;
  return takePost(scene, ball.x + 11, band + (2 * ball.y - field.height) / 3);
}

export default {
  name: 'Zones',
  description: 'Each keeps its own band of rows in a flat line behind the ball, and the nearest steps out.',
  create: (setup) => drill(setup, play),
} satisfies Team;

import type { Action, Team } from 'gridsoccer';
import { chaserOf, drill, hasShot, rankFromNorth, type Scene, strike, takePost } from './drill.ts';

function play(scene: Scene): Action {
  const { me, ball, field } = scene;
  if (hasShot(scene)) return 'KICK';
  const chaser = chaserOf(scene);
  if (me === chaser) return strike(scene);
  const lane = rankFromNorth(scene, chaser) - 1;
  const line = Math.max(ball.x + (lane === 0 ? 14 : 9), field.width - (lane === 0 ? 12 : 20));
  return takePost(scene, line, ball.y + 6 * lane);
}

export default {
  name: 'Bunker',
  description: 'Three never leave their own quarter of the field, and one goes hunting alone.',
  create: (setup) => drill(setup, play),
} satisfies Team;

import type { Action, Team } from 'gridsoccer';
import { chaserOf, drill, hasShot, openLane, rankFromNorth, type Scene, strike, takePost } from './drill.ts';

function play(scene: Scene): Action {
  const { me, ball, squad } = scene;
  const chaser = chaserOf(scene);
  if (me === chaser) return strike(scene, openLane(scene));
  if (hasShot(scene)) return 'KICK';
  const columns = squad.map(({ x }, player) => (player === chaser ? -1 : x));
  const goalie = columns.indexOf(Math.max(...columns));
  if (me === goalie) return takePost(scene, ball.x + 20, ball.y);
  return takePost(scene, ball.x + 10, ball.y + (rankFromNorth(scene, chaser, goalie) === 0 ? -5 : 5));
}

export default {
  name: 'Keepers',
  description: 'A goalie who stays deep, two markers, and a chaser who looks for the open lane.',
  create: (setup) => drill(setup, play),
} satisfies Team;

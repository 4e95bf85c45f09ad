import type { Action, Team } from 'gridsoccer';
import { chaserOf, drill, hasShot, rankFromNorth, type Scene, strike, takePost } from './drill.ts';

const DIAMOND = [
  { back: 6, aside: -5 },
  { back: 12, aside: 0 },
  { back: 6, aside: 5 },
];

function play(scene: Scene): Action {
  if (hasShot(scene)) return 'KICK';
  const chaser = chaserOf(scene);
  if (scene.me === chaser) return strike(scene);
  const { back, aside } = DIAMOND[rankFromNorth(scene, chaser)];
  return takePost(scene, scene.ball.x + back, scene.ball.y + aside);
}

export default {
  name: 'Swarm',
  description: 'All four hunt in a diamond, so that somebody is always first to a loose ball.',
  create: (setup) => drill(setup, play),
} satisfies Team;

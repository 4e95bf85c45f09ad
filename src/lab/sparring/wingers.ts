import type { Action, Team } from 'gridsoccer';
import { distance } from 'gridsoccer/kit';
import {
  chaserOf,
  drill,
  hasShot,
  openLane,
  opponentsOf,
  rankFromNorth,
  type Scene,
  strike,
  takePost,
} from './drill.ts';

function play(scene: Scene): Action {
  const { me, ball, squad, field } = scene;
  const chaser = chaserOf(scene);
  if (me === chaser) return strike(scene, openLane(scene));
  if (hasShot(scene)) return 'KICK';
  // With no opponent in sight, a chaser within five steps is taken to be first.
  const theirGap = Math.min(6, ...opponentsOf(scene).map((opponent) => distance(opponent, ball)));
  const isOurs = distance(squad[chaser], ball) < theirGap;
  const lane = rankFromNorth(scene, chaser) - 1;
  const back = isOurs && lane !== 0 ? -8 : 11;
  return takePost(scene, ball.x + back, ball.y + lane * Math.floor(field.height / 4));
}

export default {
  name: 'Wingers',
  description: 'They mark while the ball is in dispute, and break down both wings once it is theirs.',
  create: (setup) => drill(setup, play),
} satisfies Team;

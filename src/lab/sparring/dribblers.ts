import type { Action, Team } from 'gridsoccer';
import { adjacentBall, distance, step } from 'gridsoccer/kit';
import {
  chaserOf,
  drill,
  hasShot,
  opponentsOf,
  rankFromNorth,
  type Scene,
  strike,
  takePost,
} from './drill.ts';

function play(scene: Scene): Action {
  const { view, me, ball, field } = scene;
  const beside = adjacentBall(view);
  if (beside && hasShot(scene)) {
    // Nobody catches a dribbler from behind, so kick only at goal or past somebody who is in the way.
    const isMet = opponentsOf(scene).some(
      (opponent) => opponent.x < ball.x && distance(opponent, step(ball, beside)) <= 3,
    );
    const fearsAmbush = !view.opponents && scene.random() < 0.6;
    return isMet || fearsAmbush || ball.x <= field.kickDistance ? 'KICK' : beside;
  }
  const chaser = chaserOf(scene);
  if (me === chaser) return strike(scene);
  const lane = rankFromNorth(scene, chaser) - 1;
  return takePost(scene, ball.x + (lane === 0 ? 13 : 10), ball.y + 6 * lane);
}

export default {
  name: 'Dribblers',
  description: 'One walks the ball up the field and kicks only when it is met, with three in support.',
  create: (setup) => drill(setup, play),
} satisfies Team;

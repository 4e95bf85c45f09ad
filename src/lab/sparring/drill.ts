// What the sparring teams have in common, so that each one's file holds only its style.
import type { Action, Players, Setup } from 'gridsoccer';
import { adjacentBall, ballTracker, distance } from 'gridsoccer/kit';
import type { Scene } from '../../teams/rungs/scene.ts';

export * from '../../teams/rungs/habits.ts';
export type { Scene };

/** Makes players of a style, and keeps them informed of the ball and of each other. */
export function drill(setup: Setup, style: (scene: Scene) => Action): Players {
  const { field, random } = setup;
  const tracker = ballTracker(setup);
  const squad = [0, 1, 2, 3].map(() => ({ x: 0, y: 0 }));
  const belief = { x: 0, y: 0 };
  return {
    act(view) {
      const me = view.player - 1;
      squad[me] = { x: view.x, y: view.y };
      // Each guess is drawn at random, so steady it, unless the ball is in sight or has clearly moved.
      const guess = tracker.locate(view);
      const trust = adjacentBall(view) || distance(guess, belief) > 4 ? 1 : 0.5;
      belief.x += trust * (guess.x - belief.x);
      belief.y += trust * (guess.y - belief.y);
      const ball = { x: Math.round(belief.x), y: Math.round(belief.y) };
      return style({ view, me, field, ball, squad, random });
    },
  };
}

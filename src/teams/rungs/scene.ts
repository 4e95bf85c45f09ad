// Gives a style of play the ball and all eight players, as well as they can be tracked.
import type { Action, Field, Players, Setup, Square, View } from 'gridsoccer';
import { DIRECTIONS, look, step } from 'gridsoccer/kit';
import type { Flight } from '../champion/frozen/ball.ts';
import { createBeliefs, KICK, PUSH, STAY } from '../champion/frozen/beliefs.ts';
import { TUNED } from '../champion/frozen/tuned.ts';

/** What the player on turn goes by. Players are counted from 0. */
export interface Scene {
  readonly view: View;
  readonly me: number;
  readonly field: Field;
  /** Where the ball lies, or will stop. */
  readonly ball: Square;
  readonly squad: readonly Square[];
  random(): number;
}

export interface TrackedScene extends Scene {
  /** Where the ball is now, and how it is flying. */
  readonly flight: Flight;
  /** Opponent 0 moves just after our player 0, and so on. */
  readonly opponents: readonly Square[];
}

function landingOf(flight: Flight, { width, height }: Field): Square {
  let square: Square = { x: flight.x, y: flight.y };
  for (let left = flight.left; left > 0; left--) {
    const next = step(square, DIRECTIONS[flight.direction]);
    if (next.y < 1 || next.y > height - 2 || next.x < 0 || next.x >= width) break;
    square = next;
  }
  return square;
}

function moveOf(action: Action, view: View): number {
  if (action === 'STAY') return STAY;
  if (action === 'KICK') return look(view, view.ballDirection) === 'ball' ? KICK : STAY;
  const ahead = look(view, action);
  if (ahead === 'ball') return PUSH;
  return ahead === 'empty' ? DIRECTIONS.indexOf(action) : STAY;
}

export function tracking(setup: Setup, style: (scene: TrackedScene) => Action): Players {
  const { field, random, draw } = setup;
  const beliefs = createBeliefs(setup, TUNED[setup.rules]);
  const { squad } = beliefs;
  const flight = beliefs.tracker.likeliest;
  const opponents = beliefs.rivals.spots;
  return {
    act(view) {
      const senses = beliefs.look(view);
      const ball = landingOf(flight, field);
      draw.square(ball, 'yellow');
      const action = style({ view, me: senses.me, field, ball, squad, random, flight, opponents });
      return beliefs.make(moveOf(action, view), senses);
    },
  };
}

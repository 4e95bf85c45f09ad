// Ways to measure the Cows' vision: its error against the true ball, and a stand-in to play without it.

import { DirectDriver } from '../../game/driver.ts';
import { inFrameOf } from '../../game/field.ts';
import { Match } from '../../game/match.ts';
import { advance } from '../../game/play.ts';
import type { Setup, Side, Team } from '../../game/team.ts';
import { adjacentBall, ballTracker, distance, step } from '../../kit/index.ts';
import { CHOICES } from '../../teams/cows/choices.ts';
import { cowPlayers, type Vision } from '../../teams/cows/players.ts';
import type { Variant } from './series.ts';

/** Takes an unseen ball to be a fixed number of squares along the player's own bearing, and remembers nothing. */
export function bareBearings(squares: number): Vision {
  return {
    locate: (view) => step(view, view.ballDirection, adjacentBall(view) ? 1 : squares),
    draw() {},
  };
}

/** The Cows as they are, but for their vision. */
export function cowsWith(makeVision: (setup: Setup) => Vision): Team {
  return { name: 'Cows', create: (setup) => cowPlayers(setup, CHOICES[setup.rules], makeVision(setup)) };
}

/**
 * Plays the Cows against an opponent. For their tracker, and then for each onlooker, it returns the
 * squares between its answer and the true ball on every turn when the ball was not adjacent.
 */
export function visionErrors(
  opponent: Team,
  side: Side,
  variant: Variant,
  seed: number,
  onlookers: readonly Vision[],
): number[][] {
  const match = new Match({ ...variant, seed }, { west: '', east: '' });
  const { game } = match;
  const errors: number[][] = [[], ...onlookers.map(() => [])];
  const cows = cowsWith((setup) => {
    const tracker = ballTracker(setup);
    return {
      draw() {},
      locate(view) {
        const answers = [tracker, ...onlookers].map((vision) => vision.locate(view));
        const ball = inFrameOf(side, game.field, game.position.ball);
        if (!adjacentBall(view))
          for (const [index, answer] of answers.entries()) errors[index].push(distance(answer, ball));
        return answers[0];
      },
    };
  });
  const driverAt = (at: Side) => new DirectDriver(() => (at === side ? cows : opponent));
  advance(match, { west: driverAt('west'), east: driverAt('east') }, Infinity);
  return errors;
}

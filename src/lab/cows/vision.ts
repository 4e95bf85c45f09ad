// Ways to measure the Cows' vision: its error against the true ball, and a stand-in to play without it.

import { seededRandom, teamSeed } from '../../game/chance.ts';
import { inFrameOf } from '../../game/field.ts';
import { Game } from '../../game/game.ts';
import { NO_NOTES } from '../../game/notebook.ts';
import { otherSide, type Setup, type Side, type Team } from '../../game/team.ts';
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
  const game = new Game({ ...variant, seed });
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
  const driver = (team: Team, at: Side) =>
    team.create({
      ...variant,
      ...NO_NOTES,
      points: game.points,
      field: game.field,
      random: seededRandom(teamSeed(seed, at)),
    });
  const ours = driver(cows, side);
  const theirs = driver(opponent, otherSide(side));
  while (!game.result) {
    const players = game.turn.side === side ? ours : theirs;
    if (game.step(players.act(game.observe())).goal) for (const team of [ours, theirs]) team.pointStart?.();
  }
  return errors;
}

// The learner as a match sees it: a driver whose actions come later.
import { UsageError } from '../common/errors.ts';
import { Code } from '../game/directions.ts';
import type { AsyncDriver, Driver } from '../game/driver.ts';
import { TeamFault } from '../game/fault.ts';
import type { Hook } from '../game/match.ts';
import { LATER } from '../game/play.ts';
import type { TeamHost } from '../judge/team-host.ts';

export interface LearnersGame {
  /** Writes the observation of the player on turn, and returns its action if that is settled, or else `LATER`. */
  beginTurn(): number;
  /** What the expert would have the player on turn do. */
  expertAction: number;
}

export class Learner implements Driver {
  readonly #game: LearnersGame;

  constructor(game: LearnersGame) {
    this.#game = game;
  }

  create(): void {}

  hook(): void {}

  act(): number {
    return this.#game.beginTurn();
  }
}

/** An expert gets every call that the learner's side gets. Its actions are reported, and not played. */
export function learnerWithExpert(game: LearnersGame, expert: TeamHost): Driver | AsyncDriver {
  const driver = expert.newDriver();
  // Its fault is no result of the learner's game.
  const failed = (error: unknown): never => {
    if (!(error instanceof TeamFault)) throw error;
    throw new UsageError(`the expert ${expert.team.name} failed: ${error.message}`);
  };
  function ask(call: () => unknown, then?: (answer: number) => number) {
    try {
      const answer = call();
      return answer instanceof Promise ? answer.then(then, failed) : then?.(answer as number);
    } catch (error) {
      return failed(error);
    }
  }
  return {
    create: (...given: Parameters<Driver['create']>) => ask(() => driver.create(...given)),
    hook: (name: Hook) => ask(() => driver.hook(name)),
    act() {
      const action = game.beginTurn();
      return ask(
        () => driver.act(),
        (answer) => {
          game.expertAction = action === LATER ? answer : Code.Stay;
          return action;
        },
      );
    },
  } as Driver | AsyncDriver;
}

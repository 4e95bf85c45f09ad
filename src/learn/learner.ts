// The learner as a match sees it: a driver whose actions come later.
import { UsageError } from '../common/errors.ts';
import type { AsyncDriver, Driver } from '../game/driver.ts';
import { TeamFault } from '../game/fault.ts';
import type { Hook } from '../game/match.ts';
import type { TeamHost } from '../judge/team-host.ts';

export interface LearnersGame {
  /** Observes for the player on turn, and returns its action if that is settled, or else `LATER`. */
  beginTurn(): number;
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

/** For one side of one game. It gets every call that the learner's side gets, and its actions are only reported. */
export function expertDriver(expert: TeamHost): Driver | AsyncDriver {
  const driver = expert.newDriver();
  // Its fault is no result of the learner's game.
  const failed = (error: unknown): never => {
    if (!(error instanceof TeamFault)) throw error;
    const cause = expert.isBatched
      ? 'a batch cannot say why. `gridsoccer check`, or an environment of one game, gives the line.'
      : error.message;
    throw new UsageError(`the expert ${expert.team.name} failed: ${cause}`);
  };
  function ask<Answer>(call: () => Answer | Promise<Answer>): Answer | Promise<Answer> {
    try {
      const answer = call();
      return answer instanceof Promise ? answer.catch(failed) : answer;
    } catch (error) {
      return failed(error);
    }
  }
  return {
    create: (...given: Parameters<Driver['create']>) => ask(() => driver.create(...given)),
    hook: (name: Hook) => ask(() => driver.hook(name)),
    act: () => ask(() => driver.act()),
  } as Driver | AsyncDriver;
}

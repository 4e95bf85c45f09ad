import type { Action, Direction } from '../game/directions.ts';
import type { Setup, View } from '../game/team.ts';
import { type Forecast, forecastOf, type Touch } from './forecast.ts';
import { viewOf } from './sensing.ts';
import { checkSetup } from './setup.ts';
import { checkState, type State } from './state.ts';
import { transitionOf, transitionWithoutChance } from './transition.ts';

/** States are in our frame. Views, actions and a touch's direction are in that of the player on turn. */
export interface ForwardModel {
  /** The state one tick later. A jump or a teleport of the ball draws from the team's `random`. */
  step(state: State, action: Action): State;
  /** What the player on turn senses, so that one policy can play for both teams. */
  view(state: State): View;
  /** Where the ball stops if it is left alone, and who gets there first. */
  forecast(state: State): Forecast;
  /** The same if the player on turn stood behind the ball and sent it in this direction. */
  forecast(state: State, touch: Touch, direction: Direction): Forecast;
}

/** Plays believed positions on by the rules of this game, for looking ahead. Make one in `create`. */
export function forwardModel(setup: Setup): ForwardModel {
  checkSetup('forwardModel', setup);
  const { rules } = setup;
  const advance = transitionOf(setup, setup.random);
  const advanceWithoutChance = transitionWithoutChance(setup);
  return {
    step(state, action) {
      checkState(rules, state);
      return advance(state, action);
    },
    view(state) {
      checkState(rules, state);
      return viewOf(rules, state);
    },
    forecast(state: State, touch?: Touch, direction?: Direction) {
      checkState(rules, state);
      return forecastOf(advanceWithoutChance, state, touch, direction);
    },
  };
}

// What an environment's learner may observe: one of the kit's observations, or the champion's own inputs.
import { setupOf } from '../game/driver.ts';
import type { Match } from '../game/match.ts';
import type { Side } from '../game/team.ts';
import { LazyView, type Senses } from '../game/view.ts';
import { OBSERVATION_SIZES, type Observation, TurnEncoder } from '../kit/encoder.ts';
import { createObserver, INPUTS } from '../teams/champion/observer.ts';

export type LearnersObservation = Observation | 'champion';

export const sizeOf = (observation: LearnersObservation): number =>
  observation === 'champion' ? INPUTS : OBSERVATION_SIZES[observation];

/** One side's encoder, for one game. */
export interface SideEncoder {
  encodeSenses(senses: Senses, into: Float32Array, at: number): void;
  prefetch?(): number;
  /** Turns an action to or from the field that the latest observation describes. */
  turned?(action: number): number;
  /** Is told what the player whom it last observed for has played. */
  note?(action: number): void;
}

function championsEncoder(match: Match, side: Side): SideEncoder {
  const observer = createObserver(setupOf(match.briefing(side)));
  const view = new LazyView(match.game.sensesOf(side), match.game.field);
  return {
    encodeSenses(_, into, at) {
      observer.look(view);
      observer.write(into, at);
    },
    turned: (action) => observer.turned(action),
    note: (action) => observer.note(action),
  };
}

export function encoderFor(observation: LearnersObservation, match: Match, side: Side): SideEncoder {
  return observation === 'champion'
    ? championsEncoder(match, side)
    : new TurnEncoder(match.game.rules, observation);
}

// Turns a view into the numbers that a network reads.
// Trained teams depend on every one of them, so an observation that has been released never changes.
import { ACTIONS, Code } from '../game/directions.ts';
import { FIELDS } from '../game/field.ts';
import type { Field, Rules, Setup, View } from '../game/team.ts';
import { describeValue } from '../game/text.ts';
import type { Senses } from '../game/view.ts';
import { Beliefs } from './encode-beliefs.ts';
import { writeSenses } from './encode-senses.ts';
import { At, draft } from './observation-layout.ts';
import { Sensed } from './sensed.ts';
import { checkSetup } from './setup.ts';

export type Observation = 'senses' | 'tracked' | 'player';

export const OBSERVATION_SIZES: Readonly<Record<Observation, number>> = {
  senses: At.Ball,
  tracked: At.End,
  player: At.EndAlone,
};

export interface Encoder {
  readonly size: number;
  /** Takes in what the player on turn senses. Writes `size` numbers from -1 to 1, and returns `into`. */
  encode(view: View, into?: Float32Array, at?: number): Float32Array;
}

/** It holds nothing from one turn to the next, so all encoders share it. */
const latest = new Sensed();
const draftOfSenses = draft.subarray(0, OBSERVATION_SIZES.senses);
const draftOfPlayer = draft.subarray(0, OBSERVATION_SIZES.player);

export class TurnEncoder implements Encoder {
  readonly size: number;
  readonly #field: Field;
  readonly #beliefs: Beliefs | undefined;
  readonly #beliefsByPlayer: readonly Beliefs[] | undefined;

  constructor(rules: Rules, observation: Observation) {
    this.size = OBSERVATION_SIZES[observation];
    this.#field = FIELDS[rules];
    this.#beliefs = observation === 'tracked' ? new Beliefs(rules, 'team') : undefined;
    if (observation === 'player')
      this.#beliefsByPlayer = Array.from({ length: 4 }, () => new Beliefs(rules, 'player'));
  }

  encode(view: View, into: Float32Array = new Float32Array(this.size), at = 0): Float32Array {
    this.#write(latest.read(view), into, at);
    return into;
  }

  /** For a caller that has the engine's numbers. */
  encodeSenses(senses: Senses, into: Float32Array, at: number): void {
    this.#write(latest.copy(senses), into, at);
  }

  /** For `Episode.prefetch`. */
  prefetch(): number {
    return this.#beliefs?.prefetch() ?? 0;
  }

  #write(sensed: Sensed, into: Float32Array, at: number): void {
    draft.fill(0);
    writeSenses(sensed, this.#field);
    const beliefs = this.#beliefs ?? this.#beliefsByPlayer?.[sensed.player - 1];
    beliefs?.write(sensed);
    into.set(this.#beliefs ? draft : beliefs ? draftOfPlayer : draftOfSenses, at);
  }
}

/** The encoder of the training environments. Make one in `create`, and give it every turn's view. */
export function encoder(setup: Setup, observation: Observation): Encoder {
  checkSetup('encoder', setup);
  if (!Object.hasOwn(OBSERVATION_SIZES, observation))
    throw new RangeError(`observation must be senses, tracked or player, not ${describeValue(observation)}`);
  return new TurnEncoder(setup.rules, observation);
}

/** Writes the mask of an observation that starts at `from`. */
export function writeActionMask(observation: Float32Array, from: number, into: Uint8Array, at: number): void {
  let balls = 0;
  for (let direction = 0; direction < 8; direction++) {
    const first = from + At.Around + 4 * direction;
    balls += observation[first];
    into[at + direction] = 1 - observation[first + 1] - observation[first + 2] - observation[first + 3];
  }
  into[at + Code.Kick] = balls;
  into[at + Code.Stay] = 1;
}

/** 1 for each action but a step on to a player or a blocked square, and a kick with no ball adjacent. */
export function actionMask(observation: Float32Array): Uint8Array {
  const mask = new Uint8Array(ACTIONS.length);
  writeActionMask(observation, 0, mask, 0);
  return mask;
}

// Plays a trained network.
import { ACTIONS, type Action } from '../game/directions.ts';
import type { Setup, View } from '../game/team.ts';
import { encoder, writeActionMask } from './encoder.ts';
import { type Network, whyUnplayable } from './network-format.ts';
import { decay } from './network-functions.ts';
import { type Evaluator, plainEvaluator } from './network-layers.ts';

export interface NetworkPolicy {
  /** One for each action. A recurrent network gives those of an episode's first turn. */
  logits(observation: ArrayLike<number>): number[];
  act(view: View): Action;
}

/** Makes a network's observations. Exported teams carry their own, so this may not change. */
export interface NetworkObserver {
  readonly size: number;
  /** Starts a turn. */
  look(view: View): unknown;
  write(into: Float32Array, at: number): unknown;
  /** From an action on the field that the observation describes, which may be mirrored, to the real one. */
  turned(action: number): number;
  /** Ends the turn with an action on the real field. */
  note(action: number): void;
}

/** Is shown each turn's numbers. They are valid during the call only. */
type TurnWatcher = (action: number, logits: Float64Array, observation: Float32Array) => void;

// These hold nothing from one turn to the next, so all networks share them.
const mask = new Uint8Array(ACTIONS.length);
const odds = new Float64Array(ACTIONS.length);

function drawBySoftmax(logits: Float64Array, greatest: number, random: () => number): number {
  const chance = random();
  let total = 0;
  for (let action = 0; action < odds.length; action++) {
    odds[action] = logits[action] === -Infinity ? 0 : decay(greatest - logits[action]);
    total += odds[action];
  }
  for (let action = 0, left = chance * total; action < odds.length; action++) {
    left -= odds[action];
    if (left < 0) return action;
  }
  return -1;
}

/** Returns an action's code, or -1 if the logits are not numbers. It overwrites those that are masked. */
function chooseAction(
  { masked, sample }: Network,
  logits: Float64Array,
  observation: Float32Array,
  random: () => number,
): number {
  if (masked) writeActionMask(observation, 0, mask, 0);
  let greatest = -Infinity;
  for (let action = 0; action < mask.length; action++) {
    if (masked && mask[action] === 0) logits[action] = -Infinity;
    greatest = Math.max(greatest, logits[action]);
  }
  const drawn = sample ? drawBySoftmax(logits, greatest, random) : -1;
  return drawn < 0 ? logits.indexOf(greatest) : drawn;
}

/** The sides take turns, so each has had its first of a point after this many ticks. */
const FIRST_TICKS = 2;
const NO_MEMORY = new Float64Array();

/** One game's players, from observations to actions. It holds a recurrent network's memory. */
export class NetworkPlayers {
  readonly #network: Network;
  readonly #evaluate: Evaluator;
  readonly #random: () => number;
  readonly #memories: Float64Array[] = [];

  constructor(network: Network, evaluate: Evaluator, random: () => number) {
    this.#network = network;
    this.#evaluate = evaluate;
    this.#random = random;
  }

  /** Returns an action's code, or -1 if the logits are not numbers. */
  choose(observation: Float32Array, player: number, tick: number, watch?: TurnWatcher): number {
    const logits = this.#evaluate(observation, this.#memoryOf(player, tick));
    const action = chooseAction(this.#network, logits, observation, this.#random);
    watch?.(action, logits, observation);
    return action;
  }

  #memoryOf(player: number, tick: number): Float64Array {
    const { memory } = this.#network;
    if (!memory) return NO_MEMORY;
    if (memory.episode === 'point' && tick < FIRST_TICKS) this.#memories.length = 0;
    const owner = memory.per === 'player' ? player - 1 : 0;
    this.#memories[owner] ??= Float64Array.from(memory.start);
    return this.#memories[owner];
  }
}

function kitObserver(setup: Setup, { observation }: Network): NetworkObserver {
  const views = encoder(setup, observation);
  let latest: View;
  return {
    size: views.size,
    look(view) {
      latest = view;
    },
    write: (into, at) => views.encode(latest, into, at),
    turned: (action) => action,
    note() {},
  };
}

/** `networkPolicy`, for the check of an export. */
export function watchedPolicy(
  setup: Setup,
  network: Network,
  observer = kitObserver(setup, network),
  watch?: TurnWatcher,
): NetworkPolicy {
  const observation = new Float32Array(observer.size);
  const fault = whyUnplayable(network, observer.size);
  if (fault) throw new RangeError(fault);
  const evaluate = plainEvaluator(network, observer.size);
  const players = new NetworkPlayers(network, evaluate, setup.random);
  return {
    logits: (given) => [...evaluate(given, Float64Array.from(network.memory?.start ?? []))],
    act(view) {
      observer.look(view);
      observer.write(observation, 0);
      const chosen = players.choose(observation, view.player, view.tick, watch);
      if (chosen < 0) return ACTIONS[chosen];
      const action = observer.turned(chosen);
      observer.note(action);
      return ACTIONS[action];
    },
  };
}

/**
 * The four players of a trained network: `create: (setup) => networkPolicy(setup, network)`. An export gives an
 * `observer` if its observation is not one of the kit's.
 */
export function networkPolicy(setup: Setup, network: Network, observer?: NetworkObserver): NetworkPolicy {
  return watchedPolicy(setup, network, observer);
}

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

/** Is shown each turn's numbers. They are valid during the call only. */
type TurnWatcher = (observation: Float32Array, logits: Float64Array) => void;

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
    watch?.(observation, logits);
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

/** `networkPolicy`, for the check of an export. */
export function watchedPolicy(setup: Setup, network: Network, watch?: TurnWatcher): NetworkPolicy {
  const views = encoder(setup, network.observation);
  const observation = new Float32Array(views.size);
  const fault = whyUnplayable(network, views.size);
  if (fault) throw new RangeError(fault);
  const evaluate = plainEvaluator(network);
  const players = new NetworkPlayers(network, evaluate, setup.random);
  return {
    logits: (given) => [...evaluate(given, Float64Array.from(network.memory?.start ?? []))],
    act: (view) => ACTIONS[players.choose(views.encode(view, observation), view.player, view.tick, watch)],
  };
}

/** The four players of a trained network: `create: (setup) => networkPolicy(setup, network)`. */
export function networkPolicy(setup: Setup, network: Network): NetworkPolicy {
  return watchedPolicy(setup, network);
}

// What a network.json holds. A turn fills one list of values: the observation, the memory, the constants, and then
// each layer's outputs. A layer names its inputs by their places in that list.
import { ACTIONS } from '../game/directions.ts';
import type { Observation } from './encoder.ts';
import { ACTIVATIONS, type Activation, FUNCTIONS, type FunctionName } from './network-functions.ts';

export interface LinearLayer {
  /** A row of input weights for each output. */
  readonly weights: readonly (readonly number[])[];
  readonly biases: readonly number[];
  readonly activation: Activation;
  /** Where its inputs start. Without it, they are the outputs of the layer before, or the observation. */
  readonly from?: number;
}

/** Copies the values at these places. */
interface PickLayer {
  readonly pick: readonly number[];
}

/** Applies a function to `size` values in a row, from a start for each of its arguments. */
export interface FunctionLayer {
  readonly apply: FunctionName;
  readonly from: readonly number[];
  readonly size: number;
}

export type Layer = LinearLayer | PickLayer | FunctionLayer;

/** What a recurrent network carries from turn to turn. */
interface NetworkMemory {
  readonly per: 'player' | 'team';
  /** It goes back to `start` as each of these begins. */
  readonly episode: 'point' | 'game';
  readonly start: readonly number[];
  /** The places of the values that replace it after a turn. */
  readonly next: readonly number[];
}

/** What `learn.export_team` writes. Version 1 has only a chain of linear layers. */
export interface Network {
  readonly version: 1 | 2;
  readonly observation: Observation;
  /** Whether it chooses only among the actions of the mask. */
  readonly masked: boolean;
  /** Whether it draws an action by the softmax of the logits, or takes the greatest. */
  readonly sample: boolean;
  readonly memory?: NetworkMemory;
  readonly constants?: readonly number[];
  /** The last one's outputs are the logits. */
  readonly layers: readonly Layer[];
}

const outputsOf = (layer: Layer): number =>
  'pick' in layer ? layer.pick.length : 'apply' in layer ? layer.size : layer.biases.length;

/** Where each layer's outputs start, and last how many values there are. */
export function placesOf({ memory, constants, layers }: Network, inputs: number): number[] {
  const places = [inputs + (memory?.start.length ?? 0) + (constants?.length ?? 0)];
  for (const [index, layer] of layers.entries()) places.push(places[index] + outputsOf(layer));
  return places;
}

/** Whether there are `size` values from each of the starts on, before `end`. */
const areBefore = (end: number, starts: readonly number[], size = 1): boolean =>
  Number.isInteger(size) &&
  size >= 0 &&
  starts.every((start) => Number.isInteger(start) && start >= 0 && start + size <= end);

/** `previous` is how many values the layer before gave, and `place` where this one's go. */
function needOf(layer: Layer, previous: number, place: number): string | undefined {
  const earlier = 'inputs that come before it';
  if ('pick' in layer) return areBefore(place, layer.pick) ? undefined : earlier;
  if ('apply' in layer) {
    const { apply, from, size } = layer;
    if (!Object.hasOwn(FUNCTIONS, apply)) return `a function of ${Object.keys(FUNCTIONS).join(', ')}`;
    if (from.length !== FUNCTIONS[apply].length) return `${FUNCTIONS[apply].length} inputs for ${apply}`;
    return areBefore(place, from, size) ? undefined : earlier;
  }
  const { weights, biases, activation, from } = layer;
  const inputs = from === undefined ? previous : weights[0]?.length;
  if (weights.length !== biases.length || weights.some((row) => row.length !== inputs))
    return `${biases.length} rows of ${inputs} weights`;
  if (!ACTIVATIONS.includes(activation)) return 'an activation of tanh, relu or none';
  return from === undefined || areBefore(place, [from], inputs) ? undefined : earlier;
}

function needOfMemory({ per, episode, start, next }: NetworkMemory, end: number): string | undefined {
  if (per !== 'player' && per !== 'team') return 'to be per player or team';
  if (episode !== 'point' && episode !== 'game') return 'an episode of point or game';
  return next.length === start.length && areBefore(end, next) ? undefined : 'a place for each next value';
}

export function whyUnplayable(network: Network, inputs: number): string | undefined {
  const { version, layers, memory } = network;
  if (version !== 1 && version !== 2)
    return `this gridsoccer plays networks of version 1 or 2, not ${version}`;
  const places = placesOf(network, inputs);
  let previous = inputs;
  for (const [index, layer] of layers.entries()) {
    const need = needOf(layer, previous, places[index]);
    if (need) return `layer ${index + 1} needs ${need}`;
    previous = outputsOf(layer);
  }
  if (previous !== ACTIONS.length) return `the last layer needs ${ACTIONS.length} outputs`;
  const need = memory && needOfMemory(memory, places[layers.length]);
  return need && `the memory needs ${need}`;
}

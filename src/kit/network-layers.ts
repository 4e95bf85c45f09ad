// Works out a network's layers.
import { ACTIONS } from '../game/directions.ts';
import { type FunctionLayer, type LinearLayer, type Network, placesOf } from './network-format.ts';
import { activate, FUNCTIONS } from './network-functions.ts';

/** Returns the logits, which are valid until the next call, and replaces the memory with the next. */
export type Evaluator = (observation: ArrayLike<number>, memory: Float64Array) => Float64Array;

/** Where a linear layer's inputs start, how many they are, and where its outputs go. */
interface LayerPlaces {
  readonly from: number;
  readonly inputs: number;
  readonly to: number;
}

/** Makes what works out one linear layer. That may overwrite values past the layer's outputs. */
export type LinearStep = (layer: LinearLayer, places: LayerPlaces) => () => void;

/** All the values, and a list of a layer's inputs that are not 0, which are fewer than half in an observation and after a ReLU. */
interface Workspace {
  readonly values: Float64Array;
  readonly live: Int32Array;
  readonly liveValues: Float64Array;
}

/** A layer's rows are worked out so many at a time, so that no addition need wait for the last. */
const ROWS_AT_ONCE = 4;

/**
 * Each output is the sum of an even and an odd part, in this order of additions, on which seeded games depend.
 * runtime/network/layer.wat does the same.
 */
function forward(
  { weights, biases, activation }: LinearLayer,
  { from, inputs, to }: LayerPlaces,
  { values, live, liveValues }: Workspace,
): void {
  let count = 0;
  for (let index = 0; index < inputs; index++) {
    live[count] = index;
    liveValues[count] = values[from + index];
    count += +(values[from + index] !== 0);
  }
  const spare = count % 2 === 1 ? live[count - 1] : -1;
  const start = (row: readonly number[]) => (spare < 0 ? 0 : row[spare] * liveValues[count - 1]);
  const last = biases.length - 1;
  for (let a = 0; a <= last; a += ROWS_AT_ONCE) {
    // Past the last row, it is worked out again.
    const b = Math.min(a + 1, last);
    const c = Math.min(a + 2, last);
    const d = Math.min(a + 3, last);
    const rowA = weights[a];
    const rowB = weights[b];
    const rowC = weights[c];
    const rowD = weights[d];
    let evenA = +biases[a];
    let evenB = +biases[b];
    let evenC = +biases[c];
    let evenD = +biases[d];
    let oddA = start(rowA);
    let oddB = start(rowB);
    let oddC = start(rowC);
    let oddD = start(rowD);
    for (let index = 1; index < count; index += 2) {
      const even = live[index - 1];
      const odd = live[index];
      const evenValue = liveValues[index - 1];
      const oddValue = liveValues[index];
      evenA += rowA[even] * evenValue;
      evenB += rowB[even] * evenValue;
      evenC += rowC[even] * evenValue;
      evenD += rowD[even] * evenValue;
      oddA += rowA[odd] * oddValue;
      oddB += rowB[odd] * oddValue;
      oddC += rowC[odd] * oddValue;
      oddD += rowD[odd] * oddValue;
    }
    values[to + a] = evenA + oddA;
    values[to + b] = evenB + oddB;
    values[to + c] = evenC + oddC;
    values[to + d] = evenD + oddD;
  }
  for (let at = to; at <= to + last; at++) values[at] = activate(values[at], activation);
}

function pick(places: readonly number[], values: Float64Array, into: Float64Array, to: number): void {
  for (let index = 0; index < places.length; index++) into[to + index] = values[places[index]];
}

function functionStep({ apply, from, size }: FunctionLayer, values: Float64Array, to: number): () => void {
  const work: (a: number, b: number, c: number) => number = FUNCTIONS[apply];
  const [a, b = a, c = a] = from;
  return () => {
    for (let index = 0; index < size; index++)
      values[to + index] = work(values[a + index], values[b + index], values[c + index]);
  };
}

export const countValues = (network: Network, size: number): number =>
  placesOf(network, size)[network.layers.length];

/** For a playable network, whose observation has `size` numbers. `values` has room for `countValues`. */
export function evaluatorOn(
  network: Network,
  size: number,
  values: Float64Array,
  linearStep: LinearStep,
): Evaluator {
  const { layers, memory, constants = [] } = network;
  const places = placesOf(network, size);
  values.set(constants, places[0] - constants.length);
  const steps = layers.map((layer, index) => {
    const to = places[index];
    if ('pick' in layer) return () => pick(layer.pick, values, values, to);
    if ('apply' in layer) return functionStep(layer, values, to);
    const from = layer.from ?? places[index - 1] ?? 0;
    return linearStep(layer, { from, inputs: layer.weights[0]?.length ?? 0, to });
  });
  const inputs = values.subarray(0, size);
  const logits = values.subarray(places[layers.length] - ACTIONS.length, places[layers.length]);

  return (observation, remembered) => {
    inputs.set(observation);
    if (observation.length < size) inputs.fill(0, observation.length);
    if (memory) values.set(remembered, size);
    for (const step of steps) step();
    if (memory) pick(memory.next, values, remembered, 0);
    return logits;
  };
}

export function plainEvaluator(network: Network, size: number): Evaluator {
  const count = countValues(network, size);
  const values = new Float64Array(count);
  const workspace = { values, live: new Int32Array(count), liveValues: new Float64Array(count) };
  return evaluatorOn(network, size, values, (layer, places) => () => forward(layer, places, workspace));
}

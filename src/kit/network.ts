// Plays a trained feed-forward network.
import { ACTIONS, type Action } from '../game/directions.ts';
import type { Setup, View } from '../game/team.ts';
import { encoder, type Observation, writeActionMask } from './encoder.ts';

export interface Layer {
  /** A row of input weights for each output. */
  readonly weights: readonly (readonly number[])[];
  readonly biases: readonly number[];
  readonly activation: 'tanh' | 'relu' | 'none';
}

/** What `learn.export_team` writes. */
export interface Network {
  readonly version: 1;
  readonly observation: Observation;
  /** Whether it chooses only among the actions of the mask. */
  readonly masked: boolean;
  /** Whether it draws an action by the softmax of the logits, or takes the greatest. */
  readonly sample: boolean;
  readonly layers: readonly Layer[];
}

export interface NetworkPolicy {
  /** One for each action. */
  logits(observation: ArrayLike<number>): number[];
  act(view: View): Action;
}

const HALVINGS = 8;
/** Beyond this, the result is too small to matter beside 1. */
const MOST_DECAY = 40;

/** e^-x for x from 0. `Math.exp` differs between JavaScript engines, and the four operations do not. */
function decay(x: number): number {
  const small = Math.min(x, MOST_DECAY) / (1 << HALVINGS);
  let value = 1;
  for (let term = 6; term > 0; term--) value = 1 - (small * value) / term;
  for (let halving = 0; halving < HALVINGS; halving++) value *= value;
  return value;
}

export function activate(sum: number, activation: Layer['activation']): number {
  if (activation === 'none') return sum;
  if (activation === 'relu') return Math.max(sum, 0);
  const rest = decay(2 * Math.abs(sum));
  return (Math.sign(sum) * (1 - rest)) / (1 + rest);
}

/** A layer's values, and a list of those that are not 0, which are fewer than half in an observation and after a ReLU. */
interface Workspace {
  readonly values: Float64Array;
  readonly live: Int32Array;
  readonly liveValues: Float64Array;
}

/** A layer's rows are worked out so many at a time, so that no addition need wait for the last. */
const ROWS_AT_ONCE = 4;

/**
 * Replaces the layer's inputs with its outputs. Each is the sum of an even and an odd part, in this order of
 * additions, on which seeded games depend. runtime/network/layer.wat does the same.
 */
function forward(
  { weights, biases, activation }: Layer,
  inputs: number,
  { values, live, liveValues }: Workspace,
): void {
  let count = 0;
  for (let index = 0; index < inputs; index++) {
    live[count] = index;
    liveValues[count] = values[index];
    count += +(values[index] !== 0);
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
    values[a] = evenA + oddA;
    values[b] = evenB + oddB;
    values[c] = evenC + oddC;
    values[d] = evenD + oddD;
  }
  for (let output = 0; output <= last; output++) values[output] = activate(values[output], activation);
}

/** How many numbers go into each layer, and come out of the last. */
export function widthsOf({ layers }: Network, inputs: number): number[] {
  return [inputs, ...layers.map(({ biases }) => biases.length)];
}

export function whyUnplayable(network: Network, inputs: number): string | undefined {
  const { version, layers } = network;
  if (version !== 1) return `this gridsoccer plays networks of version 1, not ${version}`;
  const widths = widthsOf(network, inputs);
  for (const [index, { weights, activation }] of layers.entries()) {
    if (weights.length !== widths[index + 1] || weights.some((row) => row.length !== widths[index]))
      return `layer ${index + 1} needs ${widths[index + 1]} rows of ${widths[index]} weights`;
    if (!['tanh', 'relu', 'none'].includes(activation))
      return `layer ${index + 1} needs an activation of tanh, relu or none`;
  }
  return widths.at(-1) === ACTIONS.length ? undefined : `the last layer needs ${ACTIONS.length} outputs`;
}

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
export function chooseAction(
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

/** The four players of a trained network: `create: (setup) => networkPolicy(setup, network)`. */
export function networkPolicy(setup: Setup, network: Network): NetworkPolicy {
  const views = encoder(setup, network.observation);
  const observation = new Float32Array(views.size);
  const fault = whyUnplayable(network, views.size);
  if (fault) throw new RangeError(fault);
  const widths = widthsOf(network, views.size);
  const widest = Math.max(...widths);
  const values = new Float64Array(widest);
  const workspace = { values, live: new Int32Array(widest), liveValues: new Float64Array(widest) };
  const inputs = values.subarray(0, views.size);
  const outputs = values.subarray(0, ACTIONS.length);

  function evaluate(given: ArrayLike<number>): Float64Array {
    inputs.fill(0, given.length).set(given);
    network.layers.forEach((layer, index) => {
      forward(layer, widths[index], workspace);
    });
    return outputs;
  }

  return {
    logits: (given) => [...evaluate(given)],
    act: (view) =>
      ACTIONS[chooseAction(network, evaluate(views.encode(view, observation)), observation, setup.random)],
  };
}

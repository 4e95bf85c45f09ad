// Plays a trained feed-forward network.
import { ACTIONS, type Action } from '../game/directions.ts';
import type { Setup, View } from '../game/team.ts';
import { actionMask, encoder, type Observation } from './encoder.ts';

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

function activate(sum: number, activation: Layer['activation']): number {
  if (activation === 'none') return sum;
  if (activation === 'relu') return Math.max(sum, 0);
  const rest = decay(2 * Math.abs(sum));
  return (Math.sign(sum) * (1 - rest)) / (1 + rest);
}

/** `live` lists the inputs that are not 0, which are fewer than half in an observation and after a ReLU. */
function forward(
  { weights, biases, activation }: Layer,
  inputs: Float64Array,
  live: Int32Array,
  outputs: Float64Array,
): void {
  let count = 0;
  for (let index = 0; index < inputs.length; index++) {
    live[count] = index;
    count += +(inputs[index] !== 0);
  }
  for (let output = 0; output < outputs.length; output++) {
    const row = weights[output];
    // Two sums, so that each addition need not wait for the last.
    let even = biases[output];
    let odd = count % 2 === 1 ? row[live[count - 1]] * inputs[live[count - 1]] : 0;
    for (let index = 1; index < count; index += 2) {
      even += row[live[index - 1]] * inputs[live[index - 1]];
      odd += row[live[index]] * inputs[live[index]];
    }
    outputs[output] = activate(even + odd, activation);
  }
}

/** How many numbers go into each layer, and come out of the last. */
function widthsOf({ version, layers }: Network, inputs: number): number[] {
  if (version !== 1) throw new RangeError(`this gridsoccer plays networks of version 1, not ${version}`);
  const widths = [inputs, ...layers.map(({ biases }) => biases.length)];
  layers.forEach(({ weights, activation }, index) => {
    if (weights.length !== widths[index + 1] || weights.some((row) => row.length !== widths[index]))
      throw new RangeError(`layer ${index + 1} needs ${widths[index + 1]} rows of ${widths[index]} weights`);
    if (!['tanh', 'relu', 'none'].includes(activation))
      throw new RangeError(`layer ${index + 1} needs an activation of tanh, relu or none`);
  });
  if (widths.at(-1) !== ACTIONS.length)
    throw new RangeError(`the last layer needs ${ACTIONS.length} outputs`);
  return widths;
}

function drawBySoftmax(logits: readonly number[], random: () => number): number {
  const greatest = Math.max(...logits);
  const odds = logits.map((logit) => (logit === -Infinity ? 0 : decay(greatest - logit)));
  let left = random() * odds.reduce((total, each) => total + each);
  const drawn = odds.findIndex((each) => {
    left -= each;
    return left < 0;
  });
  return drawn < 0 ? logits.indexOf(greatest) : drawn;
}

/** The four players of a trained network: `create: (setup) => networkPolicy(setup, network)`. */
export function networkPolicy(setup: Setup, network: Network): NetworkPolicy {
  const views = encoder(setup, network.observation);
  const observation = new Float32Array(views.size);
  const widths = widthsOf(network, views.size);
  const values = widths.map((width) => new Float64Array(width));
  const live = new Int32Array(Math.max(...widths));

  function logits(inputs: ArrayLike<number>): number[] {
    values[0].set(inputs);
    network.layers.forEach((layer, index) => {
      forward(layer, values[index], live, values[index + 1]);
    });
    return [...values[values.length - 1]];
  }

  return {
    logits,
    act(view) {
      const all = logits(views.encode(view, observation));
      const mask = network.masked ? actionMask(observation) : undefined;
      const open = all.map((logit, action) => (mask?.[action] === 0 ? -Infinity : logit));
      return ACTIONS[network.sample ? drawBySoftmax(open, setup.random) : open.indexOf(Math.max(...open))];
    },
  };
}

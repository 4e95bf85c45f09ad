// Works out a network's logits in WebAssembly. They are the kit's to the bit, and several times as fast, but a team's
// realm has no WebAssembly, so the kit cannot do the same.
import { readFileSync } from 'node:fs';
import { packagePath } from '../../common/paths.ts';
import { ACTIONS } from '../../game/directions.ts';
import { OBSERVATION_SIZES } from '../../kit/encoder.ts';
import { activate, type Layer, type Network, widthsOf } from '../../kit/network.ts';

/** The logits are valid until the next call. */
export type Evaluator = (observation: Float32Array) => Float64Array;

/** layer.wat explains these. */
type Forward = (
  values: number,
  inputs: number,
  list: number,
  block: number,
  blocks: number,
  least: number,
) => void;
const OUTPUTS_IN_BLOCK = 8;
const NUMBERS_IN_ENTRY = 2;

const NUMBER_BYTES = Float64Array.BYTES_PER_ELEMENT;
const PAGE_BYTES = 2 ** 16;

const blocksFor = (outputs: number): number => Math.ceil(outputs / OUTPUTS_IN_BLOCK);

function inBlocks({ weights, biases }: Layer): Float64Array {
  const blockSize = (weights[0].length + 2) * OUTPUTS_IN_BLOCK;
  const numbers = new Float64Array(blocksFor(biases.length) * blockSize);
  weights.forEach((row, output) => {
    const first = Math.floor(output / OUTPUTS_IN_BLOCK) * blockSize + (output % OUTPUTS_IN_BLOCK);
    [...row, 0, biases[output]].forEach((number, index) => {
      numbers[first + index * OUTPUTS_IN_BLOCK] = number;
    });
  });
  return numbers;
}

/** Every layer must have an output. */
export function evaluatorOf(network: Network): Evaluator {
  const widths = widthsOf(network, OBSERVATION_SIZES[network.observation]);
  // The memory holds a layer's values, the list of those that are live, and then each layer's blocks.
  const listAt = blocksFor(Math.max(...widths) + 1) * OUTPUTS_IN_BLOCK;
  let size = listAt * (1 + NUMBERS_IN_ENTRY);
  const laidOut = network.layers.map(inBlocks);
  const starts = laidOut.map(({ length }) => {
    size += length;
    return size - length;
  });
  const pages = Math.ceil((size * NUMBER_BYTES) / PAGE_BYTES);
  const memory = new WebAssembly.Memory({ initial: pages, maximum: pages });
  const numbers = new Float64Array(memory.buffer);
  for (const [index, blocks] of laidOut.entries()) numbers.set(blocks, starts[index]);
  const module = new WebAssembly.Module(readFileSync(packagePath('dist/bundles/layer.wasm')));
  const forward = new WebAssembly.Instance(module, { host: { memory } }).exports.forward as Forward;
  const activations = network.layers.map(({ activation }) => activation);
  const logits = numbers.subarray(0, ACTIONS.length);

  return (observation) => {
    numbers.set(observation);
    for (let layer = 0; layer < activations.length; layer++) {
      const outputs = widths[layer + 1];
      const least = activations[layer] === 'relu' ? 0 : -Infinity;
      forward(
        0,
        widths[layer],
        listAt * NUMBER_BYTES,
        starts[layer] * NUMBER_BYTES,
        blocksFor(outputs),
        least,
      );
      if (activations[layer] !== 'tanh') continue;
      for (let output = 0; output < outputs; output++) numbers[output] = activate(numbers[output], 'tanh');
    }
    return logits;
  };
}

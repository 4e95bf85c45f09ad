// Works out a network's logits in WebAssembly. They are the kit's to the bit, and several times as fast, but a team's
// realm has no WebAssembly, so the kit cannot do the same.
import { readFileSync } from 'node:fs';
import { packagePath } from '../../common/paths.ts';
import { OBSERVATION_SIZES } from '../../kit/encoder.ts';
import type { LinearLayer, Network } from '../../kit/network-format.ts';
import { activate } from '../../kit/network-functions.ts';
import { countValues, type Evaluator, evaluatorOn } from '../../kit/network-layers.ts';

/** layer.wat explains these. */
type Forward = (
  input: number,
  inputs: number,
  output: number,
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
const blockSizeOf = ({ weights }: LinearLayer): number => (weights[0].length + 2) * OUTPUTS_IN_BLOCK;
const numbersIn = (layer: LinearLayer): number => blocksFor(layer.biases.length) * blockSizeOf(layer);

function inBlocks(layer: LinearLayer): Float64Array {
  const { weights, biases } = layer;
  const blockSize = blockSizeOf(layer);
  const numbers = new Float64Array(numbersIn(layer));
  weights.forEach((row, output) => {
    const first = Math.floor(output / OUTPUTS_IN_BLOCK) * blockSize + (output % OUTPUTS_IN_BLOCK);
    [...row, 0, biases[output]].forEach((number, index) => {
      numbers[first + index * OUTPUTS_IN_BLOCK] = number;
    });
  });
  return numbers;
}

/** Every linear layer must have an input and an output. */
export function evaluatorOf(network: Network): Evaluator {
  const observed = OBSERVATION_SIZES[network.observation];
  // The memory holds the values, the list of a layer's inputs that are live, and then each layer's blocks.
  const listAt = (blocksFor(countValues(network, observed)) + 1) * OUTPUTS_IN_BLOCK;
  let size = listAt * (1 + NUMBERS_IN_ENTRY);
  const total = network.layers.reduce(
    (sum, layer) => sum + ('weights' in layer ? numbersIn(layer) : 0),
    size,
  );
  const pages = Math.ceil((total * NUMBER_BYTES) / PAGE_BYTES);
  const memory = new WebAssembly.Memory({ initial: pages, maximum: pages });
  const numbers = new Float64Array(memory.buffer);
  const module = new WebAssembly.Module(readFileSync(packagePath('dist/bundles/layer.wasm')));
  const forward = new WebAssembly.Instance(module, { host: { memory } }).exports.forward as Forward;

  return evaluatorOn(network, observed, numbers, (layer, { from, inputs, to }) => {
    const [input, output, list, block] = [from, to, listAt, size].map((place) => place * NUMBER_BYTES);
    numbers.set(inBlocks(layer), size);
    size += numbersIn(layer);
    const blocks = blocksFor(layer.biases.length);
    const least = layer.activation === 'relu' ? 0 : -Infinity;
    const tanhEnd = layer.activation === 'tanh' ? to + layer.biases.length : to;
    return () => {
      forward(input, inputs, output, list, block, blocks, least);
      for (let at = to; at < tanhEnd; at++) numbers[at] = activate(numbers[at], 'tanh');
    };
  });
}

// A small feed-forward network in whole numbers, so that every engine gives the same answers.

/** Inputs and hidden values are whole numbers, so many to 1. */
export const VALUE_SCALE = 60;
/** Weights likewise. */
const WEIGHT_BITS = 9;
export const WEIGHT_SCALE = 1 << WEIGHT_BITS;

/**
 * Two neighbouring weights are kept in one double, as `low + high * HIGH`, so one multiplication serves two
 * outputs. That is exact while every output is below half of `HIGH`: over 1,000 at the scales above.
 */
const HIGH = 0x4000000;
/** A layer's outputs are summed this many at a time, so that the sums stay in registers. */
const BLOCK = 16;
const WIDEST = 256;

interface Layer {
  readonly width: number;
  /** One for each input, and then one of biases. */
  readonly rows: number;
  /** Pairs of weights: all the rows of one block, and then of the next, so that the cache serves them. */
  readonly pairs: Float64Array;
}

/** Its outputs are `VALUE_SCALE * WEIGHT_SCALE` to 1, and the next call of any network overwrites them. */
export type Network = (inputs: Int8Array) => Int32Array;

/** The inputs of a layer that are not zero, which is about half of them, and which ones they are. */
const activeValues = new Float64Array(WIDEST);
const activeRows = new Uint8Array(WIDEST);
const sums = new Float64Array(WIDEST / 2);
const outputs = new Int32Array(WIDEST);

function multiply({ width, rows, pairs }: Layer, active: number): void {
  const rowLength = (width >> 1) & 0xff;
  for (let first = 0; first < rowLength; first += BLOCK / 2) {
    const start = (first * rows) & 0xffff;
    let a = 0;
    let b = 0;
    let c = 0;
    let d = 0;
    let e = 0;
    let f = 0;
    let g = 0;
    let h = 0;
    for (let index = 0; index < active; index++) {
      const value = activeValues[index];
      // The mask tells the optimiser that the sums below cannot overflow.
      const at = (start + activeRows[index] * (BLOCK / 2)) & 0xffff;
      a += value * pairs[at];
      b += value * pairs[at + 1];
      c += value * pairs[at + 2];
      d += value * pairs[at + 3];
      e += value * pairs[at + 4];
      f += value * pairs[at + 5];
      g += value * pairs[at + 6];
      h += value * pairs[at + 7];
    }
    sums[first] = a;
    sums[first + 1] = b;
    sums[first + 2] = c;
    sums[first + 3] = d;
    sums[first + 4] = e;
    sums[first + 5] = f;
    sums[first + 6] = g;
    sums[first + 7] = h;
  }
  for (let pair = 0; pair < rowLength; pair++) {
    const high = Math.floor(sums[pair] * (1 / HIGH) + 0.5);
    outputs[2 * pair] = sums[pair] - high * HIGH;
    outputs[2 * pair + 1] = high;
  }
}

/** Lists a value after the `active` ones, if it is not zero, and returns their new number. */
function activate(active: number, row: number, value: number): number {
  activeValues[active] = value;
  activeRows[active] = row;
  return active + ((value | -value) >>> 31);
}

/** `sizes` are of the inputs and then of each layer, a multiple of 16. Hidden layers are rectified. */
export function createNetwork(sizes: readonly number[], weights: Int16Array): Network {
  let used = 0;
  const layers = sizes.slice(1).map((width, index): Layer => {
    const rows = sizes[index] + 1;
    const pairs = new Float64Array((rows * width) / 2);
    for (let row = 0; row < rows; row++) {
      for (let output = 0; output < width; output += 2, used += 2) {
        const place = output % BLOCK;
        pairs[((output - place) * rows + row * BLOCK + place) / 2] = weights[used] + weights[used + 1] * HIGH;
      }
    }
    return { width, rows, pairs };
  });
  if (used !== weights.length)
    throw new RangeError(`the network needs ${used} weights, not ${weights.length}`);

  return (inputs) => {
    let active = 0;
    for (let row = 0; row < inputs.length; row++) active = activate(active, row, inputs[row]);
    multiply(layers[0], activate(active, inputs.length, VALUE_SCALE));
    for (let index = 1; index < layers.length; index++) {
      const { width } = layers[index - 1];
      active = 0;
      for (let row = 0; row < width; row++) {
        const value = (outputs[row] + (1 << (WEIGHT_BITS - 1))) >> WEIGHT_BITS;
        active = activate(active, row, value & ~(value >> 31));
      }
      multiply(layers[index], activate(active, width, VALUE_SCALE));
    }
    return outputs;
  };
}

export const parseWeights = (text: string): Int16Array => Int16Array.from(JSON.parse(text));

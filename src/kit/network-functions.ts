// A network's functions. `Math.exp` and its like differ between JavaScript engines, so these use only the four
// operations and `Math.sqrt`, which do not. Seeded games depend on every bit of their answers.

const HALVINGS = 8;
/** Beyond this, the result is too small to matter beside 1. */
const MOST_DECAY = 40;

/** e^-x for x from 0. */
export function decay(x: number): number {
  const small = Math.min(x, MOST_DECAY) / (1 << HALVINGS);
  let value = 1;
  for (let term = 6; term > 0; term--) value = 1 - (small * value) / term;
  for (let halving = 0; halving < HALVINGS; halving++) value *= value;
  return value;
}

function tanh(x: number): number {
  const rest = decay(2 * Math.abs(x));
  return (Math.sign(x) * (1 - rest)) / (1 + rest);
}

/** With these, `decay` reaches past the least 64-bit number. */
const FURTHER_HALVINGS = 5;

function exp(x: number): number {
  let value = decay(Math.abs(x) / (1 << FURTHER_HALVINGS));
  for (let halving = 0; halving < FURTHER_HALVINGS; halving++) value *= value;
  return x > 0 ? 1 / value : value;
}

/** Scales x to near 1, where the series of 2 atanh((x - 1) / (x + 1)) is short. */
function log(x: number): number {
  if (x === 0) return -Infinity;
  if (!(x > 0 && x < Infinity)) return x < 0 ? Number.NaN : x;
  let doublings = 0;
  let near = x;
  for (; near > Math.SQRT2; near /= 2) doublings++;
  for (; near < Math.SQRT1_2; near *= 2) doublings--;
  const ratio = (near - 1) / (near + 1);
  let series = 0;
  for (let term = 15; term > 0; term -= 2) series = 1 / term + ratio * ratio * series;
  return doublings * Math.LN2 + 2 * ratio * series;
}

/** Abramowitz and Stegun's formula 7.1.26, which is right to 1.5e-7. */
function erf(x: number): number {
  const t = 1 / (1 + 0.3275911 * Math.abs(x));
  const sum =
    t * (0.254829592 + t * (-0.284496736 + t * (1.421413741 + t * (-1.453152027 + t * 1.061405429))));
  return Math.sign(x) * (1 - sum * decay(x * x));
}

export const FUNCTIONS = {
  add: (a: number, b: number) => a + b,
  subtract: (a: number, b: number) => a - b,
  multiply: (a: number, b: number) => a * b,
  divide: (a: number, b: number) => a / b,
  maximum: (a: number, b: number) => Math.max(a, b),
  minimum: (a: number, b: number) => Math.min(a, b),
  greater: (a: number, b: number) => +(a > b),
  where: (test: number, a: number, b: number) => (test === 0 ? b : a),
  sqrt: (x: number) => Math.sqrt(x),
  sigmoid: (x: number) => (1 + tanh(x / 2)) / 2,
  tanh,
  exp,
  log,
  erf,
};
export type FunctionName = keyof typeof FUNCTIONS;

export const ACTIVATIONS = ['tanh', 'relu', 'none'] as const;
export type Activation = (typeof ACTIVATIONS)[number];

export function activate(sum: number, activation: Activation): number {
  if (activation === 'none') return sum;
  return activation === 'relu' ? Math.max(sum, 0) : tanh(sum);
}

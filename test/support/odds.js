import assert from 'node:assert/strict';

/** Fails if samples hold a value that cannot be, or miss the weights by more than chance would once in 30,000. */
export function assertDistribution(samples, weights) {
  const total = [...weights.values()].reduce((sum, weight) => sum + weight);
  const counts = new Map();
  for (const sample of samples) {
    assert.ok(weights.get(sample) > 0, `${sample} should never be drawn`);
    counts.set(sample, (counts.get(sample) ?? 0) + 1);
  }
  // Pearson's test needs a few of each, so the rare values are pooled.
  const rare = { seen: 0, expected: 0 };
  const bins = [];
  for (const [value, weight] of weights) {
    const bin = { seen: counts.get(value) ?? 0, expected: (samples.length * weight) / total };
    if (bin.expected >= 10) bins.push(bin);
    else Object.assign(rare, { seen: rare.seen + bin.seen, expected: rare.expected + bin.expected });
  }
  if (rare.expected > 0) bins.push(rare);
  const chiSquared = bins.reduce((sum, { seen, expected }) => sum + (seen - expected) ** 2 / expected, 0);
  // Wilson and Hilferty's approximation, at four standard deviations.
  const freedom = bins.length - 1;
  const limit = freedom * (1 - 2 / (9 * freedom) + 4 * Math.sqrt(2 / (9 * freedom))) ** 3;
  assert.ok(chiSquared < limit, `chi-squared is ${chiSquared.toFixed(1)}, and the limit ${limit.toFixed(1)}`);
}

export const range = (first, last) => Array.from({ length: last - first + 1 }, (_, index) => first + index);
export const evenly = (values) => new Map(values.map((value) => [value, 1]));
export const sample = (count, draw) => Array.from({ length: count }, (_, seed) => draw(seed));

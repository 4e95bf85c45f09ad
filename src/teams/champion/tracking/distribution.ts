// The cells where one rival may be. Hypotheses share these lists, so a finished one is never changed.

/** A cell and then its chance, for each cell. Most have fewer than five. */
export type Distribution = readonly number[];

export const certainly = (cell: number): Distribution => [cell, 1];

export function chanceOf(distribution: Distribution, cell: number): number {
  for (let at = 0; at < distribution.length; at += 2)
    if (distribution[at] === cell) return distribution[at + 1];
  return 0;
}

export function likeliestCell(distribution: Distribution): number {
  let best = 0;
  for (let at = 2; at < distribution.length; at += 2)
    if (distribution[at + 1] > distribution[best + 1]) best = at;
  return distribution[best] | 0;
}

export function addChance(unfinished: number[], cell: number, chance: number): void {
  let at = 0;
  while (at < unfinished.length && unfinished[at] !== cell) at += 2;
  if (at < unfinished.length) unfinished[at + 1] += chance;
  else unfinished.push(cell, chance);
}

/** Scales the chances to a sum of 1, and returns the sum that they had. */
export function normalise(unfinished: number[]): number {
  let total = 0;
  for (let at = 1; at < unfinished.length; at += 2) total += unfinished[at];
  for (let at = 1; at < unfinished.length; at += 2) unfinished[at] /= total;
  return total;
}

/** A rival's only cell is kept. */
export function without(distribution: Distribution, cell: number): Distribution {
  if (distribution.length === 2 || chanceOf(distribution, cell) === 0) return distribution;
  const rest = distribution.filter((_, at) => distribution[at & ~1] !== cell);
  normalise(rest);
  return rest;
}

/** `other` has this share of the result. */
export function mixture(one: Distribution, other: Distribution, share: number): Distribution {
  if (one === other || share === 1) return other;
  const mixed = one.map((number, at) => (at & 1 ? number * (1 - share) : number));
  for (let at = 0; at < other.length; at += 2) addChance(mixed, other[at], other[at + 1] * share);
  return mixed;
}

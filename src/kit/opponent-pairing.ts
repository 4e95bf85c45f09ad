// Which opponent is which of a turn's four sightings. Nothing here lasts from one turn to the next.

// Exported through copies, because the optimiser does not fold what is exported.
const shared = new Int8Array(4);
const alone = new Float64Array(16);
const joint = new Float64Array(16);

/** The rank that each sighting goes by: those that are alike share one. */
export const sharedRanks: Int8Array = shared;
/** By pair, which is `opponent * 4 + rank`: how well they fit. */
export const fit: Float64Array = alone;
/** The same, given that the other three must fit too. */
export const jointFit: Float64Array = joint;

/** The 24 ways to give each opponent a sighting of its own, as four ranks of two bits, with opponent 0's highest. */
const PAIRINGS = Uint8Array.from({ length: 256 }, (_, ranks) => ranks).filter(
  (ranks) =>
    ((1 << (ranks >> 6)) | (1 << ((ranks >> 4) & 3)) | (1 << ((ranks >> 2) & 3)) | (1 << (ranks & 3))) === 15,
);
/** By pair: a bit for each of the pairings that have it. */
const PAIRINGS_WITH = new Int32Array(16).map((_, pair) =>
  PAIRINGS.reduce(
    (bits, ranks, index) => bits | (+(((ranks >> (6 - 2 * (pair >> 2))) & 3) === (pair & 3)) << index),
    0,
  ),
);

/**
 * Works out `jointFit` from `fit`, given a bit for each pair that fits at all. Returns whether the sightings can be
 * of these opponents.
 */
export function pairWithSightings(fitting: number): boolean {
  let ruledOut = 0;
  for (let rank = 0; rank < 4; rank++) {
    // Each mask is all ones if that opponent does not fit. Branches here could not be predicted.
    const bits = fitting >> shared[rank];
    ruledOut |=
      (PAIRINGS_WITH[rank] & ((bits & 1) - 1)) |
      (PAIRINGS_WITH[4 + rank] & (((bits >> 4) & 1) - 1)) |
      (PAIRINGS_WITH[8 + rank] & (((bits >> 8) & 1) - 1)) |
      (PAIRINGS_WITH[12 + rank] & (((bits >> 12) & 1) - 1));
    joint[rank] = joint[4 + rank] = joint[8 + rank] = joint[12 + rank] = 0;
  }
  const possible = ~ruledOut & ((1 << 24) - 1);
  for (let left = possible; left !== 0; left &= left - 1) {
    const ranks = PAIRINGS[31 - Math.clz32(left & -left)];
    const first = shared[ranks >> 6];
    const second = 4 + shared[(ranks >> 4) & 3];
    const third = 8 + shared[(ranks >> 2) & 3];
    const fourth = 12 + shared[ranks & 3];
    const chance = alone[first] * alone[second] * alone[third] * alone[fourth];
    joint[first] += chance;
    joint[second] += chance;
    joint[third] += chance;
    joint[fourth] += chance;
  }
  return possible !== 0;
}

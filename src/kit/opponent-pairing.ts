// Which opponent is which of a turn's four sightings. Nothing here lasts from one turn to the next.

// Exported through copies, because the optimiser does not fold what is exported.
const shared = new Int8Array(4);
const alone = new Float64Array(16);
const joint = new Float64Array(16);

/** The rank that each sighting goes by: those that are alike share one. */
export const sharedRanks: Int8Array = shared;
/** By `opponent * 4 + rank`: how well they fit. */
export const fit: Float64Array = alone;
/** The same, given that the other three must fit too. */
export const jointFit: Float64Array = joint;

/** Mostly each opponent fits sightings that no other does. */
function isObvious(): boolean {
  let claimed = 0;
  for (let first = 0; first < 16; first += 4) {
    let fitting = 0;
    for (let rank = 0; rank < 4; rank++) fitting |= +(alone[first + rank] > 0) << rank;
    if (fitting === 0 || (fitting & claimed) !== 0) return false;
    claimed |= fitting;
  }
  return true;
}

/** Tries every way to give each opponent a sighting of its own. */
function tryEveryPairing(): void {
  for (let a = 0; a < 4; a++) {
    const first = shared[a];
    for (let b = 0; b < 4 && alone[first] > 0; b++) {
      const second = 4 + shared[b];
      for (let c = 0; c < 4 && b !== a && alone[second] > 0; c++) {
        const third = 8 + shared[c];
        if (c === a || c === b || alone[third] === 0) continue;
        const fourth = 12 + shared[6 - a - b - c];
        const chance = alone[first] * alone[second] * alone[third] * alone[fourth];
        joint[first] += chance;
        joint[second] += chance;
        joint[third] += chance;
        joint[fourth] += chance;
      }
    }
  }
}

/** Works out `jointFit` from `fit`. Returns whether the sightings can be of these opponents at all. */
export function pairWithSightings(): boolean {
  const obvious = isObvious();
  for (let pair = 0; pair < 16; pair++) joint[pair] = obvious ? alone[pair] : 0;
  if (!obvious) tryEveryPairing();
  return joint[0] + joint[1] + joint[2] + joint[3] > 0;
}

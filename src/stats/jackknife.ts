// The sampling error of any estimate, from how it moves when each group of samples is left out in turn.

/** Student's t at 97.5%, from one degree of freedom up. */
const T_95 = [12.71, 4.3, 3.18, 2.78, 2.57, 2.45, 2.36, 2.31, 2.26, 2.23, 2.2, 2.18, 2.16, 2.14, 2.13];

export const MOST_GROUPS = T_95.length + 1;

/** Half the width of the 95% interval. Takes the estimate without each of the independent groups. */
export function jackknifeReach(estimates: readonly number[]): number {
  const groups = estimates.length;
  if (groups < 2) return Infinity;
  const mean = estimates.reduce((sum, each) => sum + each, 0) / groups;
  const squares = estimates.reduce((sum, each) => sum + (each - mean) ** 2, 0);
  return T_95[groups - 2] * Math.sqrt((squares * (groups - 1)) / groups);
}

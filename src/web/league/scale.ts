const STEPS = [25, 50, 100, 200, 250, 500, 1000, 2000];
const MOST_STEPS = 5;
const ROOM = 60;

/**
 * A scale with round marks that holds these ratings. Intervals do not count, since that of a new version would
 * squeeze all the rest. `shareOf` is from 0 to 1, and cuts them off.
 */
export function scaleFor(ratings: readonly number[]) {
  const low = Math.min(...ratings) - ROOM;
  const high = Math.max(...ratings) + ROOM;
  const step = STEPS.find((size) => (high - low) / size <= MOST_STEPS) ?? high - low;
  const first = Math.ceil(low / step);
  return {
    marks: Array.from({ length: Math.floor(high / step) - first + 1 }, (_, index) => (first + index) * step),
    shareOf: (rating: number) => Math.min(Math.max((rating - low) / (high - low), 0), 1),
  };
}

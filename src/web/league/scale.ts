import type { LeagueRating } from '../../league/routes.ts';

const STEPS = [25, 50, 100, 200, 250, 500, 1000, 2000];
const MOST_STEPS = 5;
const ROOM = { least: 40, most: 300 };

/**
 * A scale with round marks that holds these ratings and a typical interval, since that of a new version would
 * squeeze all the rest. `shareOf` is from 0 to 1, and cuts off what is beyond.
 */
export function scaleFor(rated: readonly LeagueRating[]) {
  const ratings = rated.map(({ rating }) => rating);
  const margins = rated.map(({ rating, interval }) => interval[1] - rating).sort((a, b) => a - b);
  const room = Math.min(Math.max(margins[margins.length >> 1] * 1.2, ROOM.least), ROOM.most);
  const low = Math.min(...ratings) - room;
  const high = Math.max(...ratings) + room;
  const step = STEPS.find((size) => (high - low) / size <= MOST_STEPS) ?? high - low;
  const first = Math.ceil(low / step);
  return {
    marks: Array.from({ length: Math.floor(high / step) - first + 1 }, (_, index) => (first + index) * step),
    shareOf: (rating: number) => Math.min(Math.max((rating - low) / (high - low), 0), 1),
  };
}

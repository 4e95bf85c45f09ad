// A team's share of the points, with its interval.
import { Z_95 } from '../../stats/pairs.ts';
import type { SeriesTally } from '../cows/series.ts';

export interface Share {
  readonly share: number;
  readonly low: number;
  readonly high: number;
}

type Points = Pick<SeriesTally, 'pointsFor' | 'pointsAgainst'>;

/**
 * Wilson's 95% interval, from the points of each pair of games. A pair's points share a seed, so where pairs
 * differ by more than chance, the points count for fewer. With no points, the share is one half.
 */
export function shareOfPoints(pairs: readonly Points[]): Share {
  const sum = (of: (pair: Points) => number) => pairs.reduce((total, pair) => total + of(pair), 0);
  const pointsIn = ({ pointsFor, pointsAgainst }: Points) => pointsFor + pointsAgainst;
  const points = sum(pointsIn);
  if (points === 0) return { share: 0.5, low: 0, high: 1 };
  const share = sum(({ pointsFor }) => pointsFor) / points;
  const expectedSpread = points * share * (1 - share);
  const spread = sum((pair) => (pair.pointsFor - share * pointsIn(pair)) ** 2);
  const samples = spread > expectedSpread ? (points * expectedSpread) / spread : points;
  const prior = Z_95 ** 2 / samples;
  const centre = (share + prior / 2) / (1 + prior);
  const reach = Math.sqrt(prior * share * (1 - share) + prior ** 2 / 4) / (1 + prior);
  return { share, low: Math.max(centre - reach, 0), high: Math.min(centre + reach, 1) };
}

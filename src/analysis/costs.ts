// What each flaw costs, with an interval, and which of them can be told from nothing.
import { Charged } from '../game/measures/lapses.ts';
import { jackknifeReach } from '../stats/jackknife.ts';
import { type Evidence, harmOf, weighFlaws } from './blame.ts';
import type { FlawKind } from './flaws.ts';
import { ratio, sum } from './stats.ts';

export interface Cost {
  /** In points a game. */
  readonly cost: number;
  readonly costInterval: readonly [number, number];
}

/** A team that wins no point has no odds to improve on. */
const LEAST_POINT_SHARE = 0.05;
/** What a lapse does to the odds depends on both teams, so an interval allows for weights this far out either way. */
const WEIGHT_ERROR = 3;
/** Of the points played. */
const LEAST_SHARE_SHOWN = 0.01;

const rounded = (points: number) => Math.round(points * 1000) / 1000;

export const costOf = (cost: number, low: number, high: number): Cost => ({
  cost: rounded(cost),
  costInterval: [rounded(Math.max(low, 0)), rounded(high)],
});

/** The points that the odds without any flaw would turn from lost to won, shared out by the flaws' harm. */
function estimate(evidence: Evidence) {
  const harms = new Map(Array.from(weighFlaws(evidence), ([kind, signs]) => [kind, harmOf(signs)]));
  const total = sum([...harms.values()]);
  const [lost, won] = [evidence.own[Charged.PointsLost], evidence.other[Charged.PointsLost]];
  const share = Math.max(ratio(won, won + lost), LEAST_POINT_SHARE);
  return (kind: FlawKind, scale = 1) => {
    const turned = 1 - 1 / (1 + share * Math.expm1(scale * total));
    return ratio(lost, evidence.games) * turned * ratio(harms.get(kind) ?? 0, total);
  };
}

/** `withoutEachGroup` is the evidence less each group of games in turn. The costliest is first. */
export function provenCosts(
  kinds: readonly FlawKind[],
  all: Evidence,
  withoutEachGroup: readonly Evidence[],
): (Cost & { kind: FlawKind })[] {
  const [lost, won] = [all.own[Charged.PointsLost], all.other[Charged.PointsLost]];
  const costIn = estimate(all);
  const others = withoutEachGroup.map(estimate);
  function bound(kind: FlawKind, scale: number, direction: 1 | -1): number {
    const cost = costIn(kind, scale);
    // A few points that all went alike show no spread, and still prove little.
    const reach = Math.max(
      jackknifeReach(others.map((other) => other(kind, scale))),
      (2 * cost) / Math.sqrt(lost),
    );
    return cost + direction * reach;
  }
  return kinds
    .filter((kind) => lost > 0 && costIn(kind) >= (LEAST_SHARE_SHOWN * (won + lost)) / all.games)
    .toSorted((first, second) => costIn(second) - costIn(first))
    .map((kind) => {
      const high = Math.min(bound(kind, WEIGHT_ERROR, 1), lost / all.games);
      const low = Math.min(bound(kind, 1 / WEIGHT_ERROR, -1), bound(kind, 1, -1));
      return { kind, ...costOf(costIn(kind), low, high) };
    })
    .filter(({ costInterval: [low] }) => low > 0);
}

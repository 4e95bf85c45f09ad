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
/** What a lapse does to the odds depends on both teams, so a flaw's weight may be out by this factor. */
const WEIGHT_ERROR = 4;
/** Beyond this a team loses every point, and its games cannot show how good it would otherwise be. */
const MOST_HARM = 5;
const FEWEST_POINTS_LOST = 5;
/** Of the points played. */
const LEAST_SHARE_SHOWN = 0.02;

const rounded = (points: number) => Math.round(points * 1000) / 1000;

export const costOf = (cost: number, low: number, high: number): Cost => ({
  cost: rounded(cost),
  costInterval: [rounded(Math.max(low, 0)), rounded(high)],
});

/** `cost` shares out, by the flaws' harm, the points that the odds without any flaw would turn from lost to won. */
function estimate(evidence: Evidence) {
  const harms = new Map(Array.from(weighFlaws(evidence), ([kind, signs]) => [kind, harmOf(signs)]));
  const total = sum([...harms.values()]);
  const [lost, won] = [evidence.own[Charged.PointsLost], evidence.other[Charged.PointsLost]];
  const harm = (kind: FlawKind) => harms.get(kind) ?? 0;
  function cost(kind: FlawKind, scale = 1): number {
    const share = Math.max(ratio(won, won + lost), LEAST_POINT_SHARE);
    const own = scale * harm(kind);
    const whole = total - harm(kind) + own;
    const turned = 1 - 1 / (1 + share * Math.expm1(Math.min(whole, scale * MOST_HARM)));
    return ratio(lost, evidence.games) * turned * ratio(own, whole);
  }
  return { harm, cost };
}

/** `withoutEachGroup` is the evidence less each group of games in turn. The costliest is first. */
export function provenCosts(
  kinds: readonly FlawKind[],
  all: Evidence,
  withoutEachGroup: readonly Evidence[],
): (Cost & { kind: FlawKind })[] {
  const [lost, won] = [all.own[Charged.PointsLost], all.other[Charged.PointsLost]];
  if (lost < FEWEST_POINTS_LOST) return [];
  const { harm, cost } = estimate(all);
  const others = withoutEachGroup.map(estimate);
  const isProven = (kind: FlawKind) => harm(kind) > jackknifeReach(others.map((other) => other.harm(kind)));

  /** A cost is a product of estimates, so its error is a factor. */
  function bound(kind: FlawKind, direction: 1 | -1): number {
    const scale = WEIGHT_ERROR ** direction;
    const reach = jackknifeReach(others.map((other) => other.cost(kind, scale))) / cost(kind, scale);
    // A few points that all went alike show no spread, and still say little.
    return cost(kind, scale) * Math.exp(direction * Math.max(reach, 2 / Math.sqrt(lost)));
  }

  // Beside a far greater flaw that is still in doubt, a lesser one may be only its symptom.
  const doubtful = kinds.filter((kind) => !isProven(kind)).map((kind) => cost(kind) / 2);
  const least = Math.max((LEAST_SHARE_SHOWN * (won + lost)) / all.games, ...doubtful);
  return kinds
    .filter((kind) => isProven(kind) && cost(kind) >= least)
    .toSorted((first, second) => cost(second) - cost(first))
    .map((kind) => ({
      kind,
      ...costOf(cost(kind), bound(kind, -1), Math.min(bound(kind, 1), lost / all.games)),
    }))
    .filter(({ costInterval: [low] }) => low > 0);
}

// Weighs the lapses of the points that a team lost against what sound teams, and its opponent, do.
import { BallArea, Charged, Seen, Waste } from '../game/measures/lapses.ts';
import { FLAWS, type FlawKind, type Sign } from './flaws.ts';
import { ratio, sum } from './stats.ts';

/** Sums over games, laid out by `Charged`. The opponent's stop before its lost points' lapses. */
export interface Evidence {
  readonly games: number;
  readonly own: readonly number[];
  readonly other: readonly number[];
}

export interface WeighedSign {
  readonly sign: Sign;
  /** By player: the lapses beyond what is to be expected. */
  readonly excess: readonly number[];
  /** In log-odds of losing a point. */
  readonly harm: number;
}

export const MEMBERS = [0, 1, 2, 3];
/** A habit that the opponent has too explains little of why the opponent scored. */
const DISCOUNT_IF_SHARED = 0.7;

/** By player, in the points that the team lost. */
export const seenIn = ({ own }: Evidence, seen: number): number[] =>
  MEMBERS.map((member) => own[Charged.InLostPoints + member * Seen.PerPlayer + seen]);

export const rateInAllPoints = (charged: readonly number[], { lapse, occasions }: Sign): number =>
  ratio(charged[Charged.InAllPoints + lapse], charged[Charged.InAllPoints + occasions]);

const wastedChases = (evidence: Evidence, member: number) =>
  sum(
    Array.from({ length: Waste.Blocked }, (_, waste) => seenIn(evidence, Seen.WastedChases + waste)[member]),
  );

const isWing = (area: BallArea) => area <= BallArea.SouthWing;

/** How a player does away from a sign's area. Until it has shown otherwise, it does as badly. */
function rateElsewhere(evidence: Evidence, { area, isCollective }: Sign, member: number): number {
  if (area === undefined) return 0;
  if (isCollective) {
    const onOtherWing = (seen: Seen) => sum(seenIn(evidence, seen + 1 - area)) + 1;
    return onOtherWing(Seen.Uncovered) / onOtherWing(Seen.TurnsOnWing);
  }
  const areas = isWing(area) ? [BallArea.NorthWing, BallArea.SouthWing] : [area];
  const within = (seen: Seen) => sum(areas.map((each) => seenIn(evidence, seen + each)[member]));
  const chases = seenIn(evidence, Seen.Chases)[member] - within(Seen.ChasesIn);
  return (wastedChases(evidence, member) - within(Seen.WastedChasesIn) + 1) / (chases + 1);
}

function weigh(evidence: Evidence, sign: Sign): WeighedSign {
  const { isCollective, isContest, area } = sign;
  const [lapses, occasions] = [seenIn(evidence, sign.lapse), seenIn(evidence, sign.occasions)];
  const teamRate = ratio(sum(lapses), sum(occasions));
  const opponentsRate = rateInAllPoints(evidence.other, sign);
  const excess = MEMBERS.map((member) => {
    // Any team stands worse in the points that it loses, so a collective habit must show in the others too.
    const rate = isCollective
      ? Math.min(teamRate, rateInAllPoints(evidence.own, sign))
      : ratio(lapses[member], occasions[member]);
    const expected = Math.max(
      sign.usual + rateElsewhere(evidence, sign, member),
      isContest ? opponentsRate : 0,
    );
    return Math.max(rate - expected, 0) * occasions[member];
  });
  // A lapse in one area matters as much as the ball is there.
  const whole = sum(
    seenIn(evidence, area === undefined ? sign.occasions : isCollective ? Seen.Turns : Seen.Chases),
  );
  // A player who always fails gets few occasions, so its part lies between its share of them and a quarter.
  const part = (member: number) =>
    isCollective || area !== undefined ? 1 : Math.sqrt(ratio(whole, MEMBERS.length * occasions[member]));
  const share = ratio(sum(excess.map((lapses, member) => lapses * part(member))), whole);
  const shared = isContest || area !== undefined ? 0 : Math.min(ratio(opponentsRate, teamRate), 1);
  return { sign, excess, harm: sign.weight * share * (1 - DISCOUNT_IF_SHARED * shared) };
}

/** Each flaw's signs. Turns that are wasted only in some area are charged to that area, and to nothing else. */
export function weighFlaws(evidence: Evidence): Map<FlawKind, WeighedSign[]> {
  const kinds = Object.keys(FLAWS) as FlawKind[];
  const flaws = kinds.map((kind) => FLAWS[kind].map((sign: Sign) => weigh(evidence, sign)));
  const [onWings, atEnds] = [true, false].map((wings) =>
    sum(
      flaws
        .flat()
        .filter(({ sign }) => sign.area !== undefined && !sign.isCollective && isWing(sign.area) === wings)
        .flatMap(({ excess }) => excess),
    ),
  );
  const local = ratio(
    Math.max(onWings, atEnds),
    sum(MEMBERS.map((member) => wastedChases(evidence, member))),
  );
  function shareKept({ lapse, area, isCollective }: Sign): number {
    if (lapse < Seen.WastedChasesIn && lapse % Waste.Kinds < Waste.Blocked) return 1 - local;
    return area === undefined || isCollective || isWing(area) === onWings >= atEnds ? 1 : 0;
  }
  const kept = (each: WeighedSign) => ({ ...each, harm: each.harm * shareKept(each.sign) });
  return new Map(kinds.map((kind, index) => [kind, flaws[index].map(kept)]));
}

export const harmOf = (signs: readonly WeighedSign[]): number => sum(signs.map(({ harm }) => harm));

// The ratings of every version that has played, fitted afresh to all the rated games.
import type { Side } from '../game/team.ts';
import { type Rating, ratingOf } from '../stats/ratings.ts';
import { fitStrengths, type Meeting } from '../stats/strengths.ts';

/** Less than a point. */
const TOLERANCE = 0.005;
const MOST_VERSIONS = 2 ** 26;

/** Its sides are versions. */
export interface RatedGame extends Readonly<Record<Side, number>> {
  readonly winner: Side | null;
}

export interface FittedVersion extends Rating {
  readonly wins: number;
  readonly draws: number;
  readonly losses: number;
}

export class LadderFit {
  readonly #versions = new Map<number, { place: number; wins: number; draws: number; losses: number }>();
  readonly #meetings = new Map<number, Meeting>();
  /** By place. Each fit starts from the last. */
  #strengths = new Float64Array(0);

  add(games: Iterable<RatedGame>): void {
    for (const { west, east, winner } of games) {
      const sides = { west: this.#recordOf(west), east: this.#recordOf(east) };
      const [a, b] = west < east ? [sides.west, sides.east] : [sides.east, sides.west];
      const key = a.place * MOST_VERSIONS + b.place;
      const meeting = this.#meetings.get(key) ?? { a: a.place, b: b.place, games: 0, winsOfA: 0 };
      if (meeting.games++ === 0) this.#meetings.set(key, meeting);
      meeting.winsOfA += winner === null ? 0.5 : Number(sides[winner] === a);
      for (const side of [a, b])
        side[winner === null ? 'draws' : sides[winner] === side ? 'wins' : 'losses']++;
    }
  }

  /** Of those of `wanted` that have played. The anchor, once it has played, has the mean rating. */
  ratings(wanted: readonly number[], anchor?: number): Map<number, FittedVersion> {
    const strengths = new Float64Array(this.#versions.size);
    strengths.set(this.#strengths);
    this.#strengths = strengths;
    const variances = fitStrengths(strengths, [...this.#meetings.values()], TOLERANCE).localVariances();
    const anchored = anchor === undefined ? undefined : this.#versions.get(anchor);
    const origin = anchored ? strengths[anchored.place] : 0;
    const fitted = new Map<number, FittedVersion>();
    for (const version of wanted) {
      const record = this.#versions.get(version);
      if (!record) continue;
      const { place, ...games } = record;
      fitted.set(version, { ...ratingOf(strengths[place] - origin, variances[place]), ...games });
    }
    return fitted;
  }

  #recordOf(version: number) {
    const record = this.#versions.get(version) ?? {
      place: this.#versions.size,
      wins: 0,
      draws: 0,
      losses: 0,
    };
    this.#versions.set(version, record);
    return record;
  }
}

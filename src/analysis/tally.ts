import { Count, type Measures, zeros } from '../game/measures/counts.ts';
import { Charged, Seen, unpackMoment } from '../game/measures/lapses.ts';
import type { GameResult } from '../game/result.ts';
import { otherSide, type PlayerNumber, type Side } from '../game/team.ts';
import { jackknifeReach, MOST_GROUPS } from '../stats/jackknife.ts';
import { count, figure } from '../terminal/wording.ts';
import { type Evidence, weighFlaws } from './blame.ts';
import { type Cost, costOf, provenCosts } from './costs.ts';
import { describeMoment, diagnose } from './diagnosis.ts';
import type { FlawKind } from './flaws.ts';
import { statsOf, type TeamStats } from './stats.ts';

const MOST_FINDINGS = 3;
/** A typical game is chosen from the first so many in which the thing happened. */
const MOST_EXAMPLES = 51;

/** A moment in the game with this seed in which the team played this side, after `tick` ticks. */
export interface Example {
  /** Among the games analysed, from 0. */
  readonly game: number;
  readonly seed: number;
  readonly side: Side;
  readonly tick: number;
  /** The tick of the lapse itself, which is at most a round later. */
  readonly happensAt: number;
}

export interface Finding extends Example, Cost {
  readonly kind: FlawKind | 'forfeits';
  readonly text: string;
  /** Those who have the flaw, unless it is the whole team's. */
  readonly players: readonly PlayerNumber[];
  /** Whom the moment is about. It is on turn at `tick`. A forfeit has none. */
  readonly player?: PlayerNumber;
  /** What happens in the moment. */
  readonly moment: string;
  /** Opens the moment, if a command can name both teams. */
  readonly command?: string;
}

export interface ByTeam<Value> {
  readonly a: Value;
  readonly b: Value;
}

/** A tally as plain data, which the studio's server sends to its page. */
export type AnalysisReport = Pick<AnalysisTally, 'games' | 'stats' | 'findings' | 'maps'>;

/** Adds the start of one side's half of `values`. */
function addHalf(
  totals: number[],
  values: readonly number[],
  half: number,
  length = values.length / 2,
): void {
  const first = (half * values.length) / 2;
  for (let index = 0; index < length; index++) totals[index] = (totals[index] ?? 0) + values[first + index];
}

const newGroup = () => ({
  games: 0,
  own: zeros(Charged.Moments),
  other: zeros(Charged.InLostPoints),
  pointsForfeited: 0,
});
type Group = ReturnType<typeof newGroup>;

function combined(groups: readonly Group[]): Group {
  const all = newGroup();
  for (const { games, own, other, pointsForfeited } of groups) {
    all.games += games;
    all.pointsForfeited += pointsForfeited;
    all.own = all.own.map((total, index) => total + own[index]);
    all.other = all.other.map((total, index) => total + other[index]);
  }
  return all;
}

/** Adds up measured games for team A, in constant memory. The findings depend on the order of the games. */
export class AnalysisTally {
  games = 0;
  /** Each team's layers of zones, and the number of games that they cover. */
  readonly maps = { a: [] as number[], b: [] as number[], games: 0 };
  readonly #counts = { a: zeros(Count.PerSide), b: zeros(Count.PerSide) };
  /** The games are dealt into these, for the intervals. */
  readonly #groups: Group[] = [];
  #samples = 0;
  #lastSeed: number | undefined;
  /** By player, and then by lapse. */
  readonly #examples = Array.from({ length: 4 * Seen.Lapses }, () => [] as (Example & { times: number })[]);
  #forfeits = 0;
  #firstForfeit: (GameResult & { game: number }) | undefined;

  /** `side` is the one that A played. The game's job must have had `measure` set. */
  add({ result, measures }: { result: GameResult; measures?: Measures }, side: Side): void {
    if (!measures) throw new Error('the game was not measured');
    const half = side === 'west' ? 0 : 1;
    const game = this.games++;
    addHalf(this.#counts.a, measures.counts, half);
    addHalf(this.#counts.b, measures.counts, 1 - half);
    if (measures.maps) {
      addHalf(this.maps.a, measures.maps, half);
      addHalf(this.maps.b, measures.maps, 1 - half);
      this.maps.games++;
    }
    const group = this.#groupFor(result);
    group.games++;
    addHalf(group.own, measures.charged, half, Charged.Moments);
    addHalf(group.other, measures.charged, 1 - half, Charged.InLostPoints);
    this.#keepExamples(measures.charged, half * Charged.PerSide, { game, seed: result.seed, side });
    if (result.fault?.side !== side) return;
    group.pointsForfeited += result.points - result[otherSide(side)].score;
    this.#forfeits++;
    this.#firstForfeit ??= { ...result, game };
  }

  get stats(): ByTeam<TeamStats> {
    const { a, b } = this.#counts;
    return { a: statsOf(a, b), b: statsOf(b, a) };
  }

  /** A's forfeits, and then its costliest flaws. */
  get findings(): readonly Finding[] {
    const all = combined(this.#groups);
    const withoutEach = this.#groups.map((_, left) => combined(this.#groups.toSpliced(left, 1)));
    return [...this.#forfeitFindings(all, withoutEach), ...this.#flawFindings(all, withoutEach)].slice(
      0,
      MOST_FINDINGS,
    );
  }

  get report(): AnalysisReport {
    return { games: this.games, stats: this.stats, findings: this.findings, maps: this.maps };
  }

  /** The games of a pair share a seed, so they are one sample. A replay may hide its seed. */
  #groupFor({ seed }: GameResult): Group {
    if (seed === undefined || seed !== this.#lastSeed) this.#samples++;
    this.#lastSeed = seed;
    const index = (this.#samples - 1) % MOST_GROUPS;
    this.#groups[index] ??= newGroup();
    return this.#groups[index];
  }

  #keepExamples(
    charged: readonly number[],
    first: number,
    game: Pick<Example, 'game' | 'seed' | 'side'>,
  ): void {
    for (let member = 0; member < 4; member++)
      for (let lapse = 0; lapse < Seen.Lapses; lapse++) {
        const times = charged[first + Charged.InLostPoints + member * Seen.PerPlayer + lapse];
        const at = member * Seen.Lapses + lapse;
        if (times > 0 && this.#examples[at].length < MOST_EXAMPLES)
          this.#examples[at].push({ ...game, ...unpackMoment(charged[first + Charged.Moments + at]), times });
      }
  }

  /** From the game in which it happened a middling number of times. */
  #typical(player: PlayerNumber, lapse: number): Example {
    const examples = this.#examples[(player - 1) * Seen.Lapses + lapse];
    const { times: _, ...example } = examples.toSorted((first, second) => first.times - second.times)[
      examples.length >> 1
    ];
    return example;
  }

  #flawFindings(all: Evidence, withoutEach: readonly Evidence[]): Finding[] {
    const flaws = weighFlaws(all);
    return provenCosts([...flaws.keys()], all, withoutEach).map(({ kind, ...cost }) => {
      const diagnosis = diagnose(all, flaws.get(kind) ?? []);
      const { text, players, player, sign } = diagnosis;
      const example = this.#typical(player, sign.lapse);
      return {
        kind,
        text,
        ...cost,
        players,
        player,
        moment: describeMoment(diagnosis, example.happensAt),
        ...example,
      };
    });
  }

  /** Even one forfeit is shown. It costs the points that the opponent still lacked. */
  #forfeitFindings(all: Group, withoutEach: readonly Group[]): Finding[] {
    if (!this.#firstForfeit?.fault) return [];
    const { game, seed, points, fault } = this.#firstForfeit;
    const { side, tick } = fault;
    const costIn = ({ pointsForfeited, games }: Group) => pointsForfeited / games;
    const [mean, reach] = [costIn(all), jackknifeReach(withoutEach.map(costIn))];
    const cost = costOf(mean, mean - reach, Math.min(mean + reach, points));
    const text = `The team forfeited ${figure(this.#forfeits)} of ${count(this.games, 'game')}. The first fault (${fault.kind}): ${fault.message}`;
    const moment = `At tick ${tick}, the team forfeits.`;
    return [
      { kind: 'forfeits', text, ...cost, players: [], moment, game, seed, side, tick, happensAt: tick },
    ];
  }
}

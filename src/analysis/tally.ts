import { FIELDS } from '../game/field.ts';
import { Count, type Measures } from '../game/measures/counts.ts';
import type { GameResult } from '../game/result.ts';
import type { Side } from '../game/team.ts';
import { count, figure } from '../terminal/wording.ts';
import { FLAWS } from './flaws.ts';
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
}

export interface Finding extends Example {
  readonly kind: keyof typeof FLAWS | 'forfeits';
  readonly text: string;
  /** An estimate, in squares of ground a game. */
  readonly cost: number;
  /** Opens the moment, if a command can name both teams. */
  readonly command?: string;
}

export interface ByTeam<Value> {
  readonly a: Value;
  readonly b: Value;
}

/** A tally as plain data, which the studio's server sends to its page. */
export type AnalysisReport = Pick<AnalysisTally, 'games' | 'stats' | 'findings' | 'maps'>;

function addHalf(totals: number[], values: readonly number[], half: number): void {
  const length = values.length / 2;
  for (let index = 0; index < length; index++)
    totals[index] = (totals[index] ?? 0) + values[half * length + index];
}

/** Adds up measured games for team A, in constant memory. The findings depend on the order of the games. */
export class AnalysisTally {
  games = 0;
  /** Each team's layers of zones, and the number of games that they cover. */
  readonly maps = { a: [] as number[], b: [] as number[], games: 0 };
  readonly #counts = { a: Array(Count.PerSide).fill(0), b: Array(Count.PerSide).fill(0) };
  /** By count. */
  readonly #examples = Array.from({ length: Count.WithExample }, () => [] as (Example & { times: number })[]);
  #forfeits = 0;
  #firstForfeit: (GameResult & { game: number }) | undefined;

  /** `side` is the one that A played. The game's job must have had `measure` set. */
  add({ result, measures }: { result: GameResult; measures?: Measures }, side: Side): void {
    if (!measures) throw new Error('the game was not measured');
    const half = side === 'west' ? 0 : 1;
    this.games++;
    addHalf(this.#counts.a, measures.counts, half);
    addHalf(this.#counts.b, measures.counts, 1 - half);
    if (measures.maps) {
      addHalf(this.maps.a, measures.maps, half);
      addHalf(this.maps.b, measures.maps, 1 - half);
      this.maps.games++;
    }
    this.#examples.forEach((examples, kind) => {
      const at = half * Count.PerSide + kind;
      const times = measures.counts[at];
      if (times > 0 && examples.length < MOST_EXAMPLES)
        examples.push({
          game: this.games - 1,
          seed: result.seed,
          side,
          tick: measures.counts[at + Count.ExampleTick],
          times,
        });
    });
    if (result.fault?.side !== side) return;
    this.#forfeits++;
    this.#firstForfeit ??= { ...result, game: this.games - 1 };
  }

  get stats(): ByTeam<TeamStats> {
    const { a, b } = this.#counts;
    return { a: statsOf(a, b), b: statsOf(b, a) };
  }

  /** A's costliest flaws, the worst first. */
  get findings(): readonly Finding[] {
    const { a: own, b: other } = this.stats;
    const { games } = this;
    const flaws = Object.entries(FLAWS).flatMap(([kind, check]) => {
      const found = check({ own, other, games });
      if (!found) return [];
      const cost = Math.round(found.ground / games);
      return { kind: kind as Finding['kind'], text: found.text, cost, ...this.#typical(found.shownBy) };
    });
    flaws.sort((first, second) => second.cost - first.cost);
    return [...this.#forfeitFindings(flaws[0]?.cost ?? 0), ...flaws].slice(0, MOST_FINDINGS);
  }

  get report(): AnalysisReport {
    return { games: this.games, stats: this.stats, findings: this.findings, maps: this.maps };
  }

  /** From the game in which it happened a middling number of times. */
  #typical(kind: number): Example {
    const examples = this.#examples[kind].toSorted((first, second) => first.times - second.times);
    const { game, seed, side, tick } = examples[examples.length >> 1];
    return { game, seed, side, tick };
  }

  /** A forfeit loses a game however well the team plays, so nothing costs more. */
  #forfeitFindings(leastCost: number): Finding[] {
    if (!this.#firstForfeit?.fault) return [];
    const { game, seed, rules, points, fault } = this.#firstForfeit;
    const groundOfGame = (points * FIELDS[rules].width) / 2;
    const cost = Math.max(Math.round((this.#forfeits / this.games) * groundOfGame), leastCost);
    const text = `The team forfeited ${figure(this.#forfeits)} of ${count(this.games, 'game')}. The first fault (${fault.kind}): ${fault.message}`;
    return [{ kind: 'forfeits', text, cost, game, seed, side: fault.side, tick: fault.tick }];
  }
}

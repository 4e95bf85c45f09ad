// Side-swapped pairs: two games with one seed, in which the teams change ends. The browser imports this too.
import type { Side } from '../game/team.ts';
import { pairSeed } from '../stats/pairs.ts';

/** One game of a pair. */
export interface Fixture<Team> {
  readonly west: Team;
  readonly east: Team;
  /** The side of the team that was named first. */
  readonly side: Side;
  /** Counted from 0. */
  readonly pair: number;
  readonly seed: number;
}

/** With the first team as west, and then as east. */
export type Pair<Game> = readonly [asWest: Game, asEast: Game];

export function pairOf<Team>(a: Team, b: Team, runSeed: number, pair: number): Pair<Fixture<Team>> {
  const seed = pairSeed(runSeed, pair);
  return [
    { west: a, east: b, side: 'west', pair, seed },
    { west: b, east: a, side: 'east', pair, seed },
  ];
}

/** A run's first `games` games, less the first `skipped`. Both numbers are even. */
export function* pairedGames<Team>(
  a: Team,
  b: Team,
  runSeed: number,
  games: number,
  skipped = 0,
): Generator<Fixture<Team>> {
  for (let pair = skipped / 2; pair < games / 2; pair++) yield* pairOf(a, b, runSeed, pair);
}

/** Puts games back into pairs. They must arrive in the order in which they were scheduled. */
export class PairCollector<Game extends object> {
  #asWest: Game | undefined;

  /** The pairs that these games complete. */
  add(games: Iterable<Game>): Pair<Game>[] {
    const pairs: Pair<Game>[] = [];
    for (const game of games) {
      if (this.#asWest) pairs.push([this.#asWest, game]);
      this.#asWest = this.#asWest ? undefined : game;
    }
    return pairs;
  }
}

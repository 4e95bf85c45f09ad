import { byText, digestOf } from '../common/names.ts';
import type { Entry } from '../entries/admission.ts';
import type { Settings } from '../game/options.ts';
import { ENOUGH } from '../run/batch-size.ts';
import type { PlannedGame } from '../run/jobs.ts';
import { pairSeed } from '../stats/pairs.ts';

/** Entries meet in blocks of this many, so that a large class does not keep dropping teams' optimised code. */
const BLOCK = 32;
const SQUARE = ENOUGH.processes / 2;

/** One game of the round robin. */
export interface Fixture {
  readonly west: Entry;
  readonly east: Entry;
  readonly pair: number;
  readonly seed: number;
}

export function* pairings<Item>(entries: readonly Item[]): Generator<[Item, Item]> {
  for (let block = 0; block < entries.length; block += BLOCK) {
    for (let second = block + 1; second < entries.length; second++) {
      for (let first = block; first < Math.min(second, block + BLOCK); first++)
        yield [entries[first], entries[second]];
    }
  }
}

/** The same pairings in squares of a few teams by as many, so that a batch of games needs few processes. */
export function playingOrder<Item>(entries: readonly Item[]): [Item, Item][] {
  const rank = ([first, second]: [number, number]) =>
    [Math.floor(first / BLOCK), Math.floor(second / SQUARE), Math.floor(first / SQUARE)].reduce(
      (all, part) => all * entries.length + part,
    );
  return [...pairings([...entries.keys()])]
    .sort((a, b) => rank(a) - rank(b))
    .map(([first, second]) => [entries[first], entries[second]]);
}

/** The games between two entries. Their seeds depend on the tournament's and on these two names alone. */
export function* fixturesOf(a: Entry, b: Entry, games: number, tournamentSeed: number): Generator<Fixture> {
  const pairingSeed = digestOf(
    JSON.stringify([tournamentSeed, ...[a.seedLabel ?? a.label, b.seedLabel ?? b.label].sort(byText)]),
  ).readUInt32BE();
  for (let pair = 0; pair < games / 2; pair++) {
    const seed = pairSeed(pairingSeed, pair);
    yield { west: a, east: b, pair, seed };
    yield { west: b, east: a, pair, seed };
  }
}

export function plannedGame(
  { west, east, seed }: Fixture,
  { rules, kickerFollows, points }: Settings,
): PlannedGame {
  return { west: west.team, east: east.team, settings: { rules, kickerFollows, points, seed } };
}

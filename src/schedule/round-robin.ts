import { byText, digestOf } from '../common/names.ts';
import type { Entry } from '../entries/admission.ts';
import { ENOUGH } from '../run/batch-size.ts';
import { type Fixture, pairedGames } from './pairs.ts';

/** Entries meet in blocks of this many, so that a large class does not keep dropping teams' optimised code. */
const BLOCK = 32;
const SQUARE = ENOUGH.processes / 2;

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
export function fixturesOf(
  a: Entry,
  b: Entry,
  games: number,
  tournamentSeed: number,
): Iterable<Fixture<Entry>> {
  const identity = JSON.stringify([tournamentSeed, ...[a.label, b.label].sort(byText)]);
  return pairedGames(a, b, digestOf(identity).readUInt32BE(), games);
}

/** A game's limits depend on its pairing's earlier games, so their order must not depend on the class or the draw. */
export function* fixturesToPlay(
  pairings: Iterable<readonly [Entry, Entry]>,
  games: number,
  tournamentSeed: number,
): Generator<Fixture<Entry>> {
  for (const pairing of pairings) {
    const [a, b] = pairing.toSorted((one, other) => byText(one.key, other.key));
    yield* fixturesOf(a, b, games, tournamentSeed);
  }
}

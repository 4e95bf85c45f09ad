// A Swiss tournament's rounds, as the journal keeps them.
import { UsageError } from '../common/errors.ts';
import { byText, digestOf } from '../common/names.ts';
import type { Entry } from '../entries/admission.ts';
import { OptionError } from '../game/options.ts';
import {
  drawOrder,
  mostRounds,
  nextRound,
  type Pairing,
  pairingsToBeDrawn,
  usualRounds,
} from '../schedule/swiss.ts';
import { count } from '../terminal/wording.ts';
import type { Journal } from './journal.ts';
import type { Ledger, Swiss } from './ledger.ts';
import { totalsOver } from './standings.ts';

export type TournamentFormat = 'round-robin' | 'swiss';

/** Throws if what is asked for does not suit the journal or the number of entries. */
export function settleFormat(
  asked: { format?: TournamentFormat; rounds?: number },
  journal: Journal,
  entries: number,
): TournamentFormat {
  const kept = journal.header && (journal.header.schedule ?? 'round-robin');
  const { format = kept ?? 'round-robin', rounds } = asked;
  if (kept && format !== kept)
    throw new UsageError(
      `${journal.path} holds games played with --format ${kept} (not --format ${format}). Give the same flags to resume, or another --out.`,
    );
  if (rounds === undefined) return format;
  if (format !== 'swiss') throw new OptionError('rounds', (name) => `goes with ${name('format')} swiss`);
  if (rounds > mostRounds(entries) && rounds !== journal.rounds)
    throw new OptionError(
      'rounds',
      `${rounds} is too many: ${entries} entries have all met after ${count(mostRounds(entries), 'round')}`,
    );
  return format;
}

/** What a round's line calls each entry: its key, and a number if a namesake has the same content. */
function namesInRounds(entries: readonly Entry[]): Map<Entry, string> {
  const seen = new Map<string, number>();
  return new Map(
    entries
      .toSorted((a, b) => byText(a.id, b.id))
      .map((entry) => {
        const copy = (seen.get(entry.key) ?? 0) + 1;
        seen.set(entry.key, copy);
        return [entry, copy === 1 ? entry.key : `${entry.key} ${copy}`];
      }),
  );
}

/** Unless they were asked for, they go by the entries in the first draw, so a late entry adds no round. */
function roundsIn({ rounds, drawn }: Journal, entries: number): number {
  const first = drawn.at(0);
  const starters = first ? 2 * first.pairings.length + first.byes.length : entries;
  return rounds ?? Math.max(usualRounds(starters), ...drawn.map(({ number }) => number));
}

/** The rounds that have been drawn, less the pairings of entries that have since changed or gone. */
export function swissIn(journal: Journal, entries: readonly Entry[]): Swiss {
  const rounds = roundsIn(journal, entries.length);
  const byName = new Map([...namesInRounds(entries)].map(([entry, name]) => [name, entry]));
  // A pairing can stand twice if it was drawn again while its first round did not count.
  const seen = new Set<string>();
  const present = (names: readonly string[]): Pairing<Entry>[] => {
    const [a, b] = names.map((name) => byName.get(name));
    const pairing = names.toSorted().join('\n');
    if (!a || !b || a === b || seen.has(pairing)) return [];
    seen.add(pairing);
    return [[a, b]];
  };
  const drawn = journal.drawn
    .filter(({ number }) => number <= rounds)
    .map(({ number, pairings, byes }) => ({
      number,
      pairings: pairings.flatMap(present),
      byes: byes.flatMap((name) => byName.get(name) ?? []),
    }));
  return { rounds, drawn };
}

const standing = ({ entries, disqualified }: Ledger) => entries.filter((entry) => !disqualified.has(entry));

/** Adds the next round to the journal, and says whether there was one. The earlier rounds must have been played. */
export function drawRound(ledger: Ledger, journal: Journal): boolean {
  if (!ledger.swiss) return false;
  const { drawn, rounds } = ledger.swiss;
  const formOf = (entry: Entry) =>
    totalsOver(
      entry,
      ledger
        .opponentsOf(entry)
        .filter((opponent) => !ledger.disqualified.has(opponent))
        .flatMap((opponent) => ledger.between(entry, opponent)),
    );
  const lotOf = ({ id }: Entry) =>
    digestOf(JSON.stringify([ledger.terms.seed, drawn.length, id])).readUIntBE(0, 6);
  const round = nextRound(drawOrder(standing(ledger), formOf, lotOf), drawn, rounds);
  if (!round) return false;
  const names = namesInRounds(ledger.entries);
  const nameOf = (entry: Entry) => names.get(entry) as string;
  journal.add([
    {
      type: 'round',
      number: round.number,
      pairings: round.pairings.map(([a, b]) => [nameOf(a), nameOf(b)]),
      byes: round.byes.map(nameOf),
    },
  ]);
  return true;
}

export function gamesToBeDrawn(ledger: Ledger): number {
  const { swiss, gamesPerPairing } = ledger;
  return swiss ? gamesPerPairing * pairingsToBeDrawn(standing(ledger), swiss.drawn, swiss.rounds) : 0;
}

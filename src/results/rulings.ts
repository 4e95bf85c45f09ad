// Rule 99: who is out, by a violation or by the organiser's word.
import { isAbsolute, relative, sep } from 'node:path';
import { UsageError } from '../common/errors.ts';
import { suggestion } from '../common/suggest.ts';
import { type Entry, entryNamed } from '../entries/admission.ts';
import type { Ruling } from '../formats/journal.ts';
import type { Journal } from './journal.ts';

export interface Disqualification {
  readonly by: 'organiser' | 'violation';
  readonly reason: string;
}

const pathOf = ({ source }: Entry, out: string) =>
  isAbsolute(source) ? relative(out, source).replaceAll(sep, '/') : source;

function rulingsOn(entry: Entry, journal: Journal, out: string): Ruling[] {
  return journal.rulings.filter(({ id, path }) => id === entry.id || path === pathOf(entry, out));
}

function disqualificationOf(entry: Entry, journal: Journal, out: string): Disqualification | undefined {
  const rulings = rulingsOn(entry, journal, out);
  if (entry.inLeague?.isDisqualified || rulings.at(-1)?.type === 'disqualify')
    return { by: 'organiser', reason: 'by the organiser' };
  // A pardon covers the entry as it then was, and not what its author hands in later.
  if (rulings.some(({ type, key }) => type === 'clear' && key === entry.key)) return undefined;
  const messages = journal.violations.flatMap((game) =>
    game.fault && game[game.fault.side] === entry.key ? [game.fault.message] : [],
  );
  // The least, and not the first, which would depend on the order in which games ended.
  return messages.length > 0
    ? { by: 'violation', reason: `for a violation: ${messages.sort()[0]}` }
    : undefined;
}

export function disqualifiedAmong(
  entries: readonly Entry[],
  journal: Journal,
  out: string,
): Map<Entry, Disqualification> {
  return new Map(
    entries.flatMap((entry) => {
      const reason = disqualificationOf(entry, journal, out);
      return reason ? [[entry, reason] as const] : [];
    }),
  );
}

function entryCalled(id: string, flag: string, entries: readonly Entry[]): Entry {
  const entry = entryNamed(id, entries);
  if (entry) return entry;
  const ids = entries.map((known) => known.id);
  const sameStem = ids.find((known) => known.startsWith(`${id}.`));
  throw new UsageError(
    `--${flag} ${id}: no entry that loaded has that id.${sameStem ? ` Did you mean ${sameStem}?` : suggestion(id, ids)}`,
  );
}

/** The rulings to add to the journal: those asked for that it does not hold already. */
export function newRulings(
  asked: { readonly disqualify?: readonly string[]; readonly clear?: readonly string[] },
  entries: readonly Entry[],
  journal: Journal,
  out: string,
): Ruling[] {
  const types = new Map<Entry, Ruling['type']>();
  for (const type of ['disqualify', 'clear'] as const) {
    for (const id of asked[type] ?? []) {
      const entry = entryCalled(id, type, entries);
      if ((types.get(entry) ?? type) !== type)
        throw new UsageError(`${entry.id} cannot be both disqualified and cleared`);
      if (type === 'clear' && entry.inLeague?.isDisqualified)
        throw new UsageError(
          `${entry.id} is disqualified in its league. Lift that on the instructor's page.`,
        );
      types.set(entry, type);
    }
  }
  return [...types].flatMap(([entry, type]) => {
    const latest = rulingsOn(entry, journal, out).at(-1);
    return latest?.type === type && latest.key === entry.key
      ? []
      : [{ type, id: entry.id, key: entry.key, path: pathOf(entry, out) }];
  });
}

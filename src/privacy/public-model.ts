// A tournament under aliases. Each value is built from a list of allowed fields, and none is copied whole, so
// what a student or a course system wrote cannot reach the files that are made from it.
import { byText } from '../common/names.ts';
import type { Admitted, Entry } from '../entries/admission.ts';
import type { Aliases } from '../entries/aliases.ts';
import type { Unplayed } from '../entries/class-folder.ts';
import type { Held } from '../entries/held.ts';
import type { GameRecord } from '../formats/journal.ts';
import { packCallersTeam } from '../pack/callers-team.ts';
import { Ledger } from '../results/ledger.ts';
import { publicFault, publicHold, publicRejection } from './sentences.ts';
import { type NamePolicy, nameCheck } from './team-names.ts';

export interface Privacy extends NamePolicy {
  readonly aliases: Aliases;
}

export interface PublicModel {
  readonly ledger: Ledger;
  /** Neither list has those who handed in nothing. */
  readonly rejected: readonly Pick<Unplayed, 'id' | 'message'>[];
  readonly held: readonly Pick<Unplayed, 'id' | 'message'>[];
}

export type NotPlaying = Pick<Admitted, 'rejected' | 'held'>;

const REASONS = { organiser: 'by the organiser', violation: 'for a violation (rule 99)' };

/** The order of private ids is that of the class list, so everything is put in the order of public ones. */
const byId = (a: { id: string }, b: { id: string }) => byText(a.id, b.id);

/** Aliases, or if names are to be shown, the students' names. Namesakes get their aliases too. */
function publicIds(all: readonly (Entry | Unplayed | Held)[], showNames: boolean): string[] {
  const wanted = all.map(({ id, alias, students }) => {
    if (!alias || !showNames) return alias ?? id;
    return students?.map(({ name }) => name).join(' & ') || id;
  });
  return wanted.map((id, index) => {
    const { alias } = all[index];
    return alias && wanted.indexOf(id) !== wanted.lastIndexOf(id) ? `${id} (${alias})` : id;
  });
}

/** It has no code and no path. Seeds come from labels, so only with names shown does it have its own. */
function publicEntry(entry: Entry, id: string, name: string, { aliases, showNames }: Privacy): Entry {
  const { alias, submitted } = entry;
  // Replays are named after keys, so one that was kept from other files or another policy is not reused.
  const key = aliases.digestOf(JSON.stringify([entry.key, id, name, showNames])).toString('hex');
  const [label, copy] = showNames ? [entry.label, entry.copy] : [id, ''];
  const team = { ...packCallersTeam(key, name), values: showNames || !alias ? entry.team.values : undefined };
  return { id, alias, key, label, copy, team, submitted, source: '', argument: { kind: 'path', path: '' } };
}

/** `originals` has the private entries by their public keys, for playing games again. */
export function publicModelOf(
  ledger: Ledger,
  { rejected: unplayed, held }: NotPlaying,
  privacy: Privacy,
): PublicModel & { originals: ReadonlyMap<string, Entry> } {
  const { showNames } = privacy;
  const all = [...ledger.entries, ...unplayed, ...held];
  const ids = publicIds(all, showNames);
  const mayBeShown = nameCheck(
    all.flatMap(({ students = [] }) => students),
    privacy,
  );
  const entries = ledger.entries.map((entry, index) => {
    const name = !entry.alias || mayBeShown(entry) ? entry.team.name : ids[index];
    return publicEntry(entry, ids[index], name, privacy);
  });
  const originals = new Map(entries.map(({ key }, index) => [key, ledger.entries[index]]));
  const publicOf = (entry: Entry) => entries[ledger.entries.indexOf(entry)];

  // Reports tell faults apart by identity, so the record of a game that has any is made once.
  const made = new Map<string, GameRecord>();
  function game(west: string, east: string, pair: number): GameRecord | undefined {
    const [westKey, eastKey] = [west, east].map((key) => originals.get(key)?.key ?? '');
    const record = ledger.journal.game(westKey, eastKey, pair);
    if (!record) return undefined;
    const { score, winner, ending, ticks, fault, gameOverFaults } = record;
    const result: GameRecord = { type: 'game', west, east, pair, seed: 0, score, winner, ending, ticks };
    if (!fault && !gameOverFaults) return result;
    const name = `${west} ${east} ${pair}`;
    if (!made.has(name))
      made.set(name, {
        ...result,
        fault: fault && publicFault(fault),
        gameOverFaults: gameOverFaults?.map(publicFault),
      });
    return made.get(name);
  }

  const { rules, kickerFollows, points, limits, seed } = ledger.terms;
  const terms = { rules, kickerFollows, points, limits, seed: showNames ? seed : 0 };
  const disqualified = new Map(
    [...ledger.disqualified].map(([entry, { by }]) => [publicOf(entry), { by, reason: REASONS[by] }]),
  );
  const swiss = ledger.swiss && {
    rounds: ledger.swiss.rounds,
    drawn: ledger.swiss.drawn.map(({ number, pairings, byes }) => ({
      number,
      pairings: pairings
        .map((pairing) => pairing.map(publicOf).sort(byId) as [Entry, Entry])
        .sort(([a], [b]) => byId(a, b)),
      byes: byes.map(publicOf).sort(byId),
    })),
  };
  const rejected = unplayed.flatMap(({ absent, failure }, index) =>
    absent ? [] : { id: ids[entries.length + index], message: publicRejection(failure) },
  );
  const awaiting = held.flatMap(({ kind, absent }, index) =>
    absent ? [] : { id: ids[entries.length + unplayed.length + index], message: publicHold(kind) },
  );
  return {
    ledger: new Ledger(entries.toSorted(byId), terms, ledger.gamesPerPairing, { game }, disqualified, swiss),
    rejected: rejected.sort(byId),
    held: awaiting.sort(byId),
    originals,
  };
}

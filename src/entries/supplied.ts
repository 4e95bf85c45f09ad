// Gives each submission that is a folder the helpers that it imports, and the data that it may have, from beside the submissions.
import { lstatSync, statSync } from 'node:fs';
import { join, parse, relative, sep } from 'node:path';
import { LoadError, plainly } from '../common/errors.ts';
import { entryAt, findEntry } from '../pack/entry.ts';
import { pathsIn } from '../pack/folders.ts';
import { CHOICE_MARK } from '../pack/pack.ts';
import { findPython } from '../runtime/program/python.ts';
import type { Listed } from './candidate.ts';
import type { Unplayed } from './class-folder.ts';
import { type Helper, helpersAmong, helpersNeededBy } from './downloads/helpers.ts';
import type { Intake } from './downloads/intake.ts';
import { dataFor } from './supplied-data.ts';

/** A classmate's broken queue.py must not hide Python's own. */
function hidesModule({ path }: Helper): boolean {
  const { name, ext } = parse(path);
  return ['.py', ''].includes(ext) && findPython().modules.includes(name);
}

/** What lies beside the submissions and is no student's. */
interface Available {
  readonly paths: readonly string[];
  readonly helpers: readonly Helper[];
}

async function supplied(item: Listed, { paths, helpers }: Available, intake: Intake) {
  const { source, choice } = item;
  const needed = helpersNeededBy(source, helpers).filter((helper) => !hidesModule(helper));
  const { data, hold } = dataFor(item, needed, paths, intake);
  if (hold) return { item: { ...item, hold }, needed };
  if (needed.length + data.length === 0) return { item, needed };
  const chosen = choice && join(source, choice.split(CHOICE_MARK)[0]);
  const isChosen = chosen && statSync(chosen, { throwIfNoEntry: false });
  const found = isChosen ? entryAt(chosen, source) : findEntry(source);
  if (!found) return { item, needed: [] };
  const path = await intake.withHelpers(source, found.root, [...needed, ...data]);
  // A helper must not become the entry.
  const entry = relative(source, found.entry);
  const isSame = isChosen || findEntry(path)?.entry === join(path, entry);
  const pinned = isSame ? choice : [entry.replaceAll(sep, '/'), choice ?? []].flat().join(CHOICE_MARK);
  return {
    item: { ...item, source: path, argument: { kind: 'path', path } as const, choice: pinned },
    needed,
  };
}

/** `used` are the helpers that had been taken for entries. */
export async function supplyHelpers(all: readonly Listed[], intake: Intake) {
  const owned = new Set(all.flatMap(({ students, source }) => (students?.length ? source : [])));
  const byFolder = new Map<string, Available>();
  function availableIn(folder: string): Available {
    const paths = pathsIn(folder).filter((path) => !owned.has(path) && !intake.isPrivate(path));
    return { paths, helpers: helpersAmong(paths) };
  }
  const users = new Map<string, { helper: Helper; id: string }>();
  const items: Listed[] = [];
  for (const given of all) {
    const { beside, source, refusal, hold } = given;
    try {
      if (!beside || refusal || hold || !lstatSync(source).isDirectory()) {
        items.push(given);
        continue;
      }
      const available = byFolder.get(beside) ?? availableIn(beside);
      byFolder.set(beside, available);
      const { item, needed } = await supplied(given, available, intake);
      for (const helper of needed) users.set(helper.path, users.get(helper.path) ?? { helper, id: item.id });
      items.push(item);
    } catch (error) {
      const refusal = plainly(error, source);
      if (!(refusal instanceof LoadError)) throw error;
      items.push({ ...given, refusal });
    }
  }
  const used = items.flatMap(({ id, source }): Unplayed[] =>
    users.has(source) ? [{ id, message: `a helper of ${users.get(source)?.id}` }] : [],
  );
  const helpers = [...users.values()].flatMap(({ helper }) => helper.files);
  return { items: items.filter(({ source }) => !users.has(source)), helpers, used };
}

// Aliases come from a secret key, so they stay the same and cannot be worked out without it.
import { createHmac } from 'node:crypto';
import { existsSync, mkdirSync } from 'node:fs';
import { join } from 'node:path';
import * as z from 'zod/mini';
import { groupBy } from '../common/group.ts';
import { isDiskError } from '../files/output.ts';
import { readStored, writeStored } from '../files/stored.ts';
import { type AliasKey, describeKey, keyFor, sharedKeyPath } from './alias-key.ts';
import type { Submission } from './downloads/layout.ts';

/** Paths in the results folder. */
export const PRIVATE = {
  folder: 'private',
  students: 'private/students.csv',
  games: 'private/games.csv',
  playedTeams: 'private/played-teams.json',
  aliasKey: 'private/alias-key.json',
  settings: 'private/settings.json',
  imports: 'private/imports.json',
  unpacked: 'private/unpacked',
};

/** With no vowels or digits, an alias cannot spell a name or a number by chance. */
const LETTERS = 'bcdfghjkmnpqrstvwxz';
const LENGTH = 7;

/** Beside the shared key: by a digest of a name and a number, whether it came with no namesake. */
const HOLDERS = {
  format: 'gridsoccer-alias-holders',
  version: 1,
  schema: z.object({ holders: z.record(z.string(), z.boolean()) }),
  ifDeleted: 'give new aliases to students who share a name',
};

export const hasAliases = (out: string): boolean => existsSync(join(out, PRIVATE.aliasKey));

/** For the end of a run's output. Nothing if the folder has no aliases. */
export const aliasKeyLines = (out: string, title: string): string[] =>
  hasAliases(out) ? [`${title} ${describeKey(join(out, PRIVATE.aliasKey))}`] : [];

export function makePrivateFolder(out: string): void {
  mkdirSync(join(out, PRIVATE.folder), { recursive: true, mode: 0o700 });
}

/** What is the same in each assignment. Moodle numbers its participants anew, and a repository is named after it. */
function lastingNameOf({ owner, students: [student], group }: Submission): string {
  if (student?.system === 'moodle') return `moodle name ${group ?? student.name}`;
  return student?.system === 'github' ? `github login ${student.id}` : owner;
}

export class Aliases {
  readonly warnings: string[] = [];
  readonly #out: string;
  readonly #owners = new Map<string, string>();
  #key: AliasKey | undefined;

  constructor(out: string) {
    this.#out = out;
  }

  /** A digest that nobody without the secret can check a guess against. */
  digestOf(text: string): Buffer {
    return createHmac('sha256', this.#read().secret).update(text).digest();
  }

  of(owner: string): string {
    const letters = Array.from(this.digestOf(owner), (byte) => LETTERS[byte % LETTERS.length]).join('');
    // Two owners start alike about once in 20,000 classes of 300.
    for (let length = LENGTH; ; length++) {
      const alias = `team-${letters.slice(0, length)}`;
      if ((this.#owners.get(alias) ?? owner) !== owner) continue;
      this.#owners.set(alias, owner);
      return alias;
    }
  }

  /** Of namesakes, only one who had the name's alias before the others came has it. */
  ofSubmissions(all: readonly Submission[]): Map<Submission, string> {
    // A key of version 1 goes by the owner alone.
    const named = all.filter((each) => this.#read().version > 1 && lastingNameOf(each) !== each.owner);
    const holders = new Set(named.length > 0 ? this.#holdersAmong(groupBy(named, lastingNameOf)) : []);
    return new Map(all.map((each) => [each, this.of(holders.has(each) ? lastingNameOf(each) : each.owner)]));
  }

  #holdersAmong(byName: readonly Submission[][]): Submission[] {
    const path = `${sharedKeyPath()}.holders`;
    const idOf = (each: Submission) =>
      this.digestOf(`${each.owner}\n${lastingNameOf(each)}`).toString('hex', 0, 8);
    const known = new Map(Object.entries(readStored(path, HOLDERS)?.holders ?? {}));
    const { size } = known;
    const holders = byName.flatMap((namesakes) => {
      for (const id of namesakes.map(idOf)) if (!known.has(id)) known.set(id, namesakes.length === 1);
      return namesakes.find((each) => known.get(idOf(each))) ?? [];
    });
    try {
      if (known.size > size) writeStored(path, HOLDERS, { holders: Object.fromEntries(known) });
    } catch (error) {
      // Without the list, an alias changes only if a namesake comes later.
      if (!isDiskError(error)) throw error;
    }
    return holders;
  }

  #read(): AliasKey {
    if (!this.#key) makePrivateFolder(this.#out);
    this.#key ??= keyFor(join(this.#out, PRIVATE.aliasKey), (text) => this.warnings.push(text));
    return this.#key;
  }
}

// Aliases come from a secret in the results folder, so they stay the same there and cannot be worked out elsewhere.
import { createHmac, randomBytes } from 'node:crypto';
import { existsSync, mkdirSync } from 'node:fs';
import { join } from 'node:path';
import * as z from 'zod/mini';
import { UsageError } from '../common/errors.ts';
import { writeOutput } from '../files/output.ts';
import { parseJson } from '../formats/json.ts';
import { checkShape } from '../formats/shapes.ts';
import { peek } from '../pack/folders.ts';

/** Paths in the results folder. */
export const PRIVATE = {
  folder: 'private',
  students: 'private/students.csv',
  games: 'private/games.csv',
  aliasKey: 'private/alias-key.json',
  unpacked: 'private/unpacked',
};

const FORMAT = 'gridsoccer-alias-key';
const VERSION = 1;
/** With no vowels or digits, an alias cannot spell a name or a number by chance. */
const LETTERS = 'bcdfghjkmnpqrstvwxz';
const LENGTH = 7;

const keySchema = z.object({ format: z.literal(FORMAT), version: z.literal(VERSION), secret: z.string() });

export const hasAliases = (out: string): boolean => existsSync(join(out, PRIVATE.aliasKey));

export function makePrivateFolder(out: string): void {
  mkdirSync(join(out, PRIVATE.folder), { recursive: true, mode: 0o700 });
}

function secretIn(out: string): string {
  const path = join(out, PRIVATE.aliasKey);
  if (!hasAliases(out)) {
    const key = { format: FORMAT, version: VERSION, secret: randomBytes(32).toString('hex') };
    makePrivateFolder(out);
    writeOutput(path, [`${JSON.stringify(key, null, 2)}\n`]);
  }
  const { data, problem } = checkShape(keySchema, parseJson(peek(path)));
  if (data) return data.secret;
  throw new UsageError(
    `${path} is damaged (${problem}). Restore it, or delete it to give everybody a new alias.`,
  );
}

export class Aliases {
  readonly #out: string;
  readonly #owners = new Map<string, string>();
  #secret: string | undefined;

  constructor(out: string) {
    this.#out = out;
  }

  /** A digest that nobody without the secret can check a guess against. */
  digestOf(text: string): Buffer {
    this.#secret ??= secretIn(this.#out);
    return createHmac('sha256', this.#secret).update(text).digest();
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
}

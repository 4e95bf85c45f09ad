// The secret behind aliases. A user has one, and a results folder takes a copy of it, which it then keeps.
import { randomBytes } from 'node:crypto';
import { constants, copyFileSync, existsSync, mkdirSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import envPaths from 'env-paths';
import * as z from 'zod/mini';
import { isDiskError } from '../files/output.ts';
import { readStored, writeStored } from '../files/stored.ts';

const VARIABLE = 'GRIDSOCCER_ALIAS_KEY';

const KEY = {
  format: 'gridsoccer-alias-key',
  version: 2,
  schema: z.object({ secret: z.string().check(z.minLength(1)) }),
  ifDeleted: 'have the aliases made anew',
};

export interface AliasKey {
  readonly version: number;
  readonly secret: string;
}

export const sharedKeyPath = (): string =>
  resolve(process.env[VARIABLE] || join(envPaths('gridsoccer', { suffix: '' }).config, 'alias-key.json'));

/** A results folder's key, at `own`. If there is none it is the shared one, which may be made first. */
export function keyFor(own: string, warn: (text: string) => void): AliasKey {
  const kept = readStored(own, KEY);
  if (kept) return kept;
  const shared = sharedKeyPath();
  const key = readStored(shared, KEY) ?? { version: KEY.version, secret: randomBytes(32).toString('hex') };
  writeStored(own, KEY, key);
  if (existsSync(shared)) return key;
  try {
    mkdirSync(dirname(shared), { recursive: true, mode: 0o700 });
    copyFileSync(own, shared, constants.COPYFILE_EXCL);
  } catch (error) {
    if (!isDiskError(error)) throw error;
    warn(
      `the key for aliases cannot be kept in ${shared} (${error.message}), so other results folders will have other aliases. To share these, set ${VARIABLE} to ${resolve(own)}.`,
    );
  }
  return key;
}

function isShared(own: string): boolean {
  try {
    return readStored(own, KEY)?.secret === readStored(sharedKeyPath(), KEY)?.secret;
  } catch {
    // A folder with a key does not need the shared one to be readable.
    return false;
  }
}

export function describeKey(own: string): string {
  return isShared(own)
    ? `The key is ${sharedKeyPath()}, which new results folders share. Keep it private.`
    : `This folder has a key of its own. For the same aliases in new folders, set ${VARIABLE} to ${resolve(own)}.`;
}

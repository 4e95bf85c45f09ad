// Keeps compiled teams in the user's cache folder. It is only ever a short cut, so its failures are ignored.
import { createHash } from 'node:crypto';
import { mkdir, readFile } from 'node:fs/promises';
import { join } from 'node:path';
import envPaths from 'env-paths';
import { writeOutput } from '../../files/output.ts';
import type { WasmCode } from '../team-code.ts';

const cacheFolder = () => join(envPaths('gridsoccer', { suffix: '' }).cache, 'c');

async function store(name: string, code: WasmCode): Promise<void> {
  await mkdir(cacheFolder(), { recursive: true, mode: 0o700 });
  writeOutput(join(cacheFolder(), name), JSON.stringify(code), { sync: false });
}

async function fetchOrMake(name: string, make: () => Promise<WasmCode>): Promise<WasmCode> {
  try {
    return JSON.parse(await readFile(join(cacheFolder(), name), 'utf8'));
  } catch {
    const code = await make();
    await store(name, code).catch(() => {});
    return code;
  }
}

/** A team that plays itself is asked for twice at once. */
const underWay = new Map<string, Promise<WasmCode>>();

/** `ingredients` is all that the result depends on, as plain data. */
export function cached(ingredients: unknown, make: () => Promise<WasmCode>): Promise<WasmCode> {
  const name = `${createHash('sha256').update(JSON.stringify(ingredients)).digest('hex')}.json`;
  const code = underWay.get(name) ?? fetchOrMake(name, make).finally(() => underWay.delete(name));
  underWay.set(name, code);
  return code;
}

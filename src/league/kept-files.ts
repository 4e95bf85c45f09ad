// Files that are sent to a league. Each is kept in a folder of its own, under its own name, and never changes.
import { randomBytes } from 'node:crypto';
import { type FileHandle, mkdir, open, rm } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { finished, PassThrough, type Readable } from 'node:stream';
import { IS_WINDOWS } from '../common/system.ts';
import { printable } from '../game/text.ts';
import { RequestRefusal } from './refusal.ts';
import { LEAGUE_LIMITS } from './routes.ts';

const LONGEST_NAME_BYTES = 200;
/** What some system takes for more than a name. */
const NO_NAME = /[/\\:*?"<>|]|^\.*$/;

export interface KeptFile {
  /** Its path in the league's folder. */
  readonly file: string;
  readonly bytes: number;
  /** When its last byte arrived. */
  readonly at: number;
}

export function checkSize(bytes: number): void {
  const most = LEAGUE_LIMITS.uploadBytes;
  if (bytes > most)
    throw new RequestRefusal(
      'tooLarge',
      `an upload may be at most ${most / 1e6} MB. Send only the files that the team needs.`,
    );
}

/** A new name is safe only once its folder is on disk. Windows needs no such step, and allows none. */
export async function syncPath(path: string): Promise<void> {
  if (IS_WINDOWS) return;
  const handle = await open(path, 'r');
  await handle.sync().finally(() => handle.close());
}

/** It is read from the start, so that its time of arrival does not depend on how soon the disk takes it. */
async function write(content: Readable, path: string, clock: () => number): Promise<Omit<KeptFile, 'file'>> {
  let [bytes, at] = [0, 0];
  const waiting = new PassThrough({ highWaterMark: LEAGUE_LIMITS.uploadBytes });
  finished(content, (error) => {
    at = clock();
    if (error) waiting.destroy(error);
  });
  // The loop below is given the error.
  content.pipe(waiting).on('error', () => {});
  let handle: FileHandle | undefined;
  try {
    await mkdir(dirname(path), { recursive: true });
    handle = await open(path, 'wx', 0o600);
    for await (const chunk of waiting) {
      bytes += chunk.length;
      checkSize(bytes);
      await handle.appendFile(chunk);
    }
    await handle.sync();
    return { bytes, at: at || clock() };
  } finally {
    // The rest is read and dropped, since a request that is cut off cannot be told why.
    content.unpipe(waiting).resume();
    await handle?.close();
  }
}

/** `use` is called once the file would outlast a loss of power. If that throws, the file is removed. */
export async function keepFile<Value>(
  {
    league,
    within,
    name,
    clock = Date.now,
  }: { league: string; within: string; name: string; clock?(): number },
  content: Readable,
  use: (kept: KeptFile) => Value | Promise<Value>,
): Promise<Value> {
  if (NO_NAME.test(name) || printable(name) !== name || Buffer.byteLength(name) > LONGEST_NAME_BYTES)
    throw new RequestRefusal(
      'wrongRequest',
      `a file's name must have at most ${LONGEST_NAME_BYTES} bytes, and none of / \\ : * ? " < > |. Rename it.`,
    );
  const file = `${within}/${new Date().toISOString().slice(0, 10)}-${randomBytes(6).toString('hex')}/${name}`;
  const folder = dirname(join(league, file));
  try {
    const written = await write(content, join(league, file), clock);
    await Promise.all([folder, dirname(folder), dirname(dirname(folder))].map(syncPath));
    return await use({ file, ...written });
  } catch (error) {
    await rm(folder, { recursive: true, force: true });
    throw error;
  }
}

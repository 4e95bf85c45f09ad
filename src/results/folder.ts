// The results folder, which one run at a time may use.

import { once } from 'node:events';
import { existsSync, mkdirSync, statSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { Worker } from 'node:worker_threads';
import { UsageError } from '../common/errors.ts';
import { packagePath } from '../common/paths.ts';
import { PRIVATE } from '../entries/aliases.ts';
import { ENTRIES } from '../entries/archive.ts';
import { JOURNAL, type JournalKind } from '../formats/journal.ts';
import { Journal } from './journal.ts';

export const OUTPUTS = { standings: 'standings.csv', games: 'games.csv', site: 'site' };

/** What a results folder is for, and what a run writes there besides the journal and the entries. */
export interface FolderKind {
  readonly name: JournalKind;
  readonly outputs: readonly string[];
}

export function checkNothingIsOverwritten(out: string, kind: FolderKind): void {
  if (existsSync(out) && !statSync(out).isDirectory())
    throw new UsageError(`--out must be a folder, and ${out} is a file`);
  const inTheWay = [ENTRIES, PRIVATE.unpacked, PRIVATE.students, ...kind.outputs].find((name) =>
    existsSync(join(out, name)),
  );
  if (inTheWay && !existsSync(join(out, JOURNAL))) {
    throw new UsageError(
      `${out} is not a ${kind.name}'s folder, and its ${inTheWay} would be overwritten. Give another --out.`,
    );
  }
}

/** Returns the function that releases the lock. A run that is paused for long may lose it to another. */
async function lock(out: string, onLost: (error: Error) => void): Promise<() => Promise<unknown>> {
  const thread = new Worker(packagePath('dist/results/lock-thread.js'), {
    workerData: resolve(out),
    execArgv: [],
  });
  const exited = new Promise((done) => thread.on('exit', done));
  const explain = (error: NodeJS.ErrnoException) =>
    error.code === 'ELOCKED' || error.code === 'ECOMPROMISED'
      ? new UsageError(`cannot use ${out}: another run is using it. Wait for that one, or stop it.`)
      : error;
  await once(thread, 'message').catch((error) => Promise.reject(explain(error)));
  thread.on('error', (error) => onLost(explain(error)));
  return () => {
    thread.postMessage('release');
    return exited;
  };
}

/** Does some work with the folder locked and its journal open. The work's signal fires if the lock is lost too. */
export async function inResultsFolder<Value>(
  out: string,
  kind: FolderKind,
  signal: AbortSignal | undefined,
  work: (journal: Journal, signal: AbortSignal) => Promise<Value>,
): Promise<Value> {
  mkdirSync(out, { recursive: true });
  const stop = new AbortController();
  const unlock = await lock(out, (error) => stop.abort(error));
  const passOn = () => stop.abort(signal?.reason);
  signal?.addEventListener('abort', passOn);
  let journal: Journal | undefined;
  try {
    signal?.throwIfAborted();
    journal = new Journal(out, kind.name);
    return await work(journal, stop.signal);
  } finally {
    signal?.removeEventListener('abort', passOn);
    await unlock();
    journal?.close();
  }
}

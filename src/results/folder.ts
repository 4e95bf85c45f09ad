// The results folder, which one run at a time may use.

import { once } from 'node:events';
import { existsSync, mkdirSync, readdirSync, statSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { Worker } from 'node:worker_threads';
import { UsageError } from '../common/errors.ts';
import { packagePath } from '../common/paths.ts';
import { sharedKeyPath } from '../entries/alias-key.ts';
import { PRIVATE } from '../entries/aliases.ts';
import { ENTRIES } from '../entries/archive.ts';
import { generatedIn } from '../files/generated.ts';
import type { OutputKind } from '../files/kinds.ts';
import { checkOutputs, targetOf } from '../files/output.ts';
import { stagingFor } from '../files/staging.ts';
import { JOURNAL, type JournalKind } from '../formats/journal.ts';
import { isInside } from '../pack/folders.ts';
import { Journal } from './journal.ts';

export const TOURNAMENT_FILES = { standings: 'standings.csv', games: 'games.csv', site: 'site' };
export const GRADEBOOKS = { all: 'grades.csv', canvas: 'canvas.csv', moodle: 'moodle.csv' };
export const FEEDBACK = 'feedback';
export const REVIEWS = 'reviews';

/** A path that ends in a slash stands for the files with generated names in that folder. */
type Layout = readonly (readonly [path: string, kind: OutputKind])[];

const siteIn = (folder: string): Layout => [
  [`${folder}/index.html`, 'page'],
  [`${folder}/cross-table.html`, 'page'],
  [`${folder}/viewer.html`, 'page'],
  [`${folder}/site.css`, 'siteAsset'],
  [`${folder}/site.js`, 'siteAsset'],
  [`${folder}/teams/`, 'page'],
  [`${folder}/games/`, 'replayScript'],
];

/** All that a run may replace or remove, besides what it unpacks. In `entries` it only adds. */
const COMMON: Layout = [
  [JOURNAL, 'readFirst'],
  [PRIVATE.aliasKey, 'readFirst'],
  [PRIVATE.settings, 'readFirst'],
  [PRIVATE.students, 'students'],
];
const REPORTS: Readonly<Record<JournalKind, Layout>> = {
  tournament: [
    [TOURNAMENT_FILES.standings, 'standings'],
    [TOURNAMENT_FILES.games, 'games'],
    [PRIVATE.games, 'games'],
    [PRIVATE.playedTeams, 'playedTeams'],
    ...siteIn(TOURNAMENT_FILES.site),
    ...siteIn(stagingFor(TOURNAMENT_FILES.site)),
  ],
  grading: [
    ...Object.values(GRADEBOOKS).map((name) => [name, 'gradebook'] as const),
    [PRIVATE.imports, 'imports'],
    [`${FEEDBACK}/`, 'page'],
    [`${REVIEWS}/`, 'review'],
  ],
};

function isOccupied(path: string): boolean {
  const stats = statSync(path, { throwIfNoEntry: false });
  return stats !== undefined && (stats.isDirectory() ? readdirSync(path).length : stats.size) > 0;
}

/** Throws if a run would destroy something there. `inputs` are the files and folders that it uses otherwise. */
export function checkResultsFolder(out: string, kind: JournalKind, inputs: readonly string[]): void {
  if (existsSync(out) && !statSync(out).isDirectory())
    throw new UsageError(`--out must be a folder, and ${out} is a file`);
  const reports = REPORTS[kind].map(([path]) =>
    path.startsWith(PRIVATE.folder) ? path : path.split('/')[0],
  );
  // With no journal, even our own reports could not be made again.
  const inTheWay =
    !existsSync(join(out, JOURNAL)) &&
    [ENTRIES, PRIVATE.unpacked, PRIVATE.students, ...reports].find((name) => isOccupied(join(out, name)));
  if (inTheWay)
    throw new UsageError(
      `${out} is not a ${kind}'s folder, and its ${inTheWay} would be overwritten. Give another --out.`,
    );

  if (isInside(resolve(out, TOURNAMENT_FILES.site), sharedKeyPath()))
    throw new UsageError(`the key for aliases must not be ${sharedKeyPath()}, where it would be published`);

  const unpacked = join(out, PRIVATE.unpacked);
  const doomed = inputs.find((input) =>
    isInside(targetOf(unpacked), existsSync(input) ? targetOf(input) : resolve(input)),
  );
  if (doomed)
    throw new UsageError(`cannot use ${doomed}: each run empties ${unpacked}. Copy it elsewhere first.`);

  // The star stands for the new names, so that a folder that cannot be written is found too.
  const namesAt = (path: string) => (path.endsWith('/') ? [...generatedIn(join(out, path)), '*'] : ['']);
  const outputs = [...COMMON, ...REPORTS[kind]].flatMap(([path, each]) =>
    namesAt(path).map((name) => [join(out, path, name), each] as const),
  );
  checkOutputs(outputs, inputs);
}

/** Returns the function that releases the lock. A run that is paused for long may lose it to another. */
export async function lockFolder(
  out: string,
  onLost: (error: Error) => void,
): Promise<() => Promise<unknown>> {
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
  kind: JournalKind,
  signal: AbortSignal | undefined,
  work: (journal: Journal, signal: AbortSignal) => Promise<Value>,
): Promise<Value> {
  mkdirSync(out, { recursive: true });
  const stop = new AbortController();
  const unlock = await lockFolder(out, (error) => stop.abort(error));
  const passOn = () => stop.abort(signal?.reason);
  signal?.addEventListener('abort', passOn);
  try {
    signal?.throwIfAborted();
    const journal = new Journal(out, kind);
    return await work(journal, stop.signal).finally(() => journal.close());
  } finally {
    signal?.removeEventListener('abort', passOn);
    await unlock();
  }
}

import { rmSync } from 'node:fs';
import { basename, join } from 'node:path';
import { packageText } from '../../common/paths.ts';
import { removeAllBut } from '../../files/generated.ts';
import { StagedFolder } from '../../files/staging.ts';
import type { Runner } from '../../judge/job.ts';
import { Repeats } from '../../results/repeats.ts';
import { viewerFiles } from '../viewer.ts';
import { CROSS_TABLE_PAGE, crossTableHasOwnPage } from './cross-table.ts';
import { crossTablePage, frontPage } from './front-page.ts';
import type { Report, Results } from './parts.ts';
import { REPLAYS, Replays } from './replays.ts';
import { pageNameOf } from './team-names.ts';
import { teamPage } from './team-page.ts';

export interface SiteOptions {
  /** Publishes a replay of every game, and not only of the highlights. */
  readonly allReplays?: boolean;
  readonly signal: AbortSignal;
  /** Counts the games that are played again for their replays. */
  readonly onProgress?: (done: number, games: number) => void;
}

/** By this a later run knows the file for its own. */
const BANNER = '/* Written by gridsoccer, whose next run replaces it. */\n';

/** By file name. A file comes before those that link to it. */
function* pagesOf(report: Report): Generator<[string, string]> {
  yield* Object.entries(viewerFiles());
  yield ['site.css', BANNER + packageText('dist/pages/site/site.css')];
  yield ['site.js', BANNER + packageText('dist/web/results.js')];
  for (const row of report.rows) yield [`teams/${pageNameOf(row.entry)}`, teamPage(row, report)];
  if (crossTableHasOwnPage(report)) yield [CROSS_TABLE_PAGE, crossTablePage(report)];
  yield ['index.html', frontPage(report)];
}

/**
 * Writes a site that works from disk, whole or not at all. It holds no team's source, logs or drawings, so it
 * can be published. Resolves to what its replays showed of which games repeat.
 */
export async function writeSite(
  path: string,
  results: Results,
  runner: Runner,
  { allReplays = false, signal, onProgress }: SiteOptions,
): Promise<Repeats> {
  const { ledger, rows } = results;
  const folder = new StagedFolder(path);
  const replays = new Replays(ledger, new Repeats(ledger, runner), folder, allReplays);
  await replays.record(rows, runner.concurrency, onProgress);
  signal.throwIfAborted();

  const files = replays.files;
  for (const [name, text] of pagesOf({ ...results, replays })) {
    folder.write(name, text);
    files.push(name);
  }
  folder.commit(files);
  const current = new Set(files.map((name) => basename(name)));
  for (const part of [REPLAYS, 'teams']) removeAllBut(join(path, part), current);
  if (!current.has(CROSS_TABLE_PAGE)) rmSync(join(path, CROSS_TABLE_PAGE), { force: true });
  return replays.repeats;
}

import { rmSync } from 'node:fs';
import { basename, join } from 'node:path';
import { packageText } from '../../common/paths.ts';
import { removeAllBut } from '../../files/generated.ts';
import { StagedFolder } from '../../files/staging.ts';
import type { Publication } from '../../privacy/publication.ts';
import { reportStyle } from '../shell.ts';
import { viewerFiles } from '../viewer.ts';
import { CROSS_TABLE_PAGE, crossTableHasOwnPage } from './cross-table.ts';
import { crossTablePage, frontPage } from './front-page.ts';
import type { Site } from './parts.ts';
import { REPLAYS, Replays } from './replays.ts';
import { pageNameOf } from './team-names.ts';
import { teamPage } from './team-page.ts';

export interface SiteOptions {
  /** Publishes a replay of every game, and not only of the highlights. */
  readonly allReplays?: boolean;
  /** How many games may be played at once. */
  readonly concurrency: number;
  readonly signal: AbortSignal;
  /** Counts the games that are played again for their replays. */
  readonly onProgress?: (done: number, games: number) => void;
}

/** By this a later run knows the file for its own. */
const BANNER = '/* Written by gridsoccer, whose next run replaces it. */\n';

/** By file name. A file comes before those that link to it. */
function* pagesOf(site: Site): Generator<[string, string]> {
  yield* Object.entries(viewerFiles());
  yield ['site.css', BANNER + reportStyle('site/site')];
  yield ['site.js', BANNER + packageText('dist/web/results.js')];
  for (const row of site.rows) yield [`teams/${pageNameOf(row.entry)}`, teamPage(row, site)];
  if (crossTableHasOwnPage(site)) yield [CROSS_TABLE_PAGE, crossTablePage(site)];
  yield ['index.html', frontPage(site)];
}

/** Writes a site that works from disk, whole or not at all. */
export async function writeSite(
  path: string,
  publication: Publication,
  { allReplays = false, concurrency, signal, onProgress }: SiteOptions,
): Promise<void> {
  const { ledger, rows } = publication;
  const folder = new StagedFolder(path);
  const replays = new Replays(publication, folder, allReplays);
  await replays.record(concurrency, onProgress);
  signal.throwIfAborted();

  const files = replays.files;
  for (const [name, text] of pagesOf({ ledger, rows, publication, replays })) {
    folder.write(name, text);
    files.push(name);
  }
  folder.commit(files);
  const current = new Set(files.map((name) => basename(name)));
  for (const part of [REPLAYS, 'teams']) removeAllBut(join(path, part), current);
  if (!current.has(CROSS_TABLE_PAGE)) rmSync(join(path, CROSS_TABLE_PAGE), { force: true });
}

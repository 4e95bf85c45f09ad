import { join } from 'node:path';
import { packageText } from '../../common/paths.ts';
import type { Runner } from '../../judge/job.ts';
import { removeAllBut, writeWhole } from '../files.ts';
import { recordHighlights } from '../highlights.ts';
import { viewerFiles } from '../viewer.ts';
import { frontPage } from './front-page.ts';
import { pageNameOf, type Report } from './parts.ts';
import { teamPage } from './team-page.ts';

/** Writes a site that works from disk. It holds no team's source, logs or drawings, so it can be published. */
export async function writeSite(
  folder: string,
  results: Omit<Report, 'highlights'>,
  runner: Runner,
): Promise<void> {
  const { ledger, rows } = results;
  const report = {
    ...results,
    highlights: await recordHighlights(ledger, rows, join(folder, 'games'), runner),
  };
  for (const row of rows) writeWhole(join(folder, 'teams', pageNameOf(row.entry)), [teamPage(row, report)]);
  removeAllBut(join(folder, 'teams'), new Set(ledger.entries.map(pageNameOf)));
  const files = {
    ...viewerFiles(),
    'site.css': packageText('dist/tournament/site/site.css'),
    'index.html': frontPage(report),
  };
  for (const [name, text] of Object.entries(files)) writeWhole(join(folder, name), [text]);
}

// Writes a tournament's site and spreadsheets. They are made from the public ledger alone.
import { join } from 'node:path';
import type { DownloadOptions } from '../../entries/arguments.ts';
import { writeOutput } from '../../files/output.ts';
import type { Runner } from '../../judge/job.ts';
import { Publication } from '../../privacy/publication.ts';
import type { ClassRun } from '../../results/class-run.ts';
import { TOURNAMENT_FILES } from '../../results/folder.ts';
import type { Ledger } from '../../results/ledger.ts';
import { gamesCsv, standingsCsv } from '../../results/spreadsheets.ts';
import { standingsOf } from '../../results/standings.ts';
import { type SiteOptions, writeSite } from './write.ts';

interface PublishOptions extends Pick<DownloadOptions, 'names'>, Pick<SiteOptions, 'allReplays'> {
  readonly onReplay?: SiteOptions['onProgress'];
}

/** The site comes first, because its replays show which games' commands can be trusted. */
export async function publish(
  run: ClassRun,
  privateLedger: Ledger,
  runner: Runner,
  { names, allReplays, onReplay }: PublishOptions,
) {
  const { out, signal } = run;
  const publication = new Publication(run, names === 'show');
  const ledger = privateLedger.published(publication);
  const rows = standingsOf(ledger);
  const results = { ledger, rows, rejected: publication.rejected, hidesSeed: publication.hides };
  const repeats = await writeSite(join(out, TOURNAMENT_FILES.site), results, publication.runner(runner), {
    allReplays,
    signal,
    onProgress: onReplay,
  });
  writeOutput(join(out, TOURNAMENT_FILES.standings), standingsCsv(rows));
  writeOutput(join(out, TOURNAMENT_FILES.games), gamesCsv(ledger, repeats));
  const unrepeatable = run.entries.filter((entry) => repeats.unrepeatableTeams.has(publication.entry(entry)));
  return { ledger, rows, repeats, unrepeatable };
}

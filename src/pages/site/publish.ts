// Writes a tournament's site and spreadsheets. The public ones are made from the publication alone.
import { join } from 'node:path';
import { Aliases, PRIVATE } from '../../entries/aliases.ts';
import type { DownloadOptions } from '../../entries/arguments.ts';
import { writeOutput } from '../../files/output.ts';
import type { Runner } from '../../judge/job.ts';
import { Publication } from '../../privacy/publication.ts';
import type { ClassRun } from '../../results/class-run.ts';
import { TOURNAMENT_FILES } from '../../results/folder.ts';
import type { Ledger } from '../../results/ledger.ts';
import { writePlayedTeams } from '../../results/played-teams.ts';
import { Repeats } from '../../results/repeats.ts';
import { gamesCsv, standingsCsv } from '../../results/spreadsheets.ts';
import { type SiteOptions, writeSite } from './write.ts';

interface PublishOptions extends Pick<DownloadOptions, 'names'>, Pick<SiteOptions, 'allReplays'> {
  readonly onReplay?: SiteOptions['onProgress'];
}

/** Returns what the organiser is told, which is private. */
export async function publish(
  run: ClassRun,
  ledger: Ledger,
  runner: Runner,
  { names, allReplays, onReplay }: PublishOptions,
) {
  const { out, signal, entries, rejected, held, roster, decisions } = run;
  const repeats = new Repeats(ledger, runner);
  const whole = new Publication(ledger, run, repeats);
  // An approval is of one name, and says nothing of the name in a later upload.
  const approved = new Set(
    entries.filter(
      (entry) => decisions.forEntry(entry).showName?.normalize() === entry.team.name.normalize(),
    ),
  );
  const privacy = { aliases: new Aliases(out), showNames: names === 'show', roster, approved };
  const publication = [...entries, ...rejected, ...held].some(({ alias }) => alias)
    ? new Publication(ledger, run, repeats, privacy)
    : whole;
  // The site comes first, because its replays show which games' commands can be trusted.
  const options = { allReplays, concurrency: runner.concurrency, signal, onProgress: onReplay };
  await writeSite(join(out, TOURNAMENT_FILES.site), publication, options);
  writePlayedTeams(out, publication.underPublicIds);
  writeOutput(join(out, TOURNAMENT_FILES.standings), standingsCsv(publication.rows));
  writeOutput(join(out, TOURNAMENT_FILES.games), gamesCsv(publication.ledger, publication));
  if (publication !== whole)
    writeOutput(join(out, PRIVATE.games), gamesCsv(ledger, whole, { aliases: true }));
  const { hasAliases, unnamed } = publication;
  return {
    ledger,
    rows: whole.rows,
    hasAliases,
    unnamed,
    repeats,
    unrepeatable: [...repeats.unrepeatableTeams],
  };
}

import { createHash } from 'node:crypto';
import { join } from 'node:path';
import envPaths from 'env-paths';
import type { TUNE } from '../../api/operations.ts';
import type { OptionsOf } from '../../api/schema.ts';
import { tuneTeam } from '../../api/tune.ts';
import { keepHeapsSmall } from '../../process/heap.ts';
import { printJson, warn } from '../output.ts';
import { timeAnnouncer } from '../progress.ts';
import { runResumably } from '../terminal.ts';
import { forfeitReport, tuningReport } from '../tuning-report.ts';

type TuneFlags = OptionsOf<typeof TUNE>;

/** The same command in the same folder finds the same file, whatever its --jobs or --games. */
function temporaryJournal(path: string, { against, rules, kickerFollows, points, seed }: TuneFlags): string {
  const command = JSON.stringify([process.cwd(), path, against, rules, kickerFollows, points, seed]);
  const name = createHash('sha256').update(command).digest('hex').slice(0, 20);
  return join(envPaths('gridsoccer', { suffix: '' }).cache, 'tune', `${name}.jsonl`);
}

export default async function tune([team]: string[], flags: TuneFlags): Promise<void> {
  keepHeapsSmall();
  const journal = flags.journal ?? temporaryJournal(team, flags);
  const options = { ...flags, journal, isTemporary: flags.journal === undefined, onStage: timeAnnouncer() };
  const run = await runResumably({ ...flags, timesItself: true }, (controls, caller) =>
    tuneTeam([team, flags.against].flat(), { ...options, ...controls }, caller),
  );
  if (!run) return;
  if (!flags.json) return console.log(tuningReport(run, flags));
  forfeitReport(run, flags).forEach(warn);
  printJson(run.tuning);
}

import { createHash } from 'node:crypto';
import { join } from 'node:path';
import { Command } from 'commander';
import envPaths from 'env-paths';
import { keepHeapsSmall } from '../../process/heap.ts';
import { loadTeams } from '../../run/load.ts';
import { DEFAULT_GAMES } from '../../tune/budget.ts';
import { runTuning } from '../../tune/run.ts';
import { exitingOnInterrupt, stoppingOnInterrupt } from '../interrupts.ts';
import {
  addExamples,
  addGameFlags,
  addJudgeFlags,
  addRunFlags,
  addToList,
  type GameFlags,
  type JudgeFlags,
  judgeOptionsFrom,
  type RunFlags,
  settingsFrom,
} from '../options.ts';
import { printJson, warn, warnAbout } from '../output.ts';
import { withProgress } from '../progress.ts';
import { queueOptionsFrom } from '../queue-flag.ts';
import { addSetFlag, applySetFlag, type SetFlags } from '../set-flag.ts';
import { forfeitReport, tuningReport } from '../tuning-report.ts';

interface TuneFlags extends GameFlags, JudgeFlags, RunFlags, SetFlags {
  readonly against: string[];
  readonly only?: string[];
  readonly journal?: string;
}

/** The same command in the same folder finds the same file, whatever its --jobs or --games. */
function temporaryJournal(path: string, { against, rules, kickerFollows, points, seed }: TuneFlags): string {
  const command = JSON.stringify([process.cwd(), path, against, rules, kickerFollows, points, seed]);
  const name = createHash('sha256').update(command).digest('hex').slice(0, 20);
  return join(envPaths('gridsoccer', { suffix: '' }).cache, 'tune', `${name}.jsonl`);
}

async function tune(path: string, flags: TuneFlags): Promise<void> {
  const { against, only, games, jobs, seed, trust } = flags;
  const options = {
    ...settingsFrom(flags),
    ...judgeOptionsFrom(flags),
    ...queueOptionsFrom(flags),
    // With no seed given, a run that resumes takes the journal's.
    seed,
    only,
    games,
    jobs,
    journal: flags.journal ?? temporaryJournal(path, flags),
    isTemporary: flags.journal === undefined,
    onNotice: console.error,
  };
  const loaded = await exitingOnInterrupt(trust, () => loadTeams([path, ...against], options));
  const [team, ...opponents] = applySetFlag(loaded, flags, [path, ...against]);
  warnAbout(loaded, trust);

  const report = await stoppingOnInterrupt(trust, async (signal) => {
    try {
      return await withProgress((onProgress) =>
        runTuning(team, opponents, { ...options, signal, onProgress }),
      );
    } catch (error) {
      if (!signal.aborted) throw error;
      console.error('Stopped. The games played so far are kept: run the same command to go on.');
      return undefined;
    }
  });
  if (!report) return;
  const typed = { path, against, limits: options.limits };
  if (!flags.json) return console.log(tuningReport(report, team, typed));
  forfeitReport(report, team, typed).forEach(warn);
  printJson(report.tuning);
}

export const tuneCommand = new Command('tune')
  .description("search a team's parameters for the values that win most; the same command resumes it")
  .argument('<team>', 'a team that declares parameters')
  .requiredOption('--against <teams>', 'the opponents, with commas between them', addToList)
  .option('--only <names>', 'search only these parameters, with commas between them', addToList)
  .option('--journal <file>', 'keep every game in this file (default: in the cache, until the run ends)')
  .hook('preAction', keepHeapsSmall)
  .action(tune);

addRunFlags(tuneCommand, `the most games to play, the final test included (default: ${DEFAULT_GAMES})`);
addJudgeFlags(addSetFlag(addGameFlags(tuneCommand), 'OPPONENT'));
addExamples(tuneCommand, [
  'gridsoccer tune mine.ts --against wall',
  'gridsoccer tune mine.py --against rollers,cows --games 10000',
  'gridsoccer tune mine.ts --against wall --only depth --set width=3',
]);

import { Command } from 'commander';
import { type TableRow, tableOf } from '../../analysis/table.ts';
import type { ByTeam, Finding } from '../../analysis/tally.ts';
import { describeRecord, findingsHeading } from '../../analysis/wording.ts';
import { analyzeTeams, checkOutputs } from '../../api/analyze.ts';
import { printable } from '../../game/text.ts';
import { keepHeapsSmall } from '../../process/heap.ts';
import { loadTeams } from '../../run/load.ts';
import type { Analysis } from '../../schedule/analyze.ts';
import { DEFAULT_GAMES } from '../../schedule/compare.ts';
import { tableLines } from '../../terminal/table.ts';
import { wrap } from '../../terminal/text.ts';
import { count, describeSettings } from '../../terminal/wording.ts';
import { exitingOnInterrupt, stoppingOnInterrupt } from '../interrupts.ts';
import {
  addExamples,
  addGameFlags,
  addJudgeFlags,
  addRunFlags,
  type GameFlags,
  type JudgeFlags,
  judgeOptionsFrom,
  type RunFlags,
  settingsFrom,
} from '../options.ts';
import { printJson, warn, warnAbout } from '../output.ts';
import { withProgress } from '../progress.ts';
import { queueOptionsFrom } from '../queue-flag.ts';
import { addScenarioFlag, type ScenarioFlag, withScenario } from '../scenario-flag.ts';
import { addSetFlag, applySetFlag, type SetFlags } from '../set-flag.ts';

interface AnalyzeFlags extends GameFlags, ScenarioFlag, SetFlags, JudgeFlags, RunFlags {
  readonly html?: string;
  readonly events?: string;
}

const INDENT = '   ';
const WIDEST_TEXT = 100;

/** Text is wrapped only for a terminal, so that a script finds each finding on one line. */
function findingParagraph({ text, command, side }: Finding, index: number): string {
  const columns = process.stdout.isTTY ? Math.min(process.stdout.columns, WIDEST_TEXT) : Infinity;
  const lines = [...wrap(text, columns - INDENT.length), `Watch it on the ${side} side:`, `  ${command}`];
  return `${index + 1}. ${lines.join(`\n${INDENT}`)}`;
}

function report(analysis: Analysis, names: ByTeam<string>): string[] {
  const { games, findings, stoppedBy, stats } = analysis;
  const played = `${stoppedBy === 'interrupt' ? 'interrupted after ' : ''}${count(games, 'game')}`;
  const title = `${names.a} v ${names.b}: ${played} (${describeSettings(analysis)})`;
  if (games === 0) return [title];
  const table = tableLines<TableRow>(
    [
      { title: '', cell: ({ label }) => label, text: true },
      { title: names.a, cell: ({ a }) => a },
      { title: names.b, cell: ({ b }) => b },
    ],
    tableOf(stats, games),
  );
  return [
    `${title}\n${describeRecord(analysis)}`,
    `${findingsHeading(names.a, findings, games)}${findings.length > 0 ? ':' : '.'}`,
    ...findings.map(findingParagraph),
    table.join('\n'),
  ];
}

async function analyze(aPath: string, bPath: string, flags: AnalyzeFlags): Promise<void> {
  const { games, jobs, trust, html, events } = flags;
  const options = {
    ...withScenario(settingsFrom(flags), flags),
    ...judgeOptionsFrom(flags),
    ...queueOptionsFrom(flags),
    games,
    jobs,
    html,
    events,
  };
  checkOutputs(options, [aPath, bPath]);
  const loaded = await exitingOnInterrupt(trust, () => loadTeams([aPath, bPath], options));
  const [a, b] = applySetFlag(loaded, flags, [aPath, bPath], ['a', 'b']);
  warnAbout([a, b], trust);
  const teams = { a: { team: a, typed: aPath }, b: { team: b, typed: bPath } };
  const { analysis, names } = await stoppingOnInterrupt(trust, (signal) =>
    withProgress((onProgress) => analyzeTeams(teams, { ...options, signal, onProgress })),
  );
  if (analysis.forfeitsFor > 0)
    warn(
      `${names.b} forfeited ${count(analysis.forfeitsFor, 'game')}. Analyze it as the first team to see why.`,
    );
  if (flags.json) return printJson(analysis);
  const written = [html, events].flatMap((path) => (path === undefined ? [] : printable(path)));
  const ending = written.length > 0 ? `Wrote ${written.join(' and ')}.` : 'Add --html FILE for heat maps.';
  console.log([...report(analysis, names), ending].join('\n\n'));
}

export const analyzeCommand = new Command('analyze')
  .description('play many games, and say what goes wrong for team A')
  .argument('<a>', 'the team to analyze: a built-in name or a path')
  .argument('<b>', 'its opponent')
  .option('--html <out>', "write one web page with heat maps and each finding's moment")
  .option('--events <out>', "write every game's events to a .csv or .jsonl file")
  .hook('preAction', keepHeapsSmall)
  .action(analyze);

addRunFlags(analyzeCommand, `how many games, the same as those of compare (default: ${DEFAULT_GAMES})`);
addJudgeFlags(addSetFlag(addScenarioFlag(addGameFlags(analyzeCommand)), 'b'));
addExamples(analyzeCommand, [
  'gridsoccer analyze mine.ts wall',
  'gridsoccer analyze mine.py cows --html analysis.html',
  'gridsoccer analyze kickers wall --games 20 --seed 1 --events events.csv --json',
]);

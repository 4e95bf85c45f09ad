import { Command } from 'commander';
import { UsageError } from '../../common/errors.ts';
import { printable } from '../../game/text.ts';
import { keepHeapsSmall } from '../../process/heap.ts';
import { loadTeams } from '../../run/load.ts';
import { commandToReplay } from '../../run/replay-command.ts';
import {
  type Comparison,
  DEFAULT_GAMES,
  DEFAULT_MARGIN,
  MOST_GAMES_UNTIL_DECIDED,
  runComparison,
} from '../../schedule/compare.ts';
import { pairsToSettle } from '../../stats/pairs.ts';
import type { SidedGame, Tally } from '../../stats/tally.ts';
import { count, describeSettings, nameWithValues, percent } from '../../terminal/wording.ts';
import { faultReports, worstLossReport } from '../game-reports.ts';
import { compareWithSeveral } from '../gauntlet.ts';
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
  wholeNumber,
} from '../options.ts';
import { printJson, warn, warnAbout } from '../output.ts';
import { withProgress } from '../progress.ts';
import { queueOptionsFrom } from '../queue-flag.ts';
import { addScenarioFlag, type ScenarioFlag, withScenario } from '../scenario-flag.ts';
import { addSetFlag, applySetFlag, type SetFlags } from '../set-flag.ts';

interface CompareFlags extends GameFlags, ScenarioFlag, SetFlags, JudgeFlags, RunFlags {
  readonly untilDecided?: boolean;
  readonly margin?: number;
}

function conclusion(a: string, b: string, comparison: Comparison, tally: Tally, flags: CompareFlags): string {
  const { verdict, stoppedBy } = comparison;
  if (verdict !== 'undecided') return `${a} is ${verdict} than ${b}.`;
  const margin = flags.margin ?? DEFAULT_MARGIN * 100;
  if (stoppedBy === 'test')
    return `Undecided: if the teams differ, the win rate is within ${margin} points of 50%.`;
  if (flags.untilDecided) return `Undecided: the run is too short for the sequential test. Try more --games.`;
  const pairs = pairsToSettle(tally.pairCounts, MOST_GAMES_UNTIL_DECIDED / 2);
  if (!pairs) return 'Undecided: the teams look even so far. Try more --games, or --until-decided.';
  const enough = Math.ceil(pairs / 5) * 10;
  return `Undecided: the run is too short to be sure. If it went on like this, about ${count(enough, 'game')} would settle it. Try --games ${enough}, or --until-decided.`;
}

function figures(comparison: Comparison): string[] {
  const { wins, losses, draws, stalemates, pointsFor, pointsAgainst, winRate, interval } = comparison;
  const points = pointsFor + pointsAgainst;
  const record = [count(wins, 'win'), count(losses, 'loss', 'losses'), count(draws, 'draw')].join(', ');
  return [
    `  Win rate  ${percent(winRate)}  (95% interval ${interval.map(percent).join(' to ')})`,
    `  Games     ${record}${stalemates > 0 ? `; ${stalemates} ended in stalemate` : ''}`,
    `  Points    ${points > 0 ? `${percent(pointsFor / points)}  (${pointsFor} to ${pointsAgainst})` : 'none scored'}`,
  ];
}

async function compare(aPath: string, bPath: string, more: string[], flags: CompareFlags): Promise<void> {
  if (flags.margin && !flags.untilDecided) throw new UsageError('--margin goes with --until-decided');
  const { games, jobs, untilDecided, trust } = flags;
  const options = {
    ...withScenario(settingsFrom(flags), flags),
    ...judgeOptionsFrom(flags),
    ...queueOptionsFrom(flags),
    games,
    jobs,
    untilDecided,
  };
  const margin = flags.margin && flags.margin / 100;
  if (more.length > 0) return compareWithSeveral([aPath, bPath, ...more], { ...options, margin }, flags);
  const loaded = await exitingOnInterrupt(trust, () => loadTeams([aPath, bPath], options));
  const [a, b] = applySetFlag(loaded, flags, [aPath, bPath], ['a', 'b']);
  warnAbout([a, b], trust);
  const { comparison, tally } = await stoppingOnInterrupt(trust, (signal) =>
    withProgress(
      (onProgress) => runComparison(a, b, { ...options, margin, signal, onProgress }),
      !untilDecided,
    ),
  );

  const [aName, bName] = a.name === b.name ? [aPath, bPath].map(printable) : [a.name, b.name];
  const names = { a: nameWithValues(aName, a.values), b: nameWithValues(bName, b.values) };
  const replay = ({ result, side }: SidedGame) =>
    commandToReplay(side === 'west' ? aPath : bPath, side === 'west' ? bPath : aPath, result, flags);
  const faults = faultReports(tally, names, replay);
  if (flags.json) {
    faults.forEach(warn);
    return printJson(comparison);
  }

  const played = `${comparison.stoppedBy === 'interrupt' ? 'interrupted after ' : ''}${count(comparison.games, 'game')}`;
  const paragraphs = [`${names.a} v ${names.b}: ${played} (${describeSettings(comparison)})`];
  if (comparison.games > 0)
    paragraphs.push(figures(comparison).join('\n'), conclusion(names.a, names.b, comparison, tally, flags));
  paragraphs.push(...faults);
  if (tally.worstLoss) paragraphs.push(worstLossReport(tally.worstLoss, replay));
  console.log(paragraphs.join('\n\n'));
}

export const compareCommand = new Command('compare')
  .description('play many games, and say whether team A is better than team B')
  .argument('<a>', 'the team to judge: a built-in name or a path')
  .argument('<b>', 'the team to judge it against')
  .argument('[more...]', 'more opponents, for a table of the results against each')
  .option(
    '--until-decided',
    `stop as soon as a sequential test has an answer, or at --games (default: ${MOST_GAMES_UNTIL_DECIDED})`,
  )
  .option(
    '--margin <percent>',
    `for that test, the least distance from a 50% win rate worth finding (default: ${DEFAULT_MARGIN * 100})`,
    wholeNumber(1, 49),
  )
  .hook('preAction', keepHeapsSmall)
  .action(compare);

addRunFlags(
  compareCommand,
  `how many games, in pairs that share a seed and swap sides (default: ${DEFAULT_GAMES})`,
);
addJudgeFlags(addSetFlag(addScenarioFlag(addGameFlags(compareCommand)), 'b'));
addExamples(compareCommand, [
  'gridsoccer compare mine.ts wall',
  'gridsoccer compare mine.ts kickers rollers cows',
  'gridsoccer compare mine.ts old.ts --until-decided',
  'gridsoccer compare cows rollers --rules classic --games 1000 --seed 1 --json',
]);

// `compare A B C…`: one team against several.
import { printable } from '../game/text.ts';
import { loadTeams } from '../run/load.ts';
import { commandToReplay } from '../run/replay-command.ts';
import type { CompareOptions } from '../schedule/compare.ts';
import { type Gauntlet, runGauntlet } from '../schedule/gauntlet.ts';
import type { SidedGame } from '../stats/tally.ts';
import { tableLines } from '../terminal/table.ts';
import { count, describeSettings, nameWithValues, percent } from '../terminal/wording.ts';
import { faultReports, worstLossReport } from './game-reports.ts';
import { exitingOnInterrupt, stoppingOnInterrupt } from './interrupts.ts';
import type { RunFlags } from './options.ts';
import { printJson, warn, warnAbout } from './output.ts';
import { withProgress } from './progress.ts';
import { applySetFlag, type SetFlags } from './set-flag.ts';

function table(results: Gauntlet['results']): string[] {
  return tableLines<Gauntlet['results'][number]>(
    [
      { title: 'Opponent', text: true, cell: ({ opponent }) => printable(opponent) },
      { title: 'Win rate', cell: ({ winRate }) => percent(winRate) },
      { title: '95% interval', cell: ({ interval }) => interval.map(percent).join(' to ') },
      { title: 'Won-drawn-lost', cell: ({ wins, draws, losses }) => `${wins}-${draws}-${losses}` },
      { title: 'Points', cell: ({ pointsFor, pointsAgainst }) => `${pointsFor} to ${pointsAgainst}` },
      { title: 'Verdict', text: true, cell: ({ verdict }) => verdict },
    ],
    results.filter(({ games }) => games > 0),
  );
}

/** The first that was typed is the team, and the rest are its opponents. */
export async function compareWithSeveral(
  typed: readonly string[],
  options: CompareOptions,
  flags: SetFlags & RunFlags,
): Promise<void> {
  const { trust, limits, untilDecided } = options;
  const loaded = await exitingOnInterrupt(trust, () => loadTeams(typed, options));
  const [team, ...others] = applySetFlag(loaded, flags, typed, ['a', 'b']);
  warnAbout(loaded, trust);
  const opponents = others.map((other, index) => ({ id: typed[index + 1], team: other }));
  const { gauntlet, tallies } = await stoppingOnInterrupt(trust, (signal) =>
    withProgress(
      (onProgress) => runGauntlet(team, opponents, { ...options, signal, onProgress }),
      !untilDecided,
    ),
  );

  const name = nameWithValues(team.name, team.values);
  const reports = gauntlet.results.map(({ opponent, verdict }, index) => {
    const replay = ({ result, side }: SidedGame) => {
      const [west, east] = side === 'west' ? [typed[0], opponent] : [opponent, typed[0]];
      return commandToReplay(west, east, result, limits);
    };
    const [tally, b] = [tallies[index], printable(opponent)];
    const loss = tally.worstLoss && worstLossReport(tally.worstLoss, replay, b);
    return { verdict, loss, faults: faultReports(tally, { a: `Against ${b}, ${name}`, b }, replay) };
  });
  const faults = reports.flatMap((report) => report.faults);
  if (flags.json) {
    faults.forEach(warn);
    return printJson(gauntlet);
  }

  const stopped = gauntlet.results.some(({ stoppedBy }) => stoppedBy === 'interrupt');
  const played = `${stopped ? 'interrupted after ' : ''}${count(gauntlet.games, 'game')}`;
  const losses = reports.filter(({ loss }) => loss);
  const paragraphs = [
    `${name} v ${count(opponents.length, 'opponent')}: ${played} (${describeSettings(gauntlet)})`,
    gauntlet.games > 0 && table(gauntlet.results).join('\n'),
    gauntlet.games > 0 && `Mean win rate ${percent(gauntlet.winRate)}.`,
    ...faults,
    (losses.find(({ verdict }) => verdict !== 'better') ?? losses.at(-1))?.loss,
  ];
  console.log(paragraphs.filter(Boolean).join('\n\n'));
}

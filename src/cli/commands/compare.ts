import { compareTeams, type Gauntlet, type Matchup } from '../../api/compare.ts';
import { type COMPARE, DEFAULT_MARGIN, MOST_GAMES_UNTIL_DECIDED } from '../../api/operations.ts';
import type { OptionsOf } from '../../api/schema.ts';
import { commandFor, namesOf } from '../../api/setup.ts';
import { percentOf } from '../../api/values.ts';
import { faultsOf } from '../../game/result.ts';
import { otherSide } from '../../game/team.ts';
import { printable } from '../../game/text.ts';
import { keepHeapsSmall } from '../../process/heap.ts';
import type { Comparison } from '../../schedule/compare.ts';
import { pairsToSettle } from '../../stats/pairs.ts';
import type { SidedGame } from '../../stats/tally.ts';
import { tableLines } from '../../terminal/table.ts';
import { count, describeFault, describeSettings, nameWithValues, percent } from '../../terminal/wording.ts';
import { printJson, warn } from '../output.ts';
import { runStoppably } from '../terminal.ts';

type CompareFlags = OptionsOf<typeof COMPARE>;
type Names = ReturnType<typeof namesOf>;
type ShowAgain = (matchup: Matchup, game: SidedGame) => string | undefined;

function conclusion({ a, b }: Names, { comparison, tally }: Matchup, flags: CompareFlags): string {
  const { verdict, stoppedBy } = comparison;
  if (verdict !== 'undecided') return `${a} is ${verdict} than ${b}.`;
  if (stoppedBy === 'test')
    return `Undecided: if the teams differ, the win rate is within ${percentOf(flags.margin ?? DEFAULT_MARGIN)} points of 50%.`;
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

function table({ results }: Gauntlet): string[] {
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

/** Each team's first fault. */
function faultReports(matchup: Matchup, names: Names, showAgain: ShowAgain): string[] {
  return (['a', 'b'] as const).flatMap((team) => {
    const game = matchup.tally.firstFault[team];
    if (!game) return [];
    const side = team === 'a' ? game.side : otherSide(game.side);
    const [fault] = faultsOf(game.result).filter((found) => found.side === side);
    const forfeits = matchup.comparison[team === 'a' ? 'forfeitsAgainst' : 'forfeitsFor'];
    const what =
      forfeits > 0 ? `forfeited ${count(forfeits, 'game')}` : 'failed in gameOver, which changes no result';
    return [
      `${names[team]} ${what}. The first fault: ${describeFault(fault)}\n  ${showAgain(matchup, game)}`,
    ];
  });
}

/** It is a loss to the first opponent that the team is not better than, if there is one. */
function worstLossReport(matchups: readonly Matchup[], namesWinner: boolean, showAgain: ShowAgain): string[] {
  const lost = matchups.filter(({ tally }) => tally.worstLoss);
  const matchup = lost.find(({ comparison }) => comparison.verdict !== 'better') ?? lost.at(-1);
  const loss = matchup?.tally.worstLoss;
  if (!loss) return [];
  const { result, side } = loss;
  const score = `${result[side].score}-${result[otherSide(side)].score}${result.fault ? ' by forfeit' : ''}`;
  const to = namesWinner ? ` to ${printable(matchup.opponent.id)}` : '';
  return [`Watch the worst loss${to}, ${score}:\n  ${showAgain(matchup, loss)}`];
}

export default async function compare(teams: string[], flags: CompareFlags): Promise<void> {
  keepHeapsSmall();
  const { first, matchups, gauntlet } = await runStoppably(flags, (controls, caller) =>
    compareTeams(teams, { ...flags, ...controls }, caller),
  );
  const isGauntlet = teams.length > 2;
  const names = isGauntlet
    ? { a: nameWithValues(first.team.name, first.team.values), b: count(teams.length - 1, 'opponent') }
    : namesOf(first, matchups[0].opponent);
  const showAgain: ShowAgain = ({ opponent }, game) => commandFor(first, opponent, game, flags);
  const faults = matchups.flatMap((matchup) => {
    const b = printable(matchup.opponent.id);
    return faultReports(matchup, isGauntlet ? { a: `Against ${b}, ${names.a}`, b } : names, showAgain);
  });
  if (flags.json) {
    faults.forEach(warn);
    return printJson(isGauntlet ? gauntlet : matchups[0].comparison);
  }

  const stopped = gauntlet.results.some(({ stoppedBy }) => stoppedBy === 'interrupt');
  const played = `${stopped ? 'interrupted after ' : ''}${count(gauntlet.games, 'game')}`;
  const findings = isGauntlet
    ? [table(gauntlet).join('\n'), `Mean win rate ${percent(gauntlet.winRate)}.`]
    : [figures(matchups[0].comparison).join('\n'), conclusion(names, matchups[0], flags)];
  const paragraphs = [
    `${names.a} v ${names.b}: ${played} (${describeSettings(gauntlet)})`,
    ...(gauntlet.games > 0 ? findings : []),
    ...faults,
    ...worstLossReport(matchups, isGauntlet, showAgain),
  ];
  console.log(paragraphs.join('\n\n'));
}

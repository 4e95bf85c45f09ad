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
import { verdictOf } from '../../stats/pairs.ts';
import { pairsToSettle } from '../../stats/point-share.ts';
import type { SidedGame } from '../../stats/tally.ts';
import { tableLines } from '../../terminal/table.ts';
import {
  count,
  describeFault,
  describeSettings,
  describeShareInterval,
  nameWithValues,
  percent,
} from '../../terminal/wording.ts';
import { comparisonFigures } from '../comparison-figures.ts';
import { printJson, warn } from '../output.ts';
import { runStoppably } from '../terminal.ts';

type CompareFlags = OptionsOf<typeof COMPARE>;
type Names = ReturnType<typeof namesOf>;
type ShowAgain = (matchup: Matchup, game: SidedGame) => string | undefined;

function whyUndecided({ comparison, tally }: Matchup, flags: CompareFlags): string {
  const { stoppedBy, points, pointsFor, pointsAgainst, forfeitsFor, forfeitsAgainst } = comparison;
  if (pointsFor + pointsAgainst + forfeitsFor + forfeitsAgainst === 0) return 'neither team scored.';
  if (stoppedBy === 'test')
    return `the points are too even for a win rate that is ${percentOf(flags.margin ?? DEFAULT_MARGIN)} points or more from 50%.`;
  if (flags.untilDecided) return 'the run is too short for the sequential test. Try more --games.';
  const pairs = pairsToSettle(tally.pointSums, points, MOST_GAMES_UNTIL_DECIDED / 2);
  if (!pairs) return 'the teams look even so far. Try more --games, or --until-decided.';
  const enough = Math.ceil(pairs / 5) * 10;
  return `the run is too short to be sure. If it went on like this, about ${count(enough, 'game')} would settle it. Try --games ${enough}, or --until-decided.`;
}

/** Narrow wins and heavy losses, or the reverse, can part the win rate from the verdict. */
function winsAgainstVerdict(name: string, { interval, verdict, stoppedBy }: Comparison): string | undefined {
  const byWins = verdictOf(interval);
  // Otherwise the wins say no more than the points will, after a few more games.
  const isAtOdds =
    byWins !== 'undecided' && byWins !== verdict && (verdict !== 'undecided' || stoppedBy === 'test');
  if (!isAtOdds) return undefined;
  const [more, wider] = byWins === 'better' ? ['won', 'losses'] : ['lost', 'wins'];
  return `${name} ${more} more of the games, but its ${wider} were by more points, and the verdict goes by points.`;
}

function conclusion({ a, b }: Names, matchup: Matchup, flags: CompareFlags): string {
  const { verdict } = matchup.comparison;
  const atOdds = winsAgainstVerdict(a, matchup.comparison);
  if (verdict === 'undecided') return `Undecided: ${atOdds ?? whyUndecided(matchup, flags)}`;
  return [`${a} is ${verdict} than ${b}.`, atOdds ?? []].flat().join('\n');
}

function table({ results }: Gauntlet): string[] {
  return tableLines<Gauntlet['results'][number]>(
    [
      { title: 'Opponent', text: true, cell: ({ opponent }) => printable(opponent) },
      { title: 'Win rate', cell: ({ winRate }) => percent(winRate) },
      { title: 'Won-drawn-lost', cell: ({ wins, draws, losses }) => `${wins}-${draws}-${losses}` },
      { title: 'Point share', cell: ({ pointShare }) => percent(pointShare) },
      { title: '95% interval', cell: ({ pointShareInterval }) => describeShareInterval(pointShareInterval) },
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
    : [comparisonFigures(matchups[0].comparison).join('\n'), conclusion(names, matchups[0], flags)];
  const paragraphs = [
    `${names.a} v ${names.b}: ${played} (${describeSettings(gauntlet)})`,
    ...(gauntlet.games > 0 ? findings : []),
    ...faults,
    ...worstLossReport(matchups, isGauntlet, showAgain),
  ];
  console.log(paragraphs.join('\n\n'));
}

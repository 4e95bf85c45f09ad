import { join, sep } from 'node:path';
import type { TOURNAMENT } from '../../api/operations.ts';
import type { OptionsOf } from '../../api/schema.ts';
import { runTournament, type TournamentCaller, type TournamentResult } from '../../api/tournament.ts';
import { aliasKeyLines, PRIVATE } from '../../entries/aliases.ts';
import { valuesLines } from '../../entries/params.ts';
import { printable, printableLines } from '../../game/text.ts';
import { bytesForAllReplays } from '../../pages/site/replays.ts';
import { TOURNAMENT_FILES } from '../../results/folder.ts';
import { shellWord } from '../../run/replay-command.ts';
import { usualRounds } from '../../schedule/swiss.ts';
import { tableLines } from '../../terminal/table.ts';
import { fit } from '../../terminal/text.ts';
import { count, describeSettings } from '../../terminal/wording.ts';
import { announceClass } from '../class-run.ts';
import { authorColumns, privacyLines } from '../downloads.ts';
import { printJson, warn } from '../output.ts';
import { runResumably } from '../terminal.ts';

type TournamentFlags = OptionsOf<typeof TOURNAMENT>;
type Standing = TournamentResult['standings'][number];
type Finished = Awaited<ReturnType<typeof runTournament>>;

/** A round robin of more entries than this is pointed to the Swiss format. */
const MOST_FOR_ROUND_ROBIN = 100;

function callerFor(flags: TournamentFlags, recorded: TournamentCaller['recorded']): TournamentCaller {
  return {
    ...announceClass(flags),
    scheduled({ entries, terms, swiss }, unplayed) {
      const rounds = swiss ? `${count(swiss.rounds, 'Swiss round')}, ` : '';
      console.error(
        `${count(entries.length, 'entry', 'entries')}, ${rounds}${count(unplayed, 'game')} to play (${describeSettings(terms)})\n`,
      );
      if (swiss && !flags.rounds && swiss.rounds < usualRounds(entries.length) - 1)
        console.error(`So many entries usually play --rounds ${usualRounds(entries.length)}.\n`);
      if (!swiss && !flags.format && unplayed > 0 && entries.length > MOST_FOR_ROUND_ROBIN)
        console.error('With --format swiss and another --out, far fewer games would rank so many entries.\n');
    },
    reporting(ledger) {
      if (!flags.allReplays) return;
      const megabytes = Math.ceil(bytesForAllReplays(ledger) / 1e6).toLocaleString('en-US');
      console.error(
        `The replays of all ${count(ledger.gameCount, 'game')} will take about ${megabytes} MB of the site.`,
      );
    },
    recorded,
  };
}

function warnOfUnrepeatable({ result, published }: Finished): void {
  for (const id of result.unrepeatable)
    warn(
      `${id}: its games do not repeat. Does the team read the clock, or run close to a limit? Its results stand, but its games get no replay or command.`,
    );
  const { size } = published.repeats.unrepeatableGames;
  if (size > 0)
    warn(
      `${count(size, 'game')} went differently when played again, and neither team could be blamed. Such a result stands, but gets no replay or command.`,
    );
}

function standingsTable(standings: readonly Standing[]): string[] {
  return tableLines<Standing>(
    [
      {
        title: 'Rank',
        cell: (team) => (team.status === 'ranked' ? `${team.note === 'tied' ? '=' : ''}${team.rank}` : 'DQ'),
      },
      { title: 'Team', text: true, cell: (team) => fit(team.name, 24) },
      ...authorColumns(standings),
      { title: 'Pairings', cell: (team) => `${team.pairingsWon}-${team.pairingsDrawn}-${team.pairingsLost}` },
      { title: 'Games', cell: (team) => `${team.wins}-${team.draws}-${team.losses}` },
      { title: 'Forfeits', cell: (team) => team.forfeits },
      {
        title: 'Points',
        cell: (team) =>
          (team.pointsFor - team.pointsAgainst).toLocaleString('en-US', {
            signDisplay: 'exceptZero',
            useGrouping: false,
          }),
      },
      {
        title: 'Rating',
        cell: ({ rating, ratingInterval }) =>
          ratingInterval ? `${rating} ±${Math.round((ratingInterval[1] - ratingInterval[0]) / 2)}` : '-',
      },
    ],
    standings,
  );
}

function exampleLines(
  { published: { ledger, rows, repeats } }: Finished,
  out: string,
  hasAliases: boolean,
): string[] {
  const where = hasAliases ? `${join(out, PRIVATE.games)} gives` : 'Both give';
  for (const { entry } of rows) {
    const example = ledger.gamesOf(entry).find((game) => repeats.canBeShown(game));
    if (example)
      return [
        '',
        `${where} the command that shows each game, to be run in the results folder. From here, for one:`,
        `  ${ledger.commandFor(example, join(out, sep))}`,
      ];
  }
  return [];
}

function publicLines(
  { published: { hasAliases, unnamed }, names, decisionsPath }: Finished,
  out: string,
): string[] {
  if (!hasAliases)
    return [
      "Public       These have files' names and teams' messages. For aliases in their place, add --names hide.",
    ];
  return [
    ...privacyLines(out, Object.values(TOURNAMENT_FILES), names === 'show'),
    ...aliasKeyLines(out, 'Aliases     '),
    ...(unnamed.length > 0
      ? [
          `Team names   ${count(unnamed.length, 'is', 'are')} kept back, as they may name somebody or no --roster could check them. "showName: NAME" under a student's id in ${decisionsPath} approves one.`,
        ]
      : []),
  ];
}

function printReport(finished: Finished, { out }: TournamentFlags): void {
  const { result, published } = finished;
  const disqualified = result.standings.filter(({ status }) => status === 'disqualified');
  const { hasAliases } = published;
  const lines = [
    ...standingsTable(result.standings),
    '',
    `${count(result.games, 'game')}. Pairings and games are won-drawn-lost; points are scored less conceded.`,
    ...(result.rounds
      ? [`Ranks go by rating, which allows for whom each team met in its ${count(result.rounds, 'round')}.`]
      : []),
    ...(result.held.length > 0
      ? [`${count(result.held.length, 'held entry', 'held entries')} did not play: see the first lines.`]
      : []),
    ...valuesLines(result),
    ...disqualified.map(({ id, note }) => `${id} is ${note}. To undo that, add --clear ${shellWord(id)}`),
    '',
    `Site         ${printable(join(out, TOURNAMENT_FILES.site, 'index.html'))}`,
    `Spreadsheets ${printable(`${join(out, TOURNAMENT_FILES.standings)}, ${join(out, TOURNAMENT_FILES.games)}`)}`,
    ...publicLines(finished, out),
    ...exampleLines(finished, out, hasAliases),
  ];
  console.log(printableLines(lines.join('\n')));
}

export default async function tournament(typed: string[], flags: TournamentFlags): Promise<void> {
  const finished = await runResumably({}, (controls) =>
    runTournament(typed, { ...flags, ...controls }, callerFor(flags, controls.onProgress)),
  );
  if (!finished) return;
  warnOfUnrepeatable(finished);
  if (flags.json) printJson(finished.result);
  else printReport(finished, flags);
}

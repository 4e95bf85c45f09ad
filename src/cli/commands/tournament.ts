import { join, sep } from 'node:path';
import { Command } from 'commander';
import { printable, printableLines } from '../../game/text.ts';
import { shellWord } from '../../run/replay-command.ts';
import { tableLines } from '../../terminal/table.ts';
import { fit } from '../../terminal/text.ts';
import { count, describeSettings } from '../../terminal/wording.ts';
import { OUTPUTS } from '../../tournament/folder.ts';
import { type Announcer, DEFAULT_GAMES_PER_PAIRING, runTournament } from '../../tournament/run.ts';
import type { Standing } from '../../tournament/standings.ts';
import {
  addClassFlags,
  type ClassFlags,
  classAnnouncer,
  classOptionsFrom,
  runResumably,
} from '../class-run.ts';
import { addExamples, addGameFlags, addLimitFlags, addRunFlags } from '../options.ts';
import { printJson } from '../output.ts';

type TournamentFlags = ClassFlags;

function announcerFor(flags: TournamentFlags): Announcer {
  return {
    ...classAnnouncer(flags),
    scheduled({ entries, terms }, unplayed) {
      console.error(
        `${count(entries.length, 'entry', 'entries')}, ${count(unplayed, 'game')} to play (${describeSettings(terms)})\n`,
      );
    },
  };
}

function standingsTable(standings: readonly Standing[]): string[] {
  return tableLines<Standing>(
    [
      {
        title: 'Rank',
        cell: (team) => (team.status === 'ranked' ? `${team.note === 'tied' ? '=' : ''}${team.rank}` : 'DQ'),
      },
      { title: 'Team', text: true, cell: (team) => fit(team.name, 24) },
      { title: 'Id', text: true, cell: (team) => team.id },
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

function printReport({ result, ledger, rows }: Awaited<ReturnType<typeof runTournament>>, out: string): void {
  const [first, second] = rows;
  const [example] = ledger.between(first.entry, second.entry);
  const disqualified = result.standings.filter(({ status }) => status === 'disqualified');
  const lines = [
    ...standingsTable(result.standings),
    '',
    `${count(result.games, 'game')}. Pairings and games are won-drawn-lost; points are scored less conceded.`,
    ...disqualified.map(({ id, note }) => `${id} is ${note}. To undo that, add --clear ${shellWord(id)}`),
    '',
    `Site         ${printable(join(out, OUTPUTS.site, 'index.html'))}`,
    `Spreadsheets ${printable(`${join(out, OUTPUTS.standings)}, ${join(out, OUTPUTS.games)}`)}`,
    '',
    'Both give the command that shows each game, to be run in the results folder. From here, for one:',
    `  ${ledger.commandFor(example, join(out, sep))}`,
  ];
  console.log(printableLines(lines.join('\n')));
}

async function tournament(typed: string[], flags: TournamentFlags): Promise<void> {
  const options = { ...classOptionsFrom(flags), games: flags.games };
  const held = await runResumably(flags, (controls) =>
    runTournament(typed, { ...options, ...controls }, announcerFor(flags)),
  );
  if (held && flags.json) printJson(held.result);
  else if (held) printReport(held, flags.out);
}

export const tournamentCommand = new Command('tournament')
  .description('play a round robin and write its standings; the same command resumes it')
  .argument('<teams...>', 'teams, and folders in which each team file or team folder is an entry')
  .action(tournament);

addClassFlags(tournamentCommand);
addRunFlags(
  tournamentCommand,
  `games in each pairing, in pairs that share a seed and swap sides (default: as last time, or ${DEFAULT_GAMES_PER_PAIRING})`,
);
addLimitFlags(addGameFlags(tournamentCommand));
addExamples(tournamentCommand, [
  'gridsoccer tournament submissions/ cows --out results/',
  'gridsoccer tournament submissions/ cows --out results/ --games 100',
  'gridsoccer tournament submissions/ cows --out results/ --disqualify copied.ts',
]);

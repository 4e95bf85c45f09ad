import { join, sep } from 'node:path';
import { Command } from 'commander';
import { printable, printableLines } from '../../game/text.ts';
import { bubblewrap } from '../../process/bubblewrap.ts';
import { describeIsolation } from '../../run/isolation.ts';
import { shellWord } from '../../run/replay-command.ts';
import { tableLines } from '../../terminal/table.ts';
import { fit } from '../../terminal/text.ts';
import { count, describeSettings } from '../../terminal/wording.ts';
import { OUTPUTS } from '../../tournament/folder.ts';
import { type Announcer, DEFAULT_GAMES_PER_PAIRING, runTournament } from '../../tournament/run.ts';
import type { Standing } from '../../tournament/standings.ts';
import { stoppingOnInterrupt } from '../interrupts.ts';
import {
  addExamples,
  addGameFlags,
  addLimitFlags,
  addRunFlags,
  type GameFlags,
  type JudgeFlags,
  judgeOptionsFrom,
  type RunFlags,
  settingsFrom,
} from '../options.ts';
import { printJson, warn } from '../output.ts';
import { withProgress } from '../progress.ts';

interface TournamentFlags extends GameFlags, JudgeFlags, RunFlags {
  readonly out: string;
  readonly disqualify?: string[];
  readonly clear?: string[];
}

const WITHOUT_BUBBLEWRAP =
  'Until then, script, C and Tcl teams run in their own sandboxes alone, and teams in Python and other programs are refused unless you give --trust.';

function announcerFor({ json }: TournamentFlags): Announcer {
  // With --json the rejects are in the result too, and standard output is for that alone.
  const report = json ? console.error : console.log;
  return {
    admitted({ entries, rejected, ignored }) {
      if (rejected.length > 0) {
        const lines = rejected.map(({ id, message }) => `  ${id}: ${message.replaceAll('\n', '\n    ')}`);
        report(`${count(rejected.length, 'entry', 'entries')} did not load:\n${lines.join('\n')}\n`);
      }
      for (const reason of new Set(ignored.map(({ message }) => message))) {
        const ids = ignored.filter(({ message }) => message === reason).map(({ id }) => id);
        console.error(`Left out, as ${reason}: ${ids.join(', ')}`);
      }
      for (const { id, team } of entries) for (const warning of team.warnings) warn(`${id}: ${warning}`);
    },
    mismatched({ id }) {
      warn(
        `${id}: a game went differently when it was played again alone. Does the team read the clock? Its games that shared a process are played again, slowly, in one each.`,
      );
    },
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
  const { out, seed, games, jobs, disqualify, clear } = flags;
  // With no seed given, a run that resumes takes the journal's.
  const options = {
    ...settingsFrom(flags),
    ...judgeOptionsFrom(flags),
    out,
    seed,
    games,
    jobs,
    disqualify,
    clear,
  };
  const { problem } = bubblewrap();
  if (problem) warn(flags.trust ? describeIsolation() : `${problem} ${WITHOUT_BUBBLEWRAP}`);
  else console.error(describeIsolation());

  const held = await stoppingOnInterrupt(false, async (signal) => {
    try {
      return await withProgress((onProgress) =>
        runTournament(typed, { ...options, signal, onProgress }, announcerFor(flags)),
      );
    } catch (error) {
      if (!signal.aborted) throw error;
      console.error('Stopped. The games played so far are kept: run the same command to go on.');
      return undefined;
    }
  });
  if (held && flags.json) printJson(held.result);
  else if (held) printReport(held, out);
}

const collect = (id: string, earlier: string[] = []) => [...earlier, id];

export const tournamentCommand = new Command('tournament')
  .description('play a round robin and write its standings; the same command resumes it')
  .argument('<teams...>', 'teams, and folders in which each team file or team folder is an entry')
  .requiredOption('--out <folder>', 'where the journal, the entries and the reports are kept')
  .option('--disqualify <id>', 'make an entry forfeit every game, from now on (may be repeated)', collect)
  .option('--clear <id>', "lift an entry's disqualification or violation (may be repeated)", collect)
  .option('--trust', 'admit Python and other programs even where bubblewrap does not work')
  .action(tournament);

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

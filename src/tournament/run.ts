// A tournament from start to finish.
import { join } from 'node:path';
import { UsageError } from '../common/errors.ts';
import { type Settings, settingsOf } from '../game/options.ts';
import type { Runner } from '../judge/job.ts';
import { checkGames } from '../run/jobs.ts';
import { runnerFor, using } from '../run/runners.ts';
import type { Unplayed } from './class-folder.ts';
import { gamesCsv, standingsCsv } from './csv.ts';
import { writeWhole } from './files.ts';
import { type FolderKind, OUTPUTS } from './folder.ts';
import { Ledger } from './ledger.ts';
import { playUnplayed } from './play.ts';
import { disqualifiedAmong } from './rulings.ts';
import { writeSite } from './site/write.ts';
import {
  type ClassAnnouncer,
  type ClassOptions,
  type ClassRun,
  startJournal,
  withEntries,
} from './stages.ts';
import { type Row, type Standing, standingsOf } from './standings.ts';

export const DEFAULT_GAMES_PER_PAIRING = 10;

const FOLDER: FolderKind = { name: 'tournament', outputs: Object.values(OUTPUTS) };

export interface TournamentOptions extends ClassOptions {
  /** For each pairing; an even number. */
  readonly games?: number;
}

export interface TournamentResult extends Settings {
  /** All the games that count, and how many of them this run had to play. */
  readonly games: number;
  readonly played: number;
  /** The ticks of the games that this run played. */
  readonly ticks: number;
  readonly standings: readonly Standing[];
  readonly rejected: readonly Unplayed[];
  /** What was in a class folder and is no entry. */
  readonly ignored: readonly Unplayed[];
}

export interface Announcer extends ClassAnnouncer {
  scheduled(ledger: Ledger, unplayed: number): void;
}

/** Starts the journal, and returns a function that draws up the ledger from it. */
function begin(run: ClassRun, options: TournamentOptions): () => Ledger {
  const { entries, terms, journal, out } = run;
  if (entries.length < 2)
    throw new UsageError(
      `a tournament needs two entries that load, and there ${entries.length === 1 ? 'is one' : 'are none'}`,
    );
  const games = options.games ?? journal.gamesPerPairing ?? DEFAULT_GAMES_PER_PAIRING;
  startJournal(run, options);
  if (games !== journal.gamesPerPairing) journal.add([{ type: 'length', games }]);
  return () => new Ledger(entries, terms, games, journal, disqualifiedAmong(entries, journal, out));
}

async function writeReports({ out, rejected }: ClassRun, ledger: Ledger, runner: Runner): Promise<Row[]> {
  const rows = standingsOf(ledger);
  writeWhole(join(out, OUTPUTS.standings), standingsCsv(rows));
  writeWhole(join(out, OUTPUTS.games), gamesCsv(ledger));
  await writeSite(join(out, OUTPUTS.site), { ledger, rows, rejected }, runner);
  return rows;
}

/** Plays what the results folder lacks and writes the reports. Rejects with the signal's reason if stopped. */
export async function runTournament(
  typed: readonly string[],
  options: TournamentOptions,
  announcer?: Announcer,
) {
  checkGames(options.games ?? DEFAULT_GAMES_PER_PAIRING);
  return withEntries(FOLDER, typed, options, announcer, (run) => {
    const drawUpLedger = begin(run, options);
    return using(runnerFor([], { jobs: run.jobs }), run.signal, async (runner) => {
      const before = drawUpLedger();
      announcer?.scheduled(before, before.countUnplayed());
      const done = await playUnplayed(
        run,
        { players: run.entries, fixtures: () => before.schedule() },
        runner,
        {
          onProgress: options.onProgress,
          onMismatch: announcer?.mismatched,
        },
      );

      // Games may bring violations, so the ledger is drawn up again after them.
      const ledger = drawUpLedger();
      const rows = await writeReports(run, ledger, runner);
      const result: TournamentResult = {
        ...settingsOf(run.terms),
        games: ledger.gameCount,
        ...done,
        standings: rows.map(({ standing }) => standing),
        rejected: run.rejected,
        ignored: run.ignored,
      };
      return { result, ledger, rows };
    });
  });
}

// A tournament from start to finish.
import { join } from 'node:path';
import { UsageError } from '../common/errors.ts';
import { type Settings, settingsOf, settle } from '../game/options.ts';
import { settleLimits } from '../judge/limits.ts';
import { removeAbandonedWorkFolders } from '../process/work-folder.ts';
import { checkGames } from '../run/jobs.ts';
import { type RunOptions, runnerFor, settleJobs, using } from '../run/runners.ts';
import { type Found, findCandidates } from './candidates.ts';
import type { Unplayed } from './class-folder.ts';
import { gamesCsv, standingsCsv } from './csv.ts';
import { type Admitted, admit, type Entry } from './entries.ts';
import { writeWhole } from './files.ts';
import { checkNothingIsOverwritten, inResultsFolder, OUTPUTS } from './folder.ts';
import type { Journal } from './journal.ts';
import { Ledger } from './ledger.ts';
import { playUnplayed } from './play.ts';
import { disqualifiedAmong, newRulings } from './rulings.ts';
import { writeSite } from './site/write.ts';
import { type Standing, standingsOf } from './standings.ts';
import { agreeTerms, type Terms } from './terms.ts';

export const DEFAULT_GAMES_PER_PAIRING = 10;

export interface TournamentOptions extends Partial<Settings>, Omit<RunOptions, 'trust'> {
  /** The results folder. A run resumes from what is there. */
  readonly out: string;
  /** For each pairing; an even number. */
  readonly games?: number;
  /** Ids of entries. Rulings are kept, so later runs need not repeat them. */
  readonly disqualify?: readonly string[];
  readonly clear?: readonly string[];
  /** Admits Python and other programs where bubblewrap does not work. The limits still hold. */
  readonly trust?: boolean;
  /** Counts the games of this run only. */
  readonly onProgress?: (played: number, games: number) => void;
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

/** For a command that reports as it goes. */
export interface Announcer {
  admitted(admitted: Admitted): void;
  scheduled(ledger: Ledger, unplayed: number): void;
  mismatched(entry: Entry): void;
}

async function runInFolder(
  found: Found,
  asked: Terms,
  journal: Journal,
  options: TournamentOptions,
  announcer?: Announcer,
) {
  const { out, signal, trust = false } = options;
  const jobs = settleJobs(options.jobs);
  const games = options.games ?? journal.gamesPerPairing ?? DEFAULT_GAMES_PER_PAIRING;
  const terms = agreeTerms(journal, asked, options.seed !== undefined);
  const admitted = await admit(found, { out, limits: terms.limits, trust, jobs, signal });
  const { entries, rejected, ignored } = admitted;
  announcer?.admitted(admitted);
  if (entries.length < 2)
    throw new UsageError(
      `a tournament needs two entries that load, and there ${entries.length === 1 ? 'is one' : 'are none'}`,
    );

  const rulings = newRulings(options, entries, journal, out);
  if (!journal.header) journal.start(terms);
  if (games !== journal.gamesPerPairing) journal.add([{ type: 'length', games }]);
  journal.add(rulings);
  // Games may bring violations, so the ledger is drawn up again after them.
  const ledgerNow = () =>
    new Ledger(entries, terms, games, journal, disqualifiedAmong(entries, journal, out));

  return using(runnerFor([], { jobs }), signal, async (runner) => {
    const before = ledgerNow();
    const unplayed = before.countUnplayed();
    announcer?.scheduled(before, unplayed);
    const onProgress = (played: number) => options.onProgress?.(played, Math.max(played, unplayed));
    const done = await playUnplayed(before, journal, runner, onProgress, (entry) =>
      announcer?.mismatched(entry),
    );
    signal?.throwIfAborted();

    const ledger = ledgerNow();
    const rows = standingsOf(ledger);
    writeWhole(join(out, OUTPUTS.standings), standingsCsv(rows));
    writeWhole(join(out, OUTPUTS.games), gamesCsv(ledger));
    await writeSite(join(out, OUTPUTS.site), { ledger, rows, rejected }, runner);
    const standings = rows.map(({ standing }) => standing);
    const result: TournamentResult = {
      ...settingsOf(terms),
      games: ledger.gameCount,
      ...done,
      standings,
      rejected,
      ignored,
    };
    return { result, ledger, rows };
  });
}

/** Plays what the results folder lacks and writes the reports. Rejects with the signal's reason if stopped. */
export async function runTournament(
  typed: readonly string[],
  options: TournamentOptions,
  announcer?: Announcer,
) {
  const { out, signal } = options;
  const asked = { ...settle(options), limits: settleLimits(options.limits) };
  checkGames(options.games ?? DEFAULT_GAMES_PER_PAIRING);
  settleJobs(options.jobs);
  checkNothingIsOverwritten(out);
  try {
    await removeAbandonedWorkFolders();
    const found = await findCandidates(typed, out, signal);
    return await inResultsFolder(out, signal, (journal, stop) =>
      runInFolder(found, asked, journal, { ...options, signal: stop }, announcer),
    );
  } catch (error) {
    signal?.throwIfAborted();
    if (!(error instanceof Error && 'syscall' in error)) throw error;
    throw new UsageError(
      `cannot go on in ${out}: ${error.message}. No game in the journal is lost: mend that, and run the same command again.`,
    );
  }
}

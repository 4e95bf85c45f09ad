// A tournament from start to finish.
import { existsSync, mkdirSync, statSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import { UsageError } from '../common/errors.ts';
import { type Settings, settle } from '../game/options.ts';
import type { GameResult } from '../game/result.ts';
import { checkGames } from '../judge/job.ts';
import { settleLimits } from '../judge/limits.ts';
import { workingBubblewrap } from '../process/bubblewrap.ts';
import { checkJobs, type PoolOptions, playAll } from '../run/pool.ts';
import { ENTRIES } from './archive.ts';
import { findCandidates } from './candidates.ts';
import { gamesCsv, standingsCsv } from './csv.ts';
import { admit, type Entry, type Rejected } from './entries.ts';
import { writeWhole } from './files.ts';
import { JOURNAL, Journal } from './journal.ts';
import { Ledger } from './ledger.ts';
import { lockFolder } from './lock.ts';
import type { GameRecord } from './records.ts';
import { disqualificationOf, newRulings } from './rulings.ts';
import { type Fixture, jobFor } from './schedule.ts';
import { writeSite } from './site/write.ts';
import { type Standing, standingsOf } from './standings.ts';
import { agreeTerms, type Terms } from './terms.ts';

export const DEFAULT_GAMES_PER_PAIRING = 10;
export const OUTPUTS = { standings: 'standings.csv', games: 'games.csv', site: 'site' };

export interface TournamentOptions extends Partial<Settings>, Omit<PoolOptions, 'trust'> {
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
  readonly rejected: readonly Rejected[];
}

/** For a command that reports as it goes. */
export interface Announcer {
  admitted(entries: readonly Entry[], rejected: readonly Rejected[], ignored: readonly string[]): void;
  scheduled(ledger: Ledger, unplayed: number): void;
}

function recordOf({ west, east, pair }: Fixture, result: GameResult): GameRecord {
  const { seed, winner, ending, ticks, fault, gameOverFaults } = result;
  const score = { west: result.west.score, east: result.east.score };
  return {
    type: 'game',
    west: west.key,
    east: east.key,
    pair,
    seed,
    score,
    winner,
    ending,
    ticks,
    fault,
    gameOverFaults,
  };
}

async function playUnplayed(
  ledger: Ledger,
  journal: Journal,
  options: TournamentOptions,
  announcer?: Announcer,
) {
  let games = 0;
  for (const _ of ledger.unplayed()) games++;
  announcer?.scheduled(ledger, games);

  function* jobs() {
    for (const fixture of ledger.unplayed()) yield { job: jobFor(fixture, ledger.terms), fixture };
  }
  const done = { played: 0, ticks: 0 };
  const teams = ledger.entries.map(({ team }) => team);
  await playAll(
    teams,
    jobs(),
    (batch, results) => {
      journal.add(batch.map(({ fixture }, index) => recordOf(fixture, results[index])));
      done.played += results.length;
      for (const { ticks } of results) done.ticks += ticks;
      options.onProgress?.(done.played, games);
    },
    { jobs: options.jobs, signal: options.signal, limits: ledger.terms.limits },
  );
  options.signal?.throwIfAborted();
  return done;
}

async function hold(
  { candidates, ignored }: Awaited<ReturnType<typeof findCandidates>>,
  asked: Terms,
  journal: Journal,
  options: TournamentOptions,
  announcer?: Announcer,
) {
  const { out, jobs = availableParallelism(), signal } = options;
  const games = options.games ?? journal.gamesPerPairing ?? DEFAULT_GAMES_PER_PAIRING;
  const terms = agreeTerms(journal, asked, options.seed !== undefined);
  const admitPrograms = options.trust === true || workingBubblewrap() !== null;
  const { entries, rejected } = await admit(candidates, {
    out,
    limits: terms.limits,
    admitPrograms,
    jobs,
    signal,
  });
  announcer?.admitted(entries, rejected, ignored);
  if (entries.length < 2)
    throw new UsageError(
      `a tournament needs two entries that load, and there ${entries.length === 1 ? 'is one' : 'are none'}`,
    );

  const rulings = newRulings(options, entries, journal, out);
  if (!journal.header) journal.start(terms);
  if (games !== journal.gamesPerPairing) journal.add([{ type: 'length', games }]);
  journal.add(rulings);
  const ledgerNow = () => {
    const disqualified = entries.flatMap((entry) => {
      const reason = disqualificationOf(entry, journal, out);
      return reason ? [[entry, reason] as const] : [];
    });
    return new Ledger(entries, terms, games, journal, new Map(disqualified));
  };
  const done = await playUnplayed(ledgerNow(), journal, options, announcer);

  const ledger = ledgerNow();
  const rows = standingsOf(ledger);
  writeWhole(join(out, OUTPUTS.standings), standingsCsv(rows));
  writeWhole(join(out, OUTPUTS.games), gamesCsv(ledger));
  await writeSite(join(out, OUTPUTS.site), { ledger, rows, rejected }, jobs, signal);
  const { limits: _, ...settings } = terms;
  const result: TournamentResult = {
    ...settings,
    games: ledger.gameCount,
    ...done,
    standings: rows.map(({ standing }) => standing),
    rejected,
  };
  return { result, ledger, rows };
}

function checkNothingIsOverwritten(out: string): void {
  if (existsSync(out) && !statSync(out).isDirectory())
    throw new UsageError(`--out must be a folder, and ${out} is a file`);
  const inTheWay = [ENTRIES, ...Object.values(OUTPUTS)].find((name) => existsSync(join(out, name)));
  if (inTheWay && !existsSync(join(out, JOURNAL))) {
    throw new UsageError(
      `${out} is not a tournament's folder, and its ${inTheWay} would be overwritten. Give another --out.`,
    );
  }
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
  checkJobs(options.jobs);
  checkNothingIsOverwritten(out);
  try {
    const found = await findCandidates(typed, out, signal);
    mkdirSync(out, { recursive: true });
    const unlock = await lockFolder(out);
    let journal: Journal | undefined;
    try {
      journal = new Journal(out);
      return await hold(found, asked, journal, options, announcer);
    } finally {
      unlock();
      journal?.close();
    }
  } catch (error) {
    signal?.throwIfAborted();
    if (!(error instanceof Error && 'syscall' in error)) throw error;
    throw new UsageError(
      `cannot go on in ${out}: ${error.message}. No game in the journal is lost: mend that, and run the same command again.`,
    );
  }
}

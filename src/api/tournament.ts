// A tournament from start to finish.
import { UsageError } from '../common/errors.ts';
import { byText } from '../common/names.ts';
import type { Unplayed } from '../entries/class-folder.ts';
import type { Copies } from '../entries/copies.ts';
import { underLeague } from '../entries/downloads/league.ts';
import { type AuthorFields, authorFields } from '../entries/downloads/students.ts';
import { paramsById } from '../entries/params.ts';
import { type Settings, settingsOf } from '../game/options.ts';
import type { ValuesByTeam } from '../game/params.ts';
import type { Runner } from '../judge/job.ts';
import { publish } from '../pages/site/publish.ts';
import { type HeldJson, heldJson } from '../results/awaiting.ts';
import { type ClassRun, startJournal, withEntries, withRunner } from '../results/class-run.ts';
import { Ledger } from '../results/ledger.ts';
import { recall } from '../results/memory.ts';
import {
  drawRound,
  gamesToBeDrawn,
  settleFormat,
  swissIn,
  type TournamentFormat,
} from '../results/rounds.ts';
import { disqualifiedAmong } from '../results/rulings.ts';
import type { Standing } from '../results/standings.ts';
import { playUnplayed } from '../results/unplayed.ts';
import { announcerFor, type ClassCaller } from './class-caller.ts';
import { DEFAULT_GAMES_PER_PAIRING, type TOURNAMENT } from './operations.ts';
import type { OptionsOf } from './schema.ts';
import { CONSOLE } from './setup.ts';

type Asked = OptionsOf<typeof TOURNAMENT>;

export interface TournamentResult extends Settings {
  /** By id, if any are set. */
  readonly params?: ValuesByTeam;
  readonly format: TournamentFormat;
  /** In a Swiss tournament only. */
  readonly rounds?: number;
  /** All the games that count, and how many of them this run had to play. */
  readonly games: number;
  readonly played: number;
  /** The ticks of the games that this run played. */
  readonly ticks: number;
  readonly standings: readonly (Standing & AuthorFields)[];
  /** The ids of entries whose games went differently when they were played again. */
  readonly unrepeatable: readonly string[];
  readonly rejected: readonly (Pick<Unplayed, 'id' | 'message'> & AuthorFields)[];
  /** Entries that play once the organiser has decided on them. */
  readonly held: readonly HeldJson[];
  /** What was in a class folder and is no entry. */
  readonly ignored: readonly Unplayed[];
  readonly copies: Copies;
}

export interface TournamentCaller extends ClassCaller {
  scheduled?(ledger: Ledger, unplayed: number): void;
  /** The games are over, and the reports are begun. */
  reporting?(ledger: Ledger): void;
  recorded?(replays: number, total: number): void;
}

/** Starts the journal, and returns a function that draws up the ledger from it. */
function begin(run: ClassRun, options: Asked): () => Ledger {
  const { entries, held, terms, journal, out } = run;
  if (entries.length < 2)
    throw new UsageError(
      `a tournament needs two entries that load, and there ${entries.length === 1 ? 'is one' : 'are none'}${held.length > 0 ? `, besides ${held.length} held` : ''}`,
    );
  const games = options.games ?? journal.gamesPerPairing ?? DEFAULT_GAMES_PER_PAIRING;
  const isSwiss = settleFormat(options, journal, entries.length) === 'swiss';
  const { rounds = journal.rounds } = options;
  startJournal(run, options, isSwiss ? 'swiss' : undefined);
  if (rounds && rounds !== journal.rounds) journal.add([{ type: 'rounds', rounds }]);
  if (games !== journal.gamesPerPairing) journal.add([{ type: 'length', games }]);
  return () =>
    new Ledger(
      entries,
      terms,
      games,
      journal,
      disqualifiedAmong(entries, journal, out),
      isSwiss ? swissIn(journal, entries) : undefined,
    );
}

/** A Swiss round is drawn when all before it have been played. */
function playGames(
  run: ClassRun,
  drawUpLedger: () => Ledger,
  runner: Runner,
  options: Asked,
  caller: TournamentCaller,
) {
  let ledger = drawUpLedger();
  let undrawn = gamesToBeDrawn(ledger);
  caller.scheduled?.(ledger, ledger.countUnplayed() + undrawn);
  function fixtures() {
    while (ledger.swiss && ledger.countUnplayed() === 0) {
      const isDrawn = drawRound(drawUpLedger(), run.journal);
      ledger = drawUpLedger();
      undrawn = gamesToBeDrawn(ledger);
      if (!isDrawn) break;
    }
    return ledger.schedule();
  }
  return playUnplayed(run, fixtures, runner, (played, games) =>
    options.onProgress?.(played, games + undrawn),
  );
}

/** Plays what the results folder lacks and writes the reports. Rejects with the signal's reason if stopped. */
export async function runTournament(
  typed: readonly string[],
  asked: Asked,
  caller: TournamentCaller = CONSOLE,
) {
  const options = underLeague(typed, recall(asked, caller.notice));
  return withEntries({ name: 'tournament' }, typed, options, announcerFor(caller), (run) => {
    const drawUpLedger = begin(run, options);
    return withRunner(run, { ...options, queueListener: caller }, async (runner) => {
      const done = await playGames(run, drawUpLedger, runner, options, caller);

      // Games may bring violations, so the ledger is drawn up again after them.
      const ledger = drawUpLedger();
      caller.reporting?.(ledger);
      const published = await publish(run, ledger, runner, { ...options, onReplay: caller.recorded });
      const result: TournamentResult = {
        ...settingsOf(run.terms),
        ...paramsById(run.entries),
        format: ledger.swiss ? 'swiss' : 'round-robin',
        ...(ledger.swiss && { rounds: ledger.swiss.rounds }),
        games: ledger.gameCount,
        ...done,
        standings: published.rows.map(({ standing, entry }) => ({ ...standing, ...authorFields(entry) })),
        unrepeatable: published.unrepeatable.map(({ id }) => id).sort(byText),
        rejected: run.rejected.map((each) => ({ id: each.id, message: each.message, ...authorFields(each) })),
        held: heldJson(run.held),
        ignored: run.ignored,
        copies: run.copies,
      };
      return { result, published, names: options.names, decisionsPath: run.decisions.path };
    });
  });
}

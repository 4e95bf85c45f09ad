// The stages with which a tournament and a grading both begin: from what was typed to loaded entries and an
// open journal.
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { UsageError } from '../common/errors.ts';
import { describeSystemError } from '../common/system.ts';
import { type Admission, type Admitted, admit, type Entry } from '../entries/admission.ts';
import {
  type DownloadOptions,
  type LoneFolder,
  type RunContext,
  readArguments,
} from '../entries/arguments.ts';
import { type Found, findCandidates } from '../entries/candidates.ts';
import { checkPlay } from '../entries/copied-play.ts';
import { withEntryValues } from '../entries/params.ts';
import { writeStudentsFile } from '../entries/students-file.ts';
import { checkOutput, isDiskError } from '../files/output.ts';
import type { JournalHeader, JournalKind } from '../formats/journal.ts';
import { type Settings, settle } from '../game/options.ts';
import type { ValuesByTeam } from '../game/params.ts';
import type { Runner } from '../judge/job.ts';
import { settleLimits } from '../judge/limits.ts';
import { removeAbandonedWorkFolders } from '../process/work-folder.ts';
import { Pool } from '../run/pool.ts';
import { coresFor, type RunOptions, runnerFor, using } from '../run/runners.ts';
import { differenceBetween, type Terms } from '../schedule/terms.ts';
import { count } from '../terminal/wording.ts';
import { type Awaiting, awaitingAdmission } from './awaiting.ts';
import { DECISIONS_FILE, Decisions } from './decisions.ts';
import { writeOutline } from './decisions-outline.ts';
import { checkResultsFolder, inResultsFolder } from './folder.ts';
import type { Journal } from './journal.ts';
import { remember } from './memory.ts';
import { newRulings } from './rulings.ts';

/** `api/operations.ts` describes them. */
export interface ClassOptions extends Partial<Settings>, RunOptions, DownloadOptions {
  readonly out: string;
  readonly decisions?: string;
  readonly disqualify?: readonly string[];
  readonly clear?: readonly string[];
  readonly params?: ValuesByTeam;
  readonly onProgress?: (played: number, games: number) => void;
}

/** How a tournament and a grading differ in these stages. */
export interface RunKind extends Pick<Admission, 'refuseBuiltIn'> {
  readonly name: JournalKind;
  /** Files that the run uses besides its entries and its roster, and so must not replace. */
  readonly otherFiles?: readonly string[];
  /** One that it writes outside the results folder. */
  readonly otherOutput?: string;
  readonly loneFolder?: LoneFolder;
  /** Those that await the instructor, if they are not just those that admission holds. */
  awaiting?(run: ClassRun): Awaiting[];
}

/** For a command that reports as it goes. */
export interface ClassAnnouncer {
  /** It comes first, as it is what the instructor must act on. */
  held(awaiting: readonly Awaiting[], run: ClassRun): void;
  found(found: Found): void;
  admitted(admitted: Admitted): void;
}

/** A run whose folder is locked and whose entries are loaded. */
export interface ClassRun extends Admitted {
  readonly out: string;
  readonly terms: Terms;
  readonly journal: Journal;
  readonly decisions: Decisions;
  /** This machine's cores, which have the entries loaded. `withRunner` chooses between them and a queue. */
  readonly pool: Runner;
  /** Fires if the caller's does, or if the lock is lost. */
  readonly signal: AbortSignal;
}

/** The terms to play under: those asked for, which must be the journal's if it has any. */
function agreeTerms(
  { header, path }: Journal,
  asked: Terms,
  seedWasGiven: boolean,
  decisions: Decisions,
): Terms {
  const difference = header && differenceBetween(header, asked, seedWasGiven);
  if (!difference) return { ...asked, seed: header?.seed ?? asked.seed };
  const keeping =
    decisions.blocks.length > 0 ? ` With --decisions ${decisions.path}, that keeps your decisions.` : '';
  throw new UsageError(
    `${path} holds games played with ${difference}. Give the same flags to resume, or another --out.${keeping}`,
  );
}

function migrationWarnings({ isOutdated, stored, path }: Journal): string[] {
  const annulled = isOutdated ? stored.filter(({ type }) => type === 'annulled').length : 0;
  const warning = `${path} holds ${count(annulled, 'forfeit')} under a time limit that an earlier release cut short, perhaps unfairly. Those that count are played again, which may change the results.`;
  return annulled > 0 ? [warning] : [];
}

export const subjectsIn = ({ entries, held, rejected }: Admitted) => [...entries, ...held, ...rejected];

/** Checks the decisions against the class, and writes the outline of those that are still needed. */
function putToInstructor(kind: RunKind, run: ClassRun) {
  const { decisions } = run;
  const subjects = subjectsIn(run);
  const warnings = decisions.check(subjects);
  const awaiting =
    kind.awaiting?.(run) ?? run.held.map((held) => awaitingAdmission(held, decisions.forEntry(held)));
  // A student who grades their own team has nothing to decide.
  const isOfClass = kind.name === 'grading' && (subjects.length > 1 || subjects[0]?.students);
  if (isOfClass || awaiting.length > 0 || decisions.blocks.length > 0)
    warnings.push(...writeOutline(decisions.path, subjects, awaiting));
  return { awaiting, warnings };
}

/** Opens the results folder, loads the entries, and does the rest of a run. Rejects with the signal's reason if stopped. */
export async function withEntries<Value>(
  kind: RunKind,
  typed: readonly string[],
  options: ClassOptions,
  announcer: ClassAnnouncer,
  work: (run: ClassRun) => Promise<Value>,
): Promise<Value> {
  const { out, trust = false } = options;
  const { refuseBuiltIn } = kind;
  const asked = { ...settle(options), limits: settleLimits(options.limits) };
  const jobs = coresFor(options.jobs);
  const inputs = [typed, options.roster ?? [], kind.otherFiles ?? [], kind.otherOutput ?? []].flat();
  const decisionsPath = options.decisions ?? join(out, DECISIONS_FILE);
  try {
    checkResultsFolder(out, kind.name, [...inputs, decisionsPath]);
    checkOutput(decisionsPath, 'readFirst', inputs);
    if (options.decisions !== undefined && !existsSync(decisionsPath))
      throw new UsageError(
        `cannot read ${decisionsPath}: there is no such file. To start one there, make it empty.`,
      );
    const decisions = Decisions.read(decisionsPath);
    await removeAbandonedWorkFolders();
    const given = await readArguments(typed, options, kind.loneFolder);
    return await inResultsFolder(out, kind.name, options.signal, async (journal, signal) => {
      const terms = agreeTerms(journal, asked, options.seed !== undefined, decisions);
      const context: RunContext = {
        decisionFor: (subject) => decisions.forEntry(subject),
        instructorsFiles: [decisionsPath, ...(kind.otherFiles ?? [])],
      };
      const found = await findCandidates({ ...given, ...context }, signal);
      // A rubric that lets entries import the built-in teams lets them play like those too.
      const mayCopy = (entry: Entry) => refuseBuiltIn === false || Boolean(entry.accepted?.includes('copy'));
      return using(new Pool(jobs), signal, async (pool) => {
        const loaded = await admit(found, { out, limits: terms.limits, trust, refuseBuiltIn, pool, signal });
        const admitted = await checkPlay(loaded, terms, pool, mayCopy);
        writeStudentsFile(out, admitted);
        const entries = withEntryValues(admitted.entries, options.params);
        const run = { ...admitted, entries, out, terms, journal, decisions, pool, signal };
        const { awaiting, warnings } = putToInstructor(kind, run);
        announcer.held(awaiting, run);
        announcer.found({
          ...found,
          warnings: [...warnings, ...found.warnings, ...migrationWarnings(journal)],
        });
        announcer.admitted(admitted);
        return work(run);
      });
    });
  } catch (error) {
    options.signal?.throwIfAborted();
    if (!isDiskError(error)) throw error;
    throw new UsageError(
      `cannot go on in ${out}: ${describeSystemError(error)}. No game in the journal is lost: mend that, and run the same command again.`,
    );
  }
}

/** Does some work on this machine's cores or on a queue. A class's `trust` never lifts the limits. */
export async function withRunner<Value>(
  { pool, signal }: ClassRun,
  options: ClassOptions,
  work: (runner: Runner) => Promise<Value>,
): Promise<Value> {
  if (options.queue === undefined) return using(pool, signal, work);
  await pool.close();
  return using(runnerFor([], { ...options, trust: false }), signal, work);
}

/**
 * Makes the first writes to the journal: its header if it is new, and the rulings that were asked for.
 * From here the folder remembers the options.
 */
export function startJournal(
  { journal, terms, entries, out }: ClassRun,
  options: ClassOptions,
  schedule?: JournalHeader['schedule'],
): void {
  const rulings = newRulings(options, entries, journal, out);
  if (!journal.header) journal.start({ schedule, ...terms });
  remember(options);
  journal.add(rulings);
}

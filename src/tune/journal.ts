// The pairs of games that a run has played. The search is seeded, so a run that resumes asks for the same
// pairs again, and finds them here.
import { mkdirSync, rmSync } from 'node:fs';
import { dirname } from 'node:path';
import { UsageError } from '../common/errors.ts';
import { reasonOf } from '../common/system.ts';
import { Log } from '../files/log.ts';
import { checkOutput, isDiskError } from '../files/output.ts';
import { type PairRecord, TUNING_JOURNAL, type TuningHeader } from '../formats/journal.ts';
import { differenceBetween } from '../schedule/terms.ts';

type WantedPair = Pick<PairRecord, 'params' | 'opponent' | 'seed'>;

const keyOf = ({ params, opponent, seed }: WantedPair) => JSON.stringify([params, opponent, seed]);

export class TuningJournal extends Log<TuningHeader, PairRecord> {
  /** Only what earlier runs played, since one run never asks for a pair twice. */
  readonly #pairs = new Map(
    this.stored.filter(({ annulled }) => !annulled).map((pair) => [keyOf(pair), pair]),
  );

  constructor(path: string) {
    super(path, TUNING_JOURNAL);
  }

  get games(): number {
    return 2 * this.#pairs.size;
  }

  override start(header: TuningHeader): void {
    super.start(header);
    this.#pairs.clear();
  }

  find(pair: WantedPair): PairRecord | undefined {
    return this.#pairs.get(keyOf(pair));
  }
}

export interface JournalOptions {
  /** A file that keeps the games. A run that is given the same file plays none of them again. */
  readonly journal?: string;
  /** The file is ours and not the user's: it is replaced if it does not fit, and removed when the run ends. */
  readonly isTemporary?: boolean;
  /** Is told of a run that resumes, and of one that cannot. */
  readonly onNotice?: (message: string) => void;
}

interface AskedRun {
  readonly header: TuningHeader;
  /** If not, the journal's seed is the one to use. */
  readonly seedWasGiven: boolean;
  /** The teams' files. */
  readonly inputs: readonly string[];
}

function changeSince(kept: TuningHeader, { header, seedWasGiven }: AskedRun): string {
  if (kept.team !== header.team) return 'another version of the team';
  if (JSON.stringify(kept.opponents) !== JSON.stringify(header.opponents)) return 'other opponents';
  return differenceBetween(kept, header, seedWasGiven);
}

function open(path: string, asked: AskedRun, { isTemporary, onNotice }: JournalOptions): TuningJournal {
  checkOutput(path, 'tuningJournal', asked.inputs);
  mkdirSync(dirname(path), { recursive: true });
  const journal = new TuningJournal(path);
  const change = journal.header && changeSince(journal.header, asked);
  if (change && !isTemporary)
    throw new UsageError(`${path} holds games played with ${change}. Give another journal.`);
  if (change) onNotice?.(`Starting afresh: the run that was stopped had ${change}.`);
  if (change || !journal.header) journal.start(asked.header);
  else if (journal.games > 0) onNotice?.(`Resuming after ${journal.games} games.`);
  return journal;
}

/** Does a run with its journal, if it has one. */
export async function withJournal<Value>(
  asked: AskedRun,
  options: JournalOptions,
  run: (journal: TuningJournal | undefined) => Promise<Value>,
): Promise<Value> {
  const { journal: path, isTemporary, onNotice } = options;
  if (path === undefined) return run(undefined);
  let journal: TuningJournal | undefined;
  try {
    try {
      journal = open(path, asked, options);
    } catch (error) {
      if (!isTemporary || !(error instanceof UsageError || isDiskError(error))) throw error;
      onNotice?.(`This run cannot be resumed if it is stopped, unless it gets a --journal: ${error.message}`);
    }
    const value = await run(journal).finally(() => journal?.close());
    if (journal && isTemporary) rmSync(path, { force: true });
    return value;
  } catch (error) {
    throw isDiskError(error) ? new UsageError(`cannot go on with ${path}: ${reasonOf(error)}`) : error;
  }
}

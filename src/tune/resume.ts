// Opens a run's journal, and decides whether the run goes on from it.
import { UsageError } from '../common/errors.ts';
import { differenceBetween, Journal, type Terms } from './journal.ts';

export interface JournalOptions {
  /** A file that keeps the games. A run that is given the same file plays none of them again. */
  readonly journal?: string;
  /** The file is ours and not the user's: it is replaced if it does not fit, and removed when the run ends. */
  readonly isTemporary?: boolean;
  /** Is told of a run that resumes, and of one that cannot. */
  readonly onNotice?: (message: string) => void;
}

const isFileError = (error: unknown): error is Error => error instanceof Error && 'syscall' in error;

function open(path: string, asked: Terms, seedWasGiven: boolean, options: JournalOptions): Journal {
  const journal = new Journal(path);
  const kept = journal.terms;
  const difference = kept && differenceBetween(kept, seedWasGiven ? asked : { ...asked, seed: kept.seed });
  if (difference && !options.isTemporary)
    throw new UsageError(`${path} holds games played with ${difference}. Give another journal.`);
  if (difference) options.onNotice?.(`Starting afresh: the run that was stopped had ${difference}.`);
  if (difference || !kept) journal.start(asked);
  else if (journal.games > 0) options.onNotice?.(`Resuming after ${journal.games} games.`);
  return journal;
}

/** Does a run with its journal, if it has one. Without a given seed, the journal's is the one to use. */
export async function withJournal<Value>(
  asked: Terms,
  seedWasGiven: boolean,
  options: JournalOptions,
  run: (journal: Journal | undefined) => Promise<Value>,
): Promise<Value> {
  const { journal: path, isTemporary, onNotice } = options;
  if (path === undefined) return run(undefined);
  let journal: Journal | undefined;
  try {
    try {
      journal = open(path, asked, seedWasGiven, options);
    } catch (error) {
      if (!isTemporary || !isFileError(error)) throw error;
      onNotice?.(`This run cannot be resumed if it is stopped, unless it gets a --journal: ${error.message}`);
    }
    const value = await run(journal);
    if (isTemporary) journal?.remove();
    return value;
  } catch (error) {
    throw isFileError(error) ? new UsageError(`cannot go on with ${path}: ${error.message}`) : error;
  } finally {
    journal?.close();
  }
}

import { relative } from 'node:path';
import { getSystemErrorMap } from 'node:util';
import type { Failure } from '../game/fault.ts';

/** A wrong call, or a file that cannot be used. The message is all that the user needs: no stack trace. */
export class UsageError extends Error {}

/** Trouble with this machine, such as a full disk. It stops a run, and is never held against a team. */
export class MachineError extends UsageError {}

/** Why an entry's mark would be a guess. */
export const HOLD_KINDS = [
  'several-teams',
  'unopened-archive',
  'missing-files',
  'large-files',
  'lacking-data',
  'missing-program',
  'missing-package',
  'unreadable',
  'notebook',
  'student-in-doubt',
  'copy',
  'forfeits',
] as const;
export type HoldKind = (typeof HOLD_KINDS)[number];

/** Why a team was refused before any of its code ran. */
export interface LoadRefusal {
  readonly kind:
    | 'no-team'
    | 'several-teams'
    | 'unreadable'
    | 'encoding'
    | 'too-large'
    | 'archive'
    | 'link'
    | 'foreign-file'
    | 'built-in-import'
    | 'missing-program';
  readonly file?: string;
  /** The id of the entry whose file it took. */
  readonly otherEntry?: string;
  /** Set if the fault may not be the author's, where `kind` does not say so. In a class, the entry is then held. */
  readonly hold?: HoldKind;
  /** The files that could be the team, by their paths from the folder that was handed in. */
  readonly choices?: readonly string[];
}

/** Why a team does not load: we refused it, or its code failed as it was compiled or run. */
export type LoadFailure = LoadRefusal | Failure;

/** A team that cannot be loaded. The message is for its author, and programs read `failure`. */
export class LoadError extends UsageError {
  readonly failure: LoadFailure;
  /** The source line at fault. It stays out of the message, which reports may publish. */
  readonly excerpt: string | undefined;

  constructor(message: string, details: { failure?: LoadFailure; excerpt?: string } = {}) {
    super(message);
    this.failure = details.failure ?? { kind: 'crash', words: message };
    this.excerpt = details.excerpt;
  }
}

export const refusal = (
  kind: LoadRefusal['kind'],
  message: string,
  about?: Omit<LoadRefusal, 'kind'>,
): LoadError => new LoadError(message, { failure: { kind, ...about } });

/** A team cannot be tried because this machine lacks a program that it needs, which is not its author's fault. */
export class MissingProgramError extends LoadError {
  override readonly failure = { kind: 'missing-program' } as const;
}

/** Says which team a `LoadError` is about. Other errors pass unchanged. */
export function cannotLoad(team: string, error: unknown): unknown {
  return error instanceof LoadError ? new LoadError(`cannot load ${team}: ${error.message}`, error) : error;
}

export const NAME_NOT_UTF8 = 'its name is not in UTF-8. Rename it.';

/** Makes a `LoadError` of a file that cannot be read, without the absolute path, which reports would publish. */
export function plainly(error: unknown, folder: string): Error {
  const { errno, path } = error as NodeJS.ErrnoException;
  if (errno === undefined || path === undefined) return error as Error;
  const reason = path.includes('\ufffd') ? NAME_NOT_UTF8 : getSystemErrorMap().get(errno)?.[1];
  const file = relative(folder, path);
  return refusal('unreadable', `cannot read ${file}: ${reason}`, { file });
}

import { relative } from 'node:path';
import { getSystemErrorMap } from 'node:util';

/** A wrong call, or a file that cannot be used. The message is all that the user needs: no stack trace. */
export class UsageError extends Error {}

/** Trouble with this machine, such as a full disk. It stops a run, and is never held against a team. */
export class MachineError extends UsageError {}

/** A team that cannot be loaded. The message names the cause, with the file and line where there is one. */
export class LoadError extends UsageError {
  /** The source line at fault. It stays out of the message, which reports may publish. */
  readonly excerpt: string | undefined;
  /** Whether the team was caught reaching for what is not its own (rule 99). */
  readonly violation: boolean;

  constructor(message: string, details: { excerpt?: string; violation?: boolean } = {}) {
    super(message);
    this.excerpt = details.excerpt;
    this.violation = details.violation ?? false;
  }
}

/** A team cannot be tried because this machine lacks a program that it needs, which is not its author's fault. */
export class MissingProgramError extends LoadError {}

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
  return new LoadError(`cannot read ${relative(folder, path)}: ${reason}`);
}

/** Makes a `UsageError` of a failure to write a file. `what` says what the file was to hold. */
export function writing<Value>(what: string, path: string, write: () => Value): Value {
  try {
    return write();
  } catch (error) {
    throw new UsageError(`cannot write ${what} ${path}: ${(error as Error).message}`);
  }
}

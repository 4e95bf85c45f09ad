// What differs between the systems that gridsoccer runs on, and their errors in words.

export const IS_WINDOWS = process.platform === 'win32';

/** Whether the system refused a call, as when a disk is full. */
export const isSystemError = (error: unknown): error is NodeJS.ErrnoException & { dest?: string } =>
  error instanceof Error && 'syscall' in error;

/** Windows has these codes for a file that is read-only, or that another program holds. */
export const isRefusal = (error: unknown): boolean =>
  isSystemError(error) && ['EPERM', 'EACCES', 'EBUSY'].includes(error.code ?? '');

/** A clause for a message that has named the file. */
export function reasonOf(error: Error): string {
  if (!isRefusal(error)) return error.message;
  return IS_WINDOWS
    ? 'Windows refuses, as it does if a file is read-only, protected, or open in another program'
    : 'the system does not permit it';
}

/** A clause that names the file itself. */
export function describeSystemError(error: Error): string {
  if (!isSystemError(error) || !isRefusal(error)) return error.message;
  const path = error.dest ?? error.path;
  return `cannot ${path ? `use ${path}` : error.syscall}: ${reasonOf(error)}`;
}

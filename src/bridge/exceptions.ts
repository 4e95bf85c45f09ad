import { wordsOf } from '../api/schema.ts';
import { LoadError, UsageError } from '../common/errors.ts';
import { describeSystemError, isSystemError } from '../common/system.ts';
import { OutputError } from '../files/output.ts';
import { OptionError } from '../game/options.ts';
import { printableLines } from '../game/text.ts';

/** The exception that Python is to raise. Returns nothing for an error that is a bug. */
export function exceptionFor(error: unknown): [name: string, message: string] | undefined {
  if (error instanceof LoadError)
    return [
      'LoadError',
      printableLines([error.message, ...(error.excerpt ? [error.excerpt] : [])].join('\n')),
    ];
  if (error instanceof OptionError)
    return [error.isWrongType ? 'TypeError' : 'ValueError', error.describe((option) => wordsOf(option, '_'))];
  if (error instanceof OutputError) return ['OSError', error.message];
  if (isSystemError(error)) return ['OSError', describeSystemError(error)];
  if (error instanceof UsageError) return ['RuntimeError', error.message];
  return error instanceof RangeError ? ['ValueError', error.message] : undefined;
}

// The process behind one call of the Python package. It reads a request, and writes a result or an error.
import { wordsOf } from '../api/schema.ts';
import { LoadError, UsageError } from '../common/errors.ts';
import { OutputError } from '../files/output.ts';
import { OptionError } from '../game/options.ts';
import { printableLines } from '../game/text.ts';
import { keepHeapsSmall } from '../process/heap.ts';
import { answer } from './calls.ts';
import { Channel } from './channel.ts';

/** Loading a team cannot be stopped, so it is not waited for beyond this. */
const MOST_CLEANUP_MS = 2000;

/** The exception that Python is to raise. Returns nothing for an error that is a bug. */
function exceptionFor(error: unknown): [name: string, message: string] | undefined {
  if (error instanceof LoadError)
    return [
      'LoadError',
      printableLines([error.message, ...(error.excerpt ? [error.excerpt] : [])].join('\n')),
    ];
  if (error instanceof OptionError)
    return [error.isWrongType ? 'TypeError' : 'ValueError', error.describe((option) => wordsOf(option, '_'))];
  if (error instanceof OutputError) return ['OSError', error.message];
  if (error instanceof UsageError) return ['RuntimeError', error.message];
  return error instanceof RangeError ? ['ValueError', error.message] : undefined;
}

keepHeapsSmall();
const channel = new Channel();
channel.signal.addEventListener('abort', () => setTimeout(() => process.exit(), MOST_CLEANUP_MS).unref());

try {
  channel.send('result', await answer(JSON.parse(await channel.nextLine()), channel));
} catch (error) {
  const exception = exceptionFor(error);
  if (exception) channel.send('error', exception);
  else if (!channel.signal.aborted) throw error;
}

// The process behind one call of the Python package. It reads a request, and writes a result or an error.
import { LoadError, UsageError } from '../common/errors.ts';
import { printableLines } from '../game/text.ts';
import { keepHeapsSmall } from '../process/heap.ts';
import { answer } from './calls.ts';
import { Channel } from './channel.ts';

/** Loading a team cannot be stopped, so it is not waited for beyond this. */
const MOST_CLEANUP_MS = 2000;

/** Returns nothing for an error that is a bug. */
function describeError(error: unknown) {
  if (error instanceof LoadError) {
    const message = [error.message, ...(error.excerpt ? [error.excerpt] : [])].join('\n');
    return { kind: 'load', message: printableLines(message) };
  }
  if (error instanceof UsageError) return { kind: 'machine', message: error.message };
  return error instanceof RangeError ? { kind: 'option', message: error.message } : undefined;
}

keepHeapsSmall();
const channel = new Channel();
channel.signal.addEventListener('abort', () => setTimeout(() => process.exit(), MOST_CLEANUP_MS).unref());

try {
  channel.send('result', await answer(JSON.parse(await channel.nextLine()), channel));
} catch (error) {
  const described = describeError(error);
  if (described) channel.send('error', described);
  else if (!channel.signal.aborted) throw error;
}

// The process behind one call of the Python package. It reads a request, and writes a result or an error.
import { keepHeapsSmall } from '../process/heap.ts';
import { answer } from './calls.ts';
import { Channel } from './channel.ts';
import { exceptionFor } from './exceptions.ts';

/** Loading a team cannot be stopped, so it is not waited for beyond this. */
const MOST_CLEANUP_MS = 2000;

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

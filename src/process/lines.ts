import type { Readable } from 'node:stream';

/** The end of a long line is held back, because it may be the start of an answer. */
const TAIL = 100;

/** Even of output that nobody wants, this much is read: it may say why a process ended. */
const LAST_CHARACTERS = 8000;

/**
 * As `readline`, but an endless line cannot use up our memory: it comes in pieces. Nor can a flood of short
 * lines use up our time, because most lines of a chunk that is `unwanted` are skipped.
 */
export function eachLine(
  stream: Readable,
  longest: number,
  onLine: (text: string) => void,
  unwanted?: (chunk: string) => boolean,
): void {
  let partial = '';
  stream.setEncoding('utf8');
  stream.on('data', (chunk: string) => {
    const skipTo =
      chunk.length > LAST_CHARACTERS && unwanted?.(chunk)
        ? chunk.lastIndexOf('\n', chunk.length - LAST_CHARACTERS)
        : 0;
    let start = 0;
    for (let end = chunk.indexOf('\n'); end >= 0; end = chunk.indexOf('\n', start)) {
      const line = partial + chunk.slice(start, end);
      partial = '';
      start = Math.max(end, skipTo) + 1;
      onLine(line);
    }
    partial += chunk.slice(start);
    if (partial.length > longest) {
      onLine(partial.slice(0, -TAIL));
      partial = partial.slice(-TAIL);
    }
  });
  stream.on('end', () => partial && onLine(partial));
}

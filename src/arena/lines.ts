import type { Readable } from 'node:stream';

/** The end of a long line is held back, because it may be the start of an answer. */
const TAIL = 100;

/** As `readline`, but an endless line cannot use up our memory: it comes in pieces. */
export function eachLine(stream: Readable, longest: number, onLine: (text: string) => void): void {
  let partial = '';
  stream.setEncoding('utf8');
  stream.on('data', (chunk: string) => {
    let start = 0;
    for (let end = chunk.indexOf('\n'); end >= 0; end = chunk.indexOf('\n', start)) {
      const line = partial + chunk.slice(start, end);
      partial = '';
      start = end + 1;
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

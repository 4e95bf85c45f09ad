// The pipes to the Python process that started this one. python/gridsoccer/_bridge.py is the other end.
import { createInterface } from 'node:readline';

/** Python's last line. The end of input alone would be missed if a fork of Python held the pipe open. */
const STOP = 'stop';

export class Channel {
  readonly #stopping = new AbortController();
  /** Aborts when Python has gone, or has no more use for this process. */
  readonly signal: AbortSignal = this.#stopping.signal;
  readonly #reader = createInterface({ input: process.stdin });
  readonly #lines = this.#reader[Symbol.asyncIterator]();

  constructor() {
    const stop = () => this.#stopping.abort();
    this.#reader.on('line', (line) => line === STOP && stop()).on('close', stop);
    process.stdout.on('error', stop);
  }

  sendLine(line: string): void {
    process.stdout.write(`${line}\n`);
  }

  send(kind: 'start' | 'progress' | 'notice' | 'warning' | 'result' | 'error', value: unknown): void {
    this.sendLine(`${kind} ${JSON.stringify(value)}`);
  }

  /** A result, and then bytes whose number Python knows from it. */
  sendWithBytes(result: unknown, blocks: readonly Uint8Array[]): void {
    process.stdout.cork();
    this.send('result', result);
    for (const block of blocks) process.stdout.write(block);
    process.stdout.uncork();
  }

  async nextLine(): Promise<string> {
    const { value } = await this.#lines.next();
    this.signal.throwIfAborted();
    return value;
  }
}

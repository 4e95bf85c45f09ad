import { MAX_LINE_LENGTH, type Notebook } from '../../game/notebook.ts';

/** No more of one write is read. It is more than a whole game's log can hold. */
const LONGEST_WRITE = 4_000_000;

/** Turns what a team writes to its output, in pieces of any size, into the lines of its log. */
export class Printer {
  readonly #notebook: Notebook;
  readonly #decoder = new TextDecoder();
  #unfinished = '';

  constructor(notebook: Notebook) {
    this.#notebook = notebook;
  }

  write(bytes: Uint8Array): void {
    const text = this.#decoder.decode(bytes.subarray(0, LONGEST_WRITE), { stream: true });
    const lines = (this.#unfinished + text).split(/\r?\n/);
    this.#unfinished = (lines.pop() as string).slice(0, MAX_LINE_LENGTH + 1);
    for (const line of lines) this.#notebook.log(line);
  }

  /** Ends the line, so that it is filed under the call that wrote it. */
  flush(): void {
    if (this.#unfinished !== '') this.#notebook.log(this.#unfinished);
    this.#unfinished = '';
  }
}

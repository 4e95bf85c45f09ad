// Borrows the whole terminal, and gives it back as it was however the program ends.
import { emitKeypressEvents, type Key } from 'node:readline';
import { type Display, repaint } from '../terminal/screen.ts';

// The alternate screen, a hidden cursor, and no wrapping at the right edge.
const ENTER = '\x1b[?1049h\x1b[?25l\x1b[?7l';
const LEAVE = '\x1b[0m\x1b[?7h\x1b[?25h\x1b[?1049l';

const FATAL_SIGNALS: readonly NodeJS.Signals[] = ['SIGINT', 'SIGTERM', 'SIGHUP', 'SIGQUIT'];
const HAS_JOB_CONTROL = process.platform !== 'win32';
/** In raw mode the terminal no longer turns these keys into signals. */
const SIGNAL_KEYS: Readonly<Record<string, NodeJS.Signals>> = {
  '\x03': 'SIGINT',
  ...(HAS_JOB_CONTROL && { '\x1a': 'SIGTSTP', '\x1c': 'SIGQUIT' }),
};

const { stdin, stdout } = process;

export class FullScreen {
  readonly hasKeys = stdin.isTTY === true;
  readonly #listeners: [NodeJS.EventEmitter, string, (...args: never[]) => void][];
  #shown: readonly string[] = [];
  #entered = false;

  /** `onKey` gets a character, or the name of a key that has none. */
  constructor(onKey: (key: string) => void) {
    this.#listeners = [
      [process, 'exit', () => this.leave()],
      [stdout, 'resize', () => this.#forget()],
    ];
    for (const signal of FATAL_SIGNALS) this.#listeners.push([process, signal, () => this.#die(signal)]);
    if (HAS_JOB_CONTROL) this.#listeners.push([process, 'SIGTSTP', () => this.#suspend()]);
    if (!this.hasKeys) return;
    emitKeypressEvents(stdin);
    const onKeypress = (character: string | undefined, { name }: Key) => {
      // To the whole job, as the terminal would send it, so that a script that runs us hears it too.
      if (character && character in SIGNAL_KEYS)
        process.kill(HAS_JOB_CONTROL ? 0 : process.pid, SIGNAL_KEYS[character]);
      else if (character === '\f') this.#forget();
      else onKey(character?.toLowerCase() ?? name ?? '');
    };
    this.#listeners.push([stdin, 'keypress', onKeypress]);
  }

  /** A terminal that reports no size is taken to have the usual one. */
  get display(): Display {
    return { columns: stdout.columns || 80, rows: stdout.rows || 24, colorDepth: stdout.getColorDepth() };
  }

  enter(): void {
    this.#entered = true;
    for (const [source, event, listener] of this.#listeners) source.on(event, listener as () => void);
    if (this.hasKeys) stdin.setRawMode(true).resume();
    stdout.write(ENTER);
    this.#forget();
  }

  show(frame: readonly string[]): void {
    const changes = repaint(this.#shown, frame);
    if (changes) stdout.write(changes);
    // Without raw mode, what is typed is echoed over the picture, so every row is painted each time.
    if (this.hasKeys) this.#shown = frame;
  }

  leave(): void {
    if (!this.#entered) return;
    this.#entered = false;
    stdout.write(LEAVE);
    if (this.hasKeys) stdin.setRawMode(false).pause();
    for (const [source, event, listener] of this.#listeners) source.off(event, listener as () => void);
  }

  #forget(): void {
    this.#shown = [];
  }

  /** With our listeners gone, the signal does what it always does. */
  #die(signal: NodeJS.Signals): void {
    try {
      this.leave();
    } finally {
      // After a hang-up there is no terminal to restore, and trying throws.
      process.kill(process.pid, signal);
    }
  }

  #suspend(): void {
    this.leave();
    process.kill(process.pid, 'SIGTSTP');
    this.enter();
  }
}

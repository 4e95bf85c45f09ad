// Borrows the whole terminal, and gives it back as it was however the program ends.
import { emitKeypressEvents, type Key } from 'node:readline';
import { IS_WINDOWS } from '../common/system.ts';
import { type Display, repaint } from '../terminal/screen.ts';
import { statusAfter } from './interrupts.ts';

// The alternate screen, a hidden cursor, and no wrapping at the right edge.
const ENTER = '\x1b[?1049h\x1b[?25l\x1b[?7l';
const LEAVE = '\x1b[0m\x1b[?7h\x1b[?25h\x1b[?1049l';

const HAS_JOB_CONTROL = !IS_WINDOWS;
const SIGNALS: NodeJS.Signals[] = ['SIGINT', 'SIGTERM', 'SIGHUP'];
if (HAS_JOB_CONTROL) SIGNALS.push('SIGQUIT', 'SIGTSTP');
/** A key's signal goes to the whole job, as the terminal would send it, so that `npm start` hears it too. */
const JOB = 0;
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
    for (const signal of SIGNALS)
      this.#listeners.push([process, signal, () => this.#passOn(signal, process.pid)]);
    if (!this.hasKeys) return;
    emitKeypressEvents(stdin);
    const onKeypress = (character: string | undefined, { name }: Key) => {
      if (character && character in SIGNAL_KEYS) this.#passOn(SIGNAL_KEYS[character], JOB);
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
    if (changes && this.#entered) stdout.write(changes);
    // Without raw mode, what is typed is echoed over the picture, so every row is painted each time.
    if (this.hasKeys) this.#shown = frame;
  }

  leave(): void {
    if (!this.#entered) return;
    this.#entered = false;
    try {
      stdout.write(LEAVE);
      if (this.hasKeys) stdin.setRawMode(false).pause();
    } finally {
      for (const [source, event, listener] of this.#listeners) source.off(event, listener as () => void);
    }
  }

  #forget(): void {
    this.#shown = [];
  }

  /**
   * Sends a signal with the terminal restored and our listeners gone, so that it does what it always does.
   * We come back from it only if it stopped us, and we were then told to go on.
   */
  #passOn(signal: NodeJS.Signals, target: number): void {
    try {
      this.leave();
    } finally {
      // After a hang-up there is no terminal to restore, and trying may throw. Windows can send no signal.
      if (IS_WINDOWS) process.exit(statusAfter(signal));
      process.kill(target, signal);
    }
    if (signal === 'SIGTSTP') this.enter();
  }
}

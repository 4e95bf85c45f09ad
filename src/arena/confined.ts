import { type ChildProcessWithoutNullStreams, spawn } from 'node:child_process';
import type { Readable } from 'node:stream';
import type { Program } from '../hosts/program/protocol.ts';
import { bubblewrapArguments, workingBubblewrap } from './bubblewrap.ts';
import { ProcessTree } from './usage.ts';

/** How long the last output of a process that has exited may take to arrive. */
const LINGER_MS = 100;

export interface Listener {
  line(text: string): void;
  errorLine(text: string): void;
  /** Called once, with a clause such as "exited with status 3". */
  end(how: string): void;
}

/** As `readline`, but an endless line cannot use up our memory: it comes in pieces. */
function eachLine(stream: Readable, longest: number, onLine: (text: string) => void): void {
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
      // The tail may be the start of an answer.
      onLine(partial.slice(0, -100));
      partial = partial.slice(-100);
    }
  });
  stream.on('end', () => partial && onLine(partial));
}

const running = new Set<ConfinedProcess>();
process.on('exit', () => {
  for (const confined of running) confined.kill();
});

/** A process that may run team code: with an empty environment, and inside bubblewrap where that works. */
export class ConfinedProcess {
  readonly tree: ProcessTree;
  /** Resolves when the process has gone. */
  readonly ended: Promise<void>;
  readonly #child: ChildProcessWithoutNullStreams;

  constructor(
    program: Pick<Program, 'command' | 'args' | 'env' | 'readable'>,
    listener: Listener,
    longestLine: number,
  ) {
    const bubblewrap = workingBubblewrap();
    const [command, ...args] = [
      ...(bubblewrap ? [bubblewrap, ...bubblewrapArguments(program.readable)] : []),
      program.command,
      ...program.args,
    ];
    // In a group of its own, so that Ctrl-C reaches us alone and is never taken for the team's crash.
    const child = spawn(command, args, { env: { ...program.env }, detached: process.platform !== 'win32' });
    this.#child = child;
    this.tree = new ProcessTree(child.pid ?? -1);
    running.add(this);
    // A write to a process that has gone fails, and its exit says why.
    child.stdin.on('error', () => {});
    eachLine(child.stdout, longestLine, listener.line);
    eachLine(child.stderr, longestLine, listener.errorLine);

    this.ended = new Promise<string>((resolve) => {
      child.on('error', (error) => resolve(`could not be started (${error.message})`));
      child.on('exit', (status, signal) => {
        const how = signal ? `was ended by ${signal}` : `exited with status ${status}`;
        // Its children may hold the pipes open.
        this.kill();
        const linger = setTimeout(resolve, LINGER_MS, how);
        child.on('close', () => {
          clearTimeout(linger);
          resolve(how);
        });
      });
    }).then((how) => {
      running.delete(this);
      for (const stream of child.stdio) stream?.destroy();
      listener.end(how);
    });
  }

  send(line: string): void {
    this.#child.stdin.write(`${line}\n`);
  }

  /** Ends it and whatever it has started. */
  kill(): void {
    const { pid } = this.#child;
    if (pid === undefined || !running.delete(this)) return;
    // Inside bubblewrap all die with the first. Outside, some may have left the group.
    const strays = workingBubblewrap() ? [] : this.tree.census().slice(1);
    this.#child.kill('SIGKILL');
    for (const target of [-pid, ...strays]) {
      try {
        process.kill(target, 'SIGKILL');
      } catch {
        // It has gone already.
      }
    }
  }
}

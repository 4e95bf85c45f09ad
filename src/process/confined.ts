import { type ChildProcess, type ChildProcessWithoutNullStreams, spawn } from 'node:child_process';
import type { Socket } from 'node:net';
import { constants } from 'node:os';
import { setImmediate as afterPolling, setTimeout as sleep } from 'node:timers/promises';
import type { Launch } from '../runtime/program/protocol.ts';
import { bubblewrapArguments, workingBubblewrap } from './bubblewrap.ts';
import { eachLine } from './lines.ts';
import { ProcessTree } from './usage.ts';
import { removeSnapshot, writeSnapshot } from './work-folder.ts';

/** How long the last output of a process that has exited may take to arrive. */
const LINGER_MS = 100;
/** A process in a group of its own misses Ctrl-C, which is then never taken for the team's crash. */
const OWN_GROUP = process.platform !== 'win32';

export interface Listener {
  line(text: string): void;
  errorLine(text: string): void;
  /** Whether a chunk of output holds nothing of use. */
  unwanted?(chunk: string): boolean;
  /** Called once, with a clause such as "exited with status 3". */
  end(how: string): void;
}

/** A shell that waits for its input to end, and so cleans up after us even if we are killed outright. */
function postWarden(group: number, snapshot = ''): ChildProcess {
  const script = 'read -r _; kill -s KILL -- "-$1"; [ -z "$2" ] || command -p rm -rf -- "$2"';
  return spawn('/bin/sh', ['-c', script, 'gridsoccer-warden', String(group), snapshot], {
    stdio: ['pipe', 'ignore', 'ignore'],
    detached: true,
    cwd: '/',
  }).on('error', () => {});
}

/** bubblewrap and shells pass on a signal as a status above 128. */
function describeExit(status: number | null, signal: string | null): string {
  const cause = signal ?? Object.entries(constants.signals).find(([, code]) => code + 128 === status)?.[0];
  return cause ? `was ended by ${cause}` : `exited with status ${status}`;
}

const running = new Set<ConfinedProcess>();
process.on('exit', () => {
  for (const confined of running) confined.kill();
});

/** A process that may run team code: with none of our environment, and inside bubblewrap where that works. */
export class ConfinedProcess {
  readonly tree: ProcessTree;
  /** Resolves when the process and the copy of its files have gone. */
  readonly ended: Promise<void>;
  readonly #child: ChildProcessWithoutNullStreams;

  constructor(launch: Launch, listener: Listener, longestLine: number) {
    const bubblewrap = workingBubblewrap();
    const snapshot = launch.files && writeSnapshot(launch.files);
    const [command, ...args] = [
      ...(bubblewrap ? [bubblewrap, ...bubblewrapArguments(launch.readable, snapshot)] : []),
      launch.command,
      ...launch.args,
    ];
    const child = spawn(command, args, { env: { ...launch.env }, cwd: snapshot, detached: OWN_GROUP });
    const guarded = OWN_GROUP && (snapshot || !bubblewrap);
    const warden = guarded && child.pid ? postWarden(child.pid, snapshot) : undefined;
    this.#child = child;
    this.tree = new ProcessTree(child.pid ?? -1);
    running.add(this);
    // A write to a process that has gone fails, and its exit says why.
    child.stdin.on('error', () => {});
    eachLine(child.stdout, longestLine, listener.line, listener.unwanted);
    eachLine(child.stderr, longestLine, listener.errorLine, listener.unwanted);

    this.ended = this.#exit().then((how) => {
      running.delete(this);
      for (const stream of child.stdio) stream?.destroy();
      removeSnapshot(snapshot);
      warden?.kill('SIGKILL');
      listener.end(how);
    });
  }

  /** How much it has written to both streams, as far as we have read. */
  get bytesHeard(): number {
    return (this.#child.stdout as Socket).bytesRead + (this.#child.stderr as Socket).bytesRead;
  }

  send(line: string): void {
    this.#child.stdin.write(`${line}\n`);
  }

  /** Ends it and whatever it has started. */
  kill(): void {
    const { pid } = this.#child;
    if (pid === undefined || !running.delete(this)) return;
    // Inside bubblewrap all die with the first. Outside, some may have left the group.
    const strays = workingBubblewrap() ? [] : this.tree.members();
    this.#child.kill('SIGKILL');
    for (const target of [-pid, ...strays]) {
      try {
        process.kill(target, 'SIGKILL');
      } catch {
        // It has gone already.
      }
    }
  }

  #exit(): Promise<string> {
    const child = this.#child;
    return new Promise((resolve) => {
      child.on('error', (error) => resolve(`could not be started (${error.message})`));
      child.on('close', (status, signal) => resolve(describeExit(status, signal)));
      child.on('exit', async (status, signal) => {
        // Its children may hold the pipes open, and one that has slipped away may never let go.
        this.kill();
        await sleep(LINGER_MS, undefined, { ref: false });
        await afterPolling();
        resolve(describeExit(status, signal));
      });
    });
  }
}

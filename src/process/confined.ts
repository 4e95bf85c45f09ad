import { type ChildProcess, type ChildProcessWithoutNullStreams, spawn } from 'node:child_process';
import { writeFile } from 'node:fs';
import type { Socket } from 'node:net';
import { constants } from 'node:os';
import { join } from 'node:path';
import { setImmediate as afterPolling, setTimeout as sleep } from 'node:timers/promises';
import { MachineError } from '../common/errors.ts';
import { IS_WINDOWS } from '../common/system.ts';
import { bubblewrap, bubblewrapArguments, MOUNTED_FOLDER } from './bubblewrap.ts';
import { eachLine } from './lines.ts';
import { teamUser } from './team-user.ts';
import { ProcessTree } from './usage.ts';
import {
  type FolderUsage,
  removeWorkFolder,
  usageOfFolder,
  type WorkFile,
  writeWorkFolder,
} from './work-folder.ts';

/** How long the last output of a process that has exited may take to arrive. */
const LINGER_MS = 100;
/**
 * A process in a group of its own, or on Windows with a hidden console of its own, misses Ctrl-C, which is
 * then never taken for its crash.
 */
export const OUT_OF_REACH_OF_CTRL_C = { detached: !IS_WINDOWS, windowsHide: true };

/** Errors of `spawn` that say nothing about the program. */
const SHORTAGES = ['EAGAIN', 'EMFILE', 'ENFILE', 'ENOMEM'];

/** How to start a process that may run untrusted code. */
export interface Launch {
  readonly command: string;
  readonly args: readonly string[];
  /** The whole environment, but for the HOME and TMPDIR of one that has files. */
  readonly env?: Readonly<Record<string, string>>;
  /** What it may read inside bubblewrap, besides the system's programs and libraries. */
  readonly readable: readonly string[];
  /** What its working directory holds. */
  readonly files?: readonly WorkFile[];
}

export interface OutputListener {
  line(text: string): void;
  errorLine(text: string): void;
  /** Whether a chunk of output holds nothing of use. */
  unwanted?(chunk: string): boolean;
  /** Called once, with a clause such as "exited with status 3". */
  end(how: string): void;
}

/** A shell that waits for its input to end, and so cleans up after us even if we are killed outright. */
function startCleaner(group: number, folder = ''): ChildProcess {
  const script = 'read -r _; kill -s KILL -- "-$1"; [ -z "$2" ] || command -p rm -rf -- "$2"';
  return spawn('/bin/sh', ['-c', script, 'gridsoccer-cleaner', String(group), folder], {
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

function signalIfThere(target: number, name: NodeJS.Signals): void {
  try {
    process.kill(target, name);
  } catch {
    // It has gone already.
  }
}

const running = new Set<ConfinedProcess>();

function killAll(): void {
  for (const confined of running) confined.kill();
}

/** A process that may run untrusted code: with none of our environment, and inside bubblewrap where that works. */
export class ConfinedProcess {
  readonly tree: ProcessTree;
  /** Resolves when the process and the copy of its files have gone. */
  readonly ended: Promise<void>;
  /** Set if the machine lacked the processes, files or memory to start it. */
  shortage: MachineError | undefined;
  readonly #child: ChildProcessWithoutNullStreams;
  readonly #folder: string | undefined;

  constructor(launch: Launch, listener: OutputListener, longestLine: number) {
    const { path } = bubblewrap();
    // Our own sandbox for scripts brings no files. It stays our user's, so that no team can end it.
    const user = launch.files && teamUser();
    const folder = launch.files && writeWorkFolder(launch.files, user);
    const seenAs = folder && path ? MOUNTED_FOLDER : folder;
    const [command, ...args] = [
      ...(path ? [path, ...bubblewrapArguments(launch.readable, folder)] : []),
      launch.command,
      ...launch.args,
    ];
    const child = spawn(command, args, {
      env: { ...launch.env, ...(seenAs && { HOME: join(seenAs, 'home'), TMPDIR: join(seenAs, 'tmp') }) },
      cwd: folder && join(folder, 'team'),
      ...OUT_OF_REACH_OF_CTRL_C,
      uid: user?.uid,
      gid: user?.gid,
    });
    // On Windows, Node's children end with it.
    const needsCleaner = !IS_WINDOWS && (folder || !path);
    const cleaner = needsCleaner && child.pid ? startCleaner(child.pid, folder) : undefined;
    this.#child = child;
    this.#folder = folder;
    this.tree = new ProcessTree(child.pid ?? -1);
    if (child.pid) this.#listen(listener, longestLine);

    this.ended = this.#exit().then(async (how) => {
      for (const stream of child.stdio ?? []) stream?.destroy();
      listener.end(how);
      await removeWorkFolder(folder);
      cleaner?.kill('SIGKILL');
    });
  }

  #listen({ line, errorLine, unwanted }: OutputListener, longestLine: number): void {
    if (running.size === 0) process.on('exit', killAll);
    running.add(this);
    // A write to a process that has gone fails, and its exit says why.
    this.#child.stdin.on('error', () => {});
    eachLine(this.#child.stdout, longestLine, line, unwanted);
    eachLine(this.#child.stderr, longestLine, errorLine, unwanted);
  }

  /** How much it has written to both streams, as far as we have read. */
  get bytesRead(): number {
    return (this.#child.stdout as Socket).bytesRead + (this.#child.stderr as Socket).bytesRead;
  }

  folderUsage(mostFiles: number): FolderUsage {
    return this.#folder ? usageOfFolder(this.#folder, mostFiles) : { mb: 0, files: 0 };
  }

  send(line: string): void {
    if (this.#child.pid) this.#child.stdin.write(`${line}\n`);
  }

  /**
   * Gets the attention of a process that is not reading: by a signal that others in its group ignore or, since
   * Windows has no signals, by a file named `nudge` in its work folder.
   */
  nudge(): void {
    if (!this.#child.pid || !running.has(this)) return;
    if (!IS_WINDOWS) signalIfThere(-this.#child.pid, 'SIGURG');
    else if (this.#folder) writeFile(join(this.#folder, 'nudge'), '', () => {});
  }

  /** Ends it and whatever it has started. */
  kill(): void {
    const { pid } = this.#child;
    if (pid === undefined || !running.delete(this)) return;
    if (running.size === 0) process.off('exit', killAll);
    // Inside bubblewrap all die with the first. Outside, some may have left the group.
    const strays = bubblewrap().path ? [] : this.tree.members();
    this.#child.kill('SIGKILL');
    if (!IS_WINDOWS) for (const target of [-pid, ...strays]) signalIfThere(target, 'SIGKILL');
  }

  #exit(): Promise<string> {
    const child = this.#child;
    return new Promise((resolve) => {
      child.on('error', ({ code = '', message }: NodeJS.ErrnoException) => {
        if (SHORTAGES.includes(code))
          this.shortage = new MachineError(
            `this machine cannot start another process (${code}). Try fewer --jobs.`,
          );
        resolve(`could not be started (${message})`);
      });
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

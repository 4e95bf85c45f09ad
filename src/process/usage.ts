// What a process and its descendants are using, as Linux reports it. Other systems report nothing.
import { readdirSync, readFileSync } from 'node:fs';

/** The kernel's unit of CPU time in /proc, which is the same on every Linux that Node runs on. */
const MS_PER_TICK = 10;
/** After a longer gap between two looks, the number of an unrelated process may have passed to a member. */
const OUTSIDERS_KEPT_MS = 1000;

// Places in a process's `stat`, after the command's name.
const STATE = 0;
const PARENT = 1;
const SESSION = 3;
/** User and system time, its own and that of the children it has waited for. */
const TIMES = [11, 12, 13, 14];
const THREADS = 17;
const START_TIME = 19;

export interface Usage {
  readonly cpuMs: number;
  /** How long threads other than each process's first have waited for a core. */
  readonly threadsQueuedMs: number;
  readonly residentMb: number;
  /** The same with each process at its largest so far, which a look may have missed. */
  readonly peakMb: number;
  /** Whether any of them is running, or would be if the machine were less busy. */
  readonly busy: boolean;
  readonly processes: number;
}

/** Undefined if the process has gone. */
function ifThere<Value>(read: () => Value): Value | undefined {
  try {
    return read();
  } catch {
    return undefined;
  }
}

const readEntry = (path: string) => ifThere(() => readFileSync(`/proc/${path}`, 'latin1')) ?? '';

function statOf(pid: number | string): string[] {
  const stat = readEntry(`${pid}/stat`);
  return stat.slice(stat.lastIndexOf(')') + 2).split(' ');
}

/** When a process started, in the kernel's own terms. Undefined if it has ended. */
export function startTimeOf(pid: number): string | undefined {
  const stat = statOf(pid);
  return stat[STATE] === 'Z' ? undefined : stat[START_TIME];
}

/** Tells a process from a later one with its number, where the system allows. Undefined if it has ended. */
export function processIdentity(pid: number): string | undefined {
  if (process.platform === 'linux') return startTimeOf(pid);
  try {
    process.kill(pid, 0);
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === 'ESRCH') return undefined;
  }
  return 'alive';
}

const isRunnable = (stat: readonly string[]) => stat[STATE] === 'R' || stat[STATE] === 'D';

/** The threads of a process other than its first, as entries of /proc. */
function otherThreads(pid: number, stat: readonly string[]): string[] {
  const threads = Number(stat[THREADS]) > 1 ? ifThere(() => readdirSync(`/proc/${pid}/task`)) : undefined;
  return (threads ?? []).flatMap((thread) => (Number(thread) === pid ? [] : [`${pid}/task/${thread}`]));
}

const queuedMsOf = (thread: string) => Number(readEntry(`${thread}/schedstat`).split(' ')[1] ?? 0) / 1e6;

/** Memory that holds data. Pages of libraries and other files are the system's to drop, and are free. */
function memoryOf(pid: number): Pick<Usage, 'residentMb' | 'peakMb'> {
  const status = readEntry(`${pid}/status`);
  const mb = Object.fromEntries(
    Array.from(status.matchAll(/^(\w+):\s*(\d+) kB/gm), ([, name, kilobytes]) => [
      name,
      Number(kilobytes) / 1024,
    ]),
  );
  const { RssAnon = 0, RssShmem = 0, VmSwap = 0, VmHWM = 0, VmRSS = 0 } = mb;
  const residentMb = RssAnon + RssShmem + VmSwap;
  return { residentMb, peakMb: residentMb + VmHWM - VmRSS };
}

/** A process, those below it, and those that have lost their parent but are still in its session. */
export class ProcessTree {
  readonly #root: number;
  /** Each member's start time, which tells it from a later process with the same number. */
  readonly #members = new Map<number, string>();
  /** Remembering them makes a look for new members cheap enough to take at every sample. */
  #outsiders = new Set<number>();
  #lookedAt = -Infinity;

  constructor(root: number) {
    this.#root = root;
    const started = startTimeOf(root);
    if (started) this.#members.set(root, started);
  }

  members(): number[] {
    return [...this.#scan().keys()];
  }

  /** Where nothing is reported, a process looks asleep, and so is charged by the clock. */
  usage(): Usage {
    const usage = { cpuMs: 0, threadsQueuedMs: 0, residentMb: 0, peakMb: 0, busy: false, processes: 0 };
    for (const [pid, stat] of this.#scan()) {
      for (const place of TIMES) usage.cpuMs += Number(stat[place]) * MS_PER_TICK;
      const threads = otherThreads(pid, stat);
      // A runtime such as Java's does its work while its first thread sleeps.
      usage.busy ||= isRunnable(stat) || threads.some((thread) => isRunnable(statOf(thread)));
      for (const thread of threads) usage.threadsQueuedMs += queuedMsOf(thread);
      const { residentMb, peakMb } = memoryOf(pid);
      usage.residentMb += residentMb;
      usage.peakMb += peakMb;
      usage.processes++;
    }
    return usage;
  }

  /** Each member's `stat`, parents first: a child that is reaped meanwhile is then never counted twice. */
  #scan(): Map<number, string[]> {
    const stats = new Map<number, string[]>();
    if (process.platform !== 'linux') return stats;
    for (const [pid, started] of this.#members) {
      const stat = statOf(pid);
      if (stat[START_TIME] === started) stats.set(pid, stat);
      else this.#members.delete(pid);
    }

    const known = performance.now() - this.#lookedAt < OUTSIDERS_KEPT_MS ? this.#outsiders : new Set();
    const pids = readdirSync('/proc').map(Number).filter(Boolean);
    const newcomers = pids
      .filter((pid) => !known.has(pid) && !stats.has(pid))
      .map((pid) => ({ pid, stat: statOf(pid) }))
      .filter(({ stat }) => stat[START_TIME])
      .sort((a, b) => Number(a.stat[START_TIME]) - Number(b.stat[START_TIME]));
    for (const { pid, stat } of newcomers) {
      if (!stats.has(Number(stat[PARENT])) && Number(stat[SESSION]) !== this.#root) continue;
      this.#members.set(pid, stat[START_TIME]);
      stats.set(pid, stat);
    }
    this.#outsiders = new Set(pids.filter((pid) => !stats.has(pid)));
    this.#lookedAt = performance.now();
    return stats;
  }
}

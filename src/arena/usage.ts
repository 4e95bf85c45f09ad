// What a process and its descendants are using, as Linux reports it. Other systems report nothing.
import { readdirSync, readFileSync } from 'node:fs';

/** The kernel's unit of CPU time in /proc, which is the same on every Linux that Node runs on. */
const MS_PER_TICK = 10;
/** Looking for new descendants reads every process's entry, so it is done seldom. */
const CENSUS_EVERY_MS = 500;

export interface Usage {
  readonly cpuMs: number;
  readonly residentMb: number;
  /** Whether any of them is running, or would be if the machine were less busy. */
  readonly busy: boolean;
}

/** Empty if the process has gone. */
function readEntry(pid: number, name: string): string {
  try {
    return readFileSync(`/proc/${pid}/${name}`, 'latin1');
  } catch {
    return '';
  }
}

/** The fields after the command's name, which may hold anything: state, parent, and so on. */
function statOf(pid: number): string[] {
  const stat = readEntry(pid, 'stat');
  return stat.slice(stat.lastIndexOf(')') + 2).split(' ');
}

/** When a process started, in the kernel's own terms. Undefined if it has ended. */
export function startTimeOf(pid: number): string | undefined {
  const stat = statOf(pid);
  return stat[0] === 'Z' ? undefined : stat[19];
}

function familyOf(root: number): number[] {
  const pids = readdirSync('/proc').map(Number).filter(Boolean);
  const parents = pids.map((pid) => Number(statOf(pid)[1]));
  const family = [root];
  for (const parent of family) family.push(...pids.filter((_, index) => parents[index] === parent));
  return family;
}

export class ProcessTree {
  readonly #root: number;
  #family: number[] = [];
  #countedAt = -Infinity;

  constructor(root: number) {
    this.#root = root;
  }

  /** The root and all below it, counted now. */
  census(): readonly number[] {
    this.#family = process.platform === 'linux' ? familyOf(this.#root) : [];
    this.#countedAt = performance.now();
    return this.#family;
  }

  /** Where nothing is reported, a process looks asleep, and so is charged by the clock. */
  usage(): Usage {
    if (performance.now() - this.#countedAt > CENSUS_EVERY_MS) this.census();
    const usage = { cpuMs: 0, residentMb: 0, busy: false };
    for (const pid of this.#family) {
      const stat = statOf(pid);
      // User and system time, its own and that of the children it has waited for.
      for (const ticks of stat.slice(11, 15)) usage.cpuMs += Number(ticks) * MS_PER_TICK;
      usage.busy ||= stat[0] === 'R' || stat[0] === 'D';
      usage.residentMb += Number(/^RssAnon:\s*(\d+)/m.exec(readEntry(pid, 'status'))?.[1] ?? 0) / 1024;
    }
    return usage;
  }
}

import { FOLDER_LIMIT, TeamFault } from '../../game/fault.ts';
import type { Usage } from '../../process/usage.ts';
import type { FolderUsage } from '../../process/work-folder.ts';
import { allowanceMs, limitOn, type TeamLimits, tooBig, tooSlow, tooSlowOnAverage } from '../limits.ts';

/** CPU time is counted in steps, and includes a runtime's compiler as it warms up. */
const SAMPLING_ERROR_MS = 200;

// The share of a wait that a team is charged. None is free, so that every call comes to an end.
const ASLEEP = 1;
/** It may be asleep only because we have not yet read what it wrote. */
const PRINTING = 1 / 5;
const WAITING_FOR_A_CORE = 1 / 100;

/** However long its threads have waited for a core, this share of a team's CPU time counts towards its average. */
const LEAST_CPU_SHARE = 1 / 4;

/** What a meter watches. */
export interface Metered {
  readonly tree: { usage(): Usage };
  readonly bytesRead: number;
  folderUsage(mostFiles: number): FolderUsage;
}

/**
 * Holds one process to its limits for one game, by sampling. A team is charged its CPU time, and the
 * time for which it sleeps while an answer is due. Waiting for a core costs it next to nothing.
 */
export class Meter {
  /** All that it has charged, but for loading. */
  totalMs = 0;
  /** How many games' folders the process has at once. */
  folders = 1;
  /** The most that it has seen. */
  readonly peak = { residentMb: 0, folderMb: 0, files: 0 };
  readonly #process: Metered;
  readonly #limits: TeamLimits;
  readonly #mostResidentMb: number;
  readonly #periodMs: number;
  readonly #timer: NodeJS.Timeout;
  #verdict: NodeJS.Immediate | undefined;
  #lastCpuMs: number;
  #lastQueuedMs: number;
  #gameMs = 0;
  #threadsQueuedMs = 0;
  #turns = 0;
  /** The call whose answer is due, and its number. */
  #call: string | undefined;
  #callNumber = 0;
  #callMs = 0;
  #lastSampledCall = -1;

  constructor(
    metered: Metered,
    limits: TeamLimits,
    mostResidentMb: number,
    onFault: (fault: TeamFault) => void,
    periodMs = Math.min(Math.max(limits.turnMs / 5, 5), 25),
  ) {
    this.#process = metered;
    this.#limits = limits;
    this.#mostResidentMb = mostResidentMb;
    this.#periodMs = periodMs;
    const usage = metered.tree.usage();
    this.#lastCpuMs = usage.cpuMs;
    this.#lastQueuedMs = usage.threadsQueuedMs;
    this.#timer = setInterval(() => this.#sample(onFault), this.#periodMs);
  }

  begin(call: string): void {
    if (call === 'act') this.#turns++;
    this.#call = call;
    this.#callNumber++;
    this.#callMs = 0;
  }

  end(): void {
    // Loading has a limit of its own.
    if (this.#call === 'create') {
      this.#gameMs = 0;
      this.#threadsQueuedMs = 0;
      this.#lastCpuMs = this.#process.tree.usage().cpuMs;
    }
    this.#call = undefined;
  }

  stop(): void {
    clearInterval(this.#timer);
    clearImmediate(this.#verdict);
  }

  /** For the end of a point or a game, which may come between two samples. */
  checkSpace(usage: Usage = this.#process.tree.usage()): TeamFault | undefined {
    const { peak, folders } = this;
    const { mb, files } = this.#process.folderUsage(folders * FOLDER_LIMIT.files);
    peak.residentMb = Math.max(peak.residentMb, usage.residentMb);
    peak.folderMb = Math.max(peak.folderMb, mb);
    peak.files = Math.max(peak.files, files);
    if (usage.residentMb > this.#mostResidentMb) return new TeamFault(tooBig(this.#limits));
    const isOverfull = mb > folders * FOLDER_LIMIT.mb || files > folders * FOLDER_LIMIT.files;
    return isOverfull ? new TeamFault({ kind: 'memory', cause: 'too-much-written' }) : undefined;
  }

  #sample(onFault: (fault: TeamFault) => void): void {
    const usage = this.#process.tree.usage();
    const { bytesRead } = this.#process;
    const sampled = this.#callNumber;
    // Let what is already in the pipes arrive: a team that has answered may sleep for free.
    this.#verdict = setImmediate(() => {
      const stillDue = this.#call !== undefined && sampled === this.#callNumber;
      const printing = this.#process.bytesRead > bytesRead;
      const share = usage.busy ? WAITING_FOR_A_CORE : printing ? PRINTING : ASLEEP;
      this.#charge(usage, stillDue, share);
      const fault = this.#checkTime() ?? this.checkSpace(usage);
      if (fault) onFault(fault);
    });
  }

  #charge(usage: Usage, stillDue: boolean, share: number): void {
    const cpuMs = Math.max(usage.cpuMs - this.#lastCpuMs, 0);
    const chargedMs = stillDue ? Math.max(cpuMs, this.#periodMs * share) : cpuMs;
    this.#lastCpuMs = Math.max(usage.cpuMs, this.#lastCpuMs);
    this.#gameMs += chargedMs;
    if (this.#call !== 'create') this.totalMs += chargedMs;
    this.#threadsQueuedMs += Math.max(usage.threadsQueuedMs - this.#lastQueuedMs, 0);
    this.#lastQueuedMs = usage.threadsQueuedMs;
    // Time before a call's first sample may belong to earlier calls.
    if (stillDue && this.#lastSampledCall === this.#callNumber) this.#callMs += chargedMs;
    if (stillDue) this.#lastSampledCall = this.#callNumber;
  }

  #checkTime(): TeamFault | undefined {
    const limits = this.#limits;
    const loading = this.#call === 'create';
    if (this.#call && this.#callMs > limits[limitOn(this.#call)]) {
      return new TeamFault(tooSlow(this.#call, limits));
    }
    // A long call is left to its own limit, which names the cause better.
    const turnsMs = this.#gameMs - this.#callMs;
    // On a busy machine a game takes longer, and a thread in the background runs on through all of it.
    const chargedMs = Math.max(turnsMs - this.#threadsQueuedMs, turnsMs * LEAST_CPU_SHARE);
    if (!loading && chargedMs > allowanceMs(limits, this.#turns) + SAMPLING_ERROR_MS) {
      return new TeamFault(tooSlowOnAverage(limits));
    }
    return undefined;
  }
}

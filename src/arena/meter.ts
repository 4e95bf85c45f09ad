import { TeamFault } from '../game/result.ts';
import { allowanceMs, type TeamLimits, tooBig, tooSlow, tooSlowOnAverage } from './limits.ts';
import type { ProcessTree, Usage } from './usage.ts';

/** CPU time is counted in steps, and includes a runtime's compiler as it warms up. */
const SAMPLING_ERROR_MS = 200;

/**
 * Holds one process to its limits for one game, by sampling. A team is charged its CPU time, and the
 * time for which it sleeps while an answer is due. Waiting for a core is free, so load costs it nothing.
 */
export class Meter {
  readonly #tree: ProcessTree;
  readonly #limits: TeamLimits;
  readonly #mostResidentMb: number;
  readonly #periodMs: number;
  readonly #timer: NodeJS.Timeout;
  #lastCpuMs: number;
  #gameMs = 0;
  #turns = 0;
  /** The call whose answer is due, and its number. */
  #call: string | undefined;
  #callNumber = 0;
  #callMs = 0;
  #lastSampledCall = -1;

  constructor(
    tree: ProcessTree,
    limits: TeamLimits,
    mostResidentMb: number,
    convict: (fault: TeamFault) => void,
  ) {
    this.#tree = tree;
    this.#limits = limits;
    this.#mostResidentMb = mostResidentMb;
    this.#periodMs = Math.min(Math.max(limits.turnMs / 5, 5), 25);
    this.#lastCpuMs = tree.usage().cpuMs;
    this.#timer = setInterval(() => {
      const usage = tree.usage();
      const sampled = this.#callNumber;
      // Let an answer that is already in the pipe arrive: a team that has answered may sleep for free.
      setImmediate(() => {
        const fault = this.#charge(usage, this.#call !== undefined && sampled === this.#callNumber);
        if (fault) convict(fault);
      });
    }, this.#periodMs);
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
      this.#lastCpuMs = this.#tree.usage().cpuMs;
    }
    this.#call = undefined;
  }

  stop(): void {
    clearInterval(this.#timer);
  }

  /** For the end of a point or a game, which may come between two samples. */
  checkMemory(usage: Usage = this.#tree.usage()): TeamFault | undefined {
    return usage.residentMb > this.#mostResidentMb
      ? new TeamFault('memory', tooBig(this.#limits))
      : undefined;
  }

  #charge(usage: Usage, stillDue: boolean): TeamFault | undefined {
    const limits = this.#limits;
    const cpuMs = Math.max(usage.cpuMs - this.#lastCpuMs, 0);
    const chargedMs = stillDue && !usage.busy ? Math.max(cpuMs, this.#periodMs) : cpuMs;
    this.#lastCpuMs = Math.max(usage.cpuMs, this.#lastCpuMs);
    this.#gameMs += chargedMs;
    // Time before a call's first sample may belong to earlier calls.
    if (stillDue && this.#lastSampledCall === this.#callNumber) this.#callMs += chargedMs;
    if (stillDue) this.#lastSampledCall = this.#callNumber;

    const loading = this.#call === 'create';
    if (this.#call && this.#callMs > (loading ? limits.loadMs : limits.turnMs)) {
      return new TeamFault('timeout', tooSlow(this.#call, limits));
    }
    // A long call is left to its own limit, which names the cause better.
    if (!loading && this.#gameMs - this.#callMs > allowanceMs(limits, this.#turns) + SAMPLING_ERROR_MS) {
      return new TeamFault('timeout', tooSlowOnAverage(limits));
    }
    return this.checkMemory(usage);
  }
}

// Built-in and trusted teams, which are called in this thread with no limits.
import { setImmediate as yieldToEvents } from 'node:timers/promises';
import type { AsyncDriver, NamedDriver } from '../game/driver.ts';
import { Match, type Recording } from '../game/match.ts';
import { advance } from '../game/play.ts';
import type { Side } from '../game/team.ts';
import type { TeamCode } from '../pack/team-code.ts';
import { createDriver } from '../runtime/drivers.ts';
import { type CodeById, codeOf, instanceKey, type Job, namesIn } from './job.ts';

/** A game pauses after this many calls, so that a signal or a message is heard. */
const CALLS_PER_PAUSE = 50_000;

/** The teams that need no judging, by id. */
export interface Trusted {
  /** For a script or a module, the folder in which a debugger finds its files. */
  readonly roots?: ReadonlyMap<string, string>;
  /** For a program that the caller runs itself, the way to call it. */
  readonly drivers?: ReadonlyMap<string, AsyncDriver>;
}

export class InProcess {
  readonly #trusted: Trusted;
  /** A new driver has lost its team's optimised code. */
  readonly #drivers = new Map<string, NamedDriver>();

  constructor(trusted: Trusted) {
    this.#trusted = trusted;
  }

  accepts(id: string, { kind }: TeamCode): boolean {
    const { roots, drivers } = this.#trusted;
    return kind === 'built-in' || ((kind === 'program' ? drivers : roots)?.has(id) ?? false);
  }

  callersDriver(id: string): AsyncDriver | undefined {
    return this.#trusted.drivers?.get(id);
  }

  createDriver(id: string, code: TeamCode, memoryMb: number): NamedDriver {
    return createDriver(code, memoryMb, this.#trusted.roots?.get(id));
  }

  driverFor(job: Job, side: Side, teams: CodeById): NamedDriver {
    const { id, limits } = job[side];
    const key = `${instanceKey(job, side)} ${limits.memoryMb}`;
    const driver = this.#drivers.get(key) ?? this.createDriver(id, codeOf(teams, id), limits.memoryMb);
    this.#drivers.set(key, driver);
    return driver;
  }

  async play(job: Job, teams: CodeById, signal: AbortSignal): Promise<Recording> {
    const match = new Match(job, namesIn(job), job.keep);
    const drivers = { west: this.driverFor(job, 'west', teams), east: this.driverFor(job, 'east', teams) };
    for (advance(match, drivers, CALLS_PER_PAUSE); !match.over; advance(match, drivers, CALLS_PER_PAUSE)) {
      await yieldToEvents();
      signal.throwIfAborted();
    }
    return match.recording;
  }
}

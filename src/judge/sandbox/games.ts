// Plays both teams of each game in this process, at full speed. Here the two share a clock and a heap,
// so a broken limit is only reported as trouble, and the referee finds out whose fault it is.
import { Match } from '../../game/match.ts';
import { type Drivers, proceed } from '../../game/play.ts';
import { type GameResult, TeamFault } from '../../game/result.ts';
import type { PackedTeam } from '../../pack/team-code.ts';
import { DriverCache } from '../../runtime/driver-cache.ts';
import { type Job, namesFor } from '../job.ts';
import { allowanceMs, type TeamLimits, tooSlow } from '../limits.ts';
import { finishesWithin } from './deadline.ts';
import { holdsMoreThan } from './memory.ts';
import type { TableReport, TableRequest } from './messages.ts';

/** The clock is read after this many turns. */
const TURNS_PER_LOOK = 64;
const QUICK_LOOK_MS = 0.2;
const LONGEST_SLICE_MS = 50;
const MB_PER_SEAT = 2.5;
/** How many times one game is started again to time a single call. */
const MOST_SUSPECTS = 3;
/** The wall time in which a call must use up its CPU time, as multiples of that. A busy machine needs more. */
const PATIENCE = [1.3, 4, 12];

type Trouble = TableReport['trouble'];

interface Sitting {
  readonly job: Job;
  readonly match: Match;
  readonly drivers: Drivers;
  /** The tighter of the two teams' limits. */
  readonly limits: TeamLimits;
  readonly startedAt: number;
}

/** One request, played in slices. Each slice has a deadline that any slow call would pass. */
class Batch {
  readonly #request: TableRequest;
  readonly #driver: (job: Job) => Pick<Sitting, 'match' | 'drivers'>;
  readonly #results: GameResult[] = [];
  #reported = 0;
  #sitting: Sitting | undefined;
  /** The calls of the current game during which a deadline passed, by number. */
  #suspects: number[] = [];
  #patience = 0;
  #trouble: Trouble;

  constructor(request: TableRequest, driver: (job: Job) => Pick<Sitting, 'match' | 'drivers'>) {
    this.#request = request;
    this.#driver = driver;
  }

  get finished(): boolean {
    return this.#trouble !== undefined || this.#results.length === this.#request.jobs.length;
  }

  playSlice(): TableReport {
    const sitting = this.#sitting ?? this.#sitDown();
    const { turnMs, loadMs, onProbation } = sitting.limits;
    if (this.#suspects.includes(sitting.match.calls)) {
      this.#trySuspect(sitting);
    } else {
      const deadlineMs = Math.min(turnMs, loadMs);
      const until = performance.now() + Math.min(deadlineMs / 4, LONGEST_SLICE_MS);
      if (!finishesWithin(deadlineMs, () => this.#playUntil(until, sitting))) {
        const retry = onProbation && this.#request.keep === 'result' && this.#suspects.length < MOST_SUSPECTS;
        if (retry) this.#suspects.push(sitting.match.calls);
        else this.#trouble = 'time';
        this.#sitting = undefined;
      }
    }
    const results = this.#results.slice(this.#reported);
    this.#reported = this.#results.length;
    return { results, ...sitting.match.drain(), trouble: this.#trouble };
  }

  #sitDown(): Sitting {
    const { jobs, limits } = this.#request;
    const job = jobs[this.#results.length];
    const { match, drivers } = this.#driver(job);
    const [west, east] = [limits[job.west], limits[job.east]];
    const tighter = {
      ...(west.onProbation ? west : east),
      turnMs: Math.min(west.turnMs, east.turnMs),
      loadMs: Math.min(west.loadMs, east.loadMs),
    };
    this.#sitting = { job, match, drivers, limits: tighter, startedAt: performance.now() };
    return this.#sitting;
  }

  #playUntil(until: number, first: Sitting): void {
    let sitting = first;
    while (this.#playGameUntil(until, sitting)) {
      this.#sitting = undefined;
      this.#suspects = [];
      this.#patience = 0;
      this.#results.push(sitting.match.result);
      if (this.finished || sitting.limits.onProbation) return;
      sitting = this.#sitDown();
      // That game needs a deadline of its own.
      if (sitting.limits.onProbation) return;
    }
  }

  /** Returns true if the game has ended with no limit in doubt. */
  #playGameUntil(until: number, { match, drivers, limits, startedAt }: Sitting): boolean {
    const stopAt = Math.min(...this.#suspects.filter((call) => call >= match.calls));
    let now = performance.now();
    while (!match.over && now < until && match.calls < stopAt) {
      const before = now;
      proceed(match, drivers, Math.min(TURNS_PER_LOOK, stopAt - match.calls));
      now = performance.now();
      // Taking much memory takes time, and the teams let go of it all when the game ends.
      const mayHoard = now - before > QUICK_LOOK_MS || match.cue?.call === 'gameOver';
      if (mayHoard && holdsMoreThan(limits.memoryMb)) break;
    }
    if (holdsMoreThan(limits.memoryMb)) this.#trouble = 'memory';
    else if (now - startedAt > allowanceMs(limits, match.game.ticks / 2)) this.#trouble = 'time';
    return match.over && this.#trouble === undefined;
  }

  /** Times one call by itself. For a team on probation, that is proof enough. */
  #trySuspect({ job, match, drivers }: Sitting): void {
    const limits = this.#request.limits[job[match.sideDue]];
    const call = match.cue?.call ?? 'act';
    const limitMs = call === 'create' ? limits.loadMs : limits.turnMs;
    const before = process.cpuUsage();
    const deadlineMs = limits.onProbation ? limitMs * PATIENCE[this.#patience] : limitMs;
    if (finishesWithin(deadlineMs, () => proceed(match, drivers, 1))) return;
    const { user, system } = process.cpuUsage(before);
    if (limits.onProbation && (user + system) / 1000 > limitMs) {
      match.fail(new TeamFault('timeout', tooSlow(call, limits)));
    } else if (limits.onProbation && ++this.#patience < PATIENCE.length) {
      this.#sitting = undefined;
    } else {
      this.#trouble = 'time';
    }
  }
}

/** Returns the handler of the judge's requests. */
export function table(memoryMb: number, send: (line: string) => void): (line: string) => void {
  const roster = new Map<string, PackedTeam>();
  const cache = new DriverCache(roster, false, memoryMb, Math.max(2, memoryMb / MB_PER_SEAT));
  return (line) => {
    const request: TableRequest = JSON.parse(line);
    for (const team of request.teams) roster.set(team.hash, team);
    const batch = new Batch(request, (job) => ({
      drivers: cache.driversFor(job),
      match: new Match(job, namesFor(job, roster), request.keep),
    }));
    while (!batch.finished) send(JSON.stringify(batch.playSlice()));
  };
}

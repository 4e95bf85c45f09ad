import { setImmediate as breathe } from 'node:timers/promises';
import { type Keep, Match, type Recording } from '../game/match.ts';
import type { Settings } from '../game/options.ts';
import { advance } from '../game/play.ts';
import { SIDES } from '../game/team.ts';
import type { PackedTeam } from '../pack/team-code.ts';
import { Probation, type Slowest } from '../run/probation.ts';
import { DriverCache } from '../runtime/driver-cache.ts';
import { type Job, namesFor, playsInProcess, type Roster, rosterOf, teamIn } from './job.ts';
import { type Limits, settleLimits } from './limits.ts';
import { Referee } from './separate/games.ts';
import { TableProcess } from './shared/process.ts';

/** A game in this thread pauses after this many calls, so that a signal or a message is heard. */
const CALLS_PER_BREATH = 50_000;

export interface JudgeOptions {
  readonly limits?: Partial<Limits>;
  /** Runs script teams in this process with no limits, so that a debugger's breakpoints work. */
  readonly trust?: boolean;
}

/** Plays games one after another under rules 98 and 99, each in the fastest way that is safe. */
export class Judge {
  readonly #roster: Roster;
  readonly #limits: Limits;
  readonly #trusted: boolean;
  readonly #probation: Probation;
  readonly #ownDrivers: DriverCache;
  readonly #referee: Referee;
  #table: TableProcess | undefined;
  #closed = false;

  constructor(teams: Iterable<PackedTeam>, { limits, trust = false }: JudgeOptions = {}) {
    this.#roster = rosterOf(teams);
    this.#limits = settleLimits(limits);
    this.#trusted = trust;
    this.#probation = new Probation(this.#limits);
    this.#ownDrivers = new DriverCache(this.#roster, true, this.#limits.memoryMb);
    this.#referee = new Referee(this.#roster, this.#limits, this.#probation, trust);
  }

  /** Plays the jobs in order. Actions and notes can be kept only for a single job. */
  async play(jobs: readonly Job[], keep: Keep = 'result'): Promise<Recording[]> {
    const recordings: Recording[] = [];
    const record = (recording: Recording, refereed: boolean) => {
      this.#probation.note(jobs[recordings.length], recording.result, refereed);
      recordings.push(recording);
    };
    // Once a table has died without saying in which game, it gets one at a time.
    let mostAtOnce = jobs.length;
    while (recordings.length < jobs.length) {
      this.#checkOpen();
      const next = jobs.slice(recordings.length, recordings.length + mostAtOnce);
      const venue = this.#venueFor(next[0]);
      if (venue !== 'table') {
        const playing = venue === 'here' ? this.#playHere(next[0], keep) : this.#referee.play(next[0], keep);
        record(await playing, venue === 'referee');
        continue;
      }
      const elsewhere = next.findIndex((job) => this.#venueFor(job) !== 'table');
      const run = elsewhere < 0 ? next : next.slice(0, elsewhere);
      if (!this.#table?.usable) this.#table = new TableProcess(this.#roster, this.#limits);
      const played = await this.#table.play(run, keep, (hash) => this.#probation.limitsFor(hash));
      for (const recording of played.recordings) record(recording, false);
      if (played.recordings.length === run.length) continue;
      // Games are deterministic, so the referee sees the same game, and can tell whose fault it is.
      if (played.pinpointed) record(await this.#referee.play(jobs[recordings.length], keep), true);
      else mostAtOnce = 1;
    }
    return recordings;
  }

  /** Plays a job with each team in a process of its own, and says how long a team's slowest calls have been. */
  async inspect(job: Job, hash: string): Promise<{ recording: Recording; slowest: Slowest }> {
    const recording = await this.#referee.play(job, 'actions');
    return { recording, slowest: this.#probation.slowestOf(hash) };
  }

  /** Stops every process. A game in play is abandoned, and its promise rejects. */
  async close(): Promise<void> {
    this.#closed = true;
    await Promise.all([this.#table?.close(), this.#referee.close()]);
  }

  #checkOpen(): void {
    if (this.#closed) throw new Error('the judge was closed');
  }

  #venueFor(job: Job): 'here' | 'table' | 'referee' {
    const teams = SIDES.map((side) => teamIn(this.#roster, job[side]));
    if (teams.some(({ code, hash }) => code.kind === 'program' || this.#probation.isUnderWatch(hash)))
      return 'referee';
    return teams.every((team) => playsInProcess(team, this.#trusted)) ? 'here' : 'table';
  }

  async #playHere(job: Job, keep: Keep): Promise<Recording> {
    const match = new Match(job, namesFor(job, this.#roster), keep);
    const drivers = this.#ownDrivers.driversFor(job);
    for (advance(match, drivers, CALLS_PER_BREATH); !match.over; advance(match, drivers, CALLS_PER_BREATH)) {
      await breathe();
      this.#checkOpen();
    }
    return match.recording;
  }
}

export interface GameRequest extends JudgeOptions {
  readonly west: PackedTeam;
  readonly east: PackedTeam;
  readonly settings: Settings;
  readonly keep: Keep;
  /** Abandons the game, whose promise then rejects. */
  readonly signal?: AbortSignal;
}

/** One game under a judge of its own. */
export async function judgeOneGame({
  west,
  east,
  settings,
  keep,
  signal,
  ...options
}: GameRequest): Promise<Recording> {
  signal?.throwIfAborted();
  const judge = new Judge([west, east], options);
  signal?.addEventListener('abort', () => judge.close());
  try {
    const [recording] = await judge.play([{ ...settings, west: west.hash, east: east.hash }], keep);
    const { result } = recording;
    // Two copies of one file share a hash, and may still go by their own folders' names.
    const named = { west: { ...result.west, name: west.name }, east: { ...result.east, name: east.name } };
    return { ...recording, result: { ...result, ...named } };
  } finally {
    await judge.close();
  }
}

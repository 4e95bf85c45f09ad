// Plays a schedule on a runner, with the results that playing its games one by one would give.
//
// A game's limits depend on the results before it. So that every core has work, a game starts under the
// limits that seem likely, and is played again if they turn out to be wrong.
import { EventEmitter, once } from 'node:events';
import { setImmediate as afterOtherEvents } from 'node:timers/promises';
import type { Keep, Recording } from '../game/match.ts';
import type { GameResult } from '../game/result.ts';
import { SIDES } from '../game/team.ts';
import { BatchMismatch, MOST_GAMES_IN_BATCH } from '../judge/batched/batches.ts';
import type { Job, Remote, Runner } from '../judge/job.ts';
import { type Limits, limitPassedIn } from '../judge/limits.ts';
import type { PackedTeam } from '../pack/team-code.ts';
import { BatchContents, BatchSize } from './batch-size.ts';
import { codeIn, jobFor, type PlannedGame } from './jobs.ts';
import { type Outcome, Probation } from './probation.ts';

/** How far other cores may run ahead of a slow game. Their results wait in memory until it ends. */
const mostQueued = (places: number) => Math.max(50_000, 2 * MOST_GAMES_IN_BATCH * places);
/** How many batches' worth of games are drawn beyond those that can start, so that each kind fills its batches. */
const BATCHES_AHEAD = 4;

export interface ScheduledGame extends PlannedGame {
  /** If an earlier run played it. It is not played again, and still counts towards probation. */
  readonly outcome?: Outcome;
  /** The default is the result alone. */
  readonly keep?: Keep;
}

/** Is given the games that have been played, in the schedule's order. It returns true to stop the run. */
export type OnResults<Game> = (
  games: readonly Game[],
  results: readonly GameResult[],
  recordings: readonly Recording[],
) => unknown;

interface Queued<Game> {
  readonly game: Game;
  /** Its place in the schedule. */
  readonly order: number;
  /** Set from when it is sent to be played. */
  job?: Job;
  recording?: Recording;
}

interface Batch<Game> {
  readonly games: Queued<Game>[];
  readonly contents: BatchContents;
}

const timedOut = (outcome: Outcome | undefined) =>
  outcome?.fault !== undefined && limitPassedIn(outcome.fault) !== undefined;

class Scheduler<Game extends ScheduledGame> {
  readonly #schedule: Iterator<Game>;
  readonly #runner: Runner;
  readonly #remote: Remote | undefined;
  readonly #onResults: OnResults<Game>;
  /** After the games that have been reported. */
  readonly #probation: Probation<PackedTeam>;
  /** The games drawn from the schedule and not yet reported, and those of them that are yet to be sent. */
  readonly #queue: Queued<Game>[] = [];
  #waiting: Queued<Game>[] = [];
  readonly #playing = new Set<Batch<Game>>();
  readonly #batchSize: BatchSize;
  readonly #events = new EventEmitter();
  #drawn = 0;
  /** Until it is set, every game has the full limits. */
  #hasSeenTimeout = false;
  #failure: { readonly error: unknown } | undefined;

  constructor(
    schedule: Iterable<Game>,
    runner: Runner,
    remote: Remote | undefined,
    limits: Limits,
    onResults: OnResults<Game>,
  ) {
    this.#schedule = schedule[Symbol.iterator]();
    this.#runner = runner;
    this.#remote = remote;
    this.#batchSize = new BatchSize(remote?.batchMs);
    this.#probation = new Probation(limits);
    this.#onResults = onResults;
  }

  async run(): Promise<void> {
    const wake = () => this.#events.emit('change');
    this.#remote?.events.on('resize', wake);
    try {
      while (!this.#failure) {
        if (this.#report() === 'stop') return;
        this.#startBatches();
        if (this.#queue.length === 0) return;
        if (this.#playing.size === 0) continue;
        await once(this.#events, 'change');
        // Many batches may end at once, and one pass then serves them all.
        await afterOtherEvents();
      }
    } finally {
      this.#remote?.events.off('resize', wake);
    }
    // The run will be done again, on a runner that must then be free.
    while (this.#failure.error instanceof BatchMismatch && this.#playing.size > 0)
      await once(this.#events, 'change');
    throw this.#failure.error;
  }

  #startBatches(): void {
    const places = this.#runner.concurrency;
    const free = places - this.#playing.size;
    if (free <= 0) return;
    const batches = this.#takeBatches(free, this.#fairShare(places, free));
    this.#makeJobs(batches.flatMap(({ games }) => games).sort((a, b) => a.order - b.order));
    for (const batch of batches) {
      this.#playing.add(batch);
      void this.#play(batch);
    }
  }

  /** Draws games for the free places, and returns 1, or less near the end, so that all finish together. */
  #fairShare(places: number, free: number): number {
    let [waiting, playing] = [0, 0];
    for (const { game } of this.#waiting) waiting += this.#batchSize.shareOf(game);
    for (const { contents } of this.#playing) playing += contents.share;
    const wanted = Math.max(Math.min(places, free + BATCHES_AHEAD), places - playing);
    while (waiting < wanted && this.#queue.length < mostQueued(places)) {
      const { done, value: game } = this.#schedule.next();
      if (done) break;
      const queued = { game, order: this.#drawn++, job: undefined, recording: undefined };
      this.#queue.push(queued);
      this.#hasSeenTimeout ||= timedOut(game.outcome);
      if (game.outcome) continue;
      this.#waiting.push(queued);
      waiting += this.#batchSize.shareOf(game);
    }
    return Math.min((waiting + playing) / places, 1);
  }

  /** Takes the earliest of the waiting games, in at most `count` batches that each hold one kind. */
  #takeBatches(count: number, size: number): Batch<Game>[] {
    const batches: Batch<Game>[] = [];
    const latest = new Map<unknown, Batch<Game>>();
    this.#waiting = this.#waiting.filter((queued) => {
      const { game } = queued;
      const kind = this.#remote?.kindOf(game.west.code, game.east.code);
      let batch = latest.get(kind);
      if (!batch?.contents.hasRoomFor(game, size)) {
        if (batches.length === count) return true;
        batch = { games: [], contents: new BatchContents() };
        batches.push(batch);
        latest.set(kind, batch);
      }
      batch.games.push(queued);
      batch.contents.add(game, this.#batchSize.shareOf(game));
      return false;
    });
    return batches;
  }

  /** Gives games, which must be in order, the limits that the games before them make likely. */
  #makeJobs(starting: readonly Queued<Game>[]): void {
    const likely = this.#hasSeenTimeout ? this.#probation.copy() : this.#probation;
    let passed = 0;
    for (const queued of starting) {
      for (; this.#hasSeenTimeout && this.#queue[passed] !== queued; passed++) {
        const { game, recording } = this.#queue[passed];
        const outcome = game.outcome ?? recording?.result;
        if (outcome) likely.record(game, outcome);
        else likely.guess(game);
      }
      const { game } = queued;
      const limits = { west: likely.limitsFor(game.west), east: likely.limitsFor(game.east) };
      queued.job = jobFor(game, limits, game.keep ?? 'result');
    }
  }

  /** It never rejects: the first failure is kept for `run`. */
  async #play(batch: Batch<Game>): Promise<void> {
    const games = batch.games.map(({ game }) => game);
    const jobs = batch.games.map(({ job }) => job as Job);
    const started = performance.now();
    let playedMs: number | undefined;
    try {
      const recordings = await this.#runner.play(jobs, codeIn(games), (ms) => {
        playedMs = ms;
      });
      this.#batchSize.record(games, recordings.length, playedMs ?? performance.now() - started);
      for (const [index, recording] of recordings.entries()) batch.games[index].recording = recording;
      this.#hasSeenTimeout ||= recordings.some(({ result }) => timedOut(result));
      this.#putBack(batch.games.slice(recordings.length));
    } catch (error) {
      this.#failure ??= { error };
    }
    this.#playing.delete(batch);
    this.#events.emit('change');
  }

  #putBack(games: readonly Queued<Game>[]): void {
    if (games.length === 0) return;
    for (const queued of games) queued.job = queued.recording = undefined;
    this.#waiting = [...games, ...this.#waiting].sort((a, b) => a.order - b.order);
  }

  /** Takes finished games from the front of the queue, as far as their limits were the right ones. */
  #report(): 'stop' | undefined {
    const games: Game[] = [];
    const recordings: Recording[] = [];
    let taken = 0;
    for (const queued of this.#queue) {
      const { game, job, recording } = queued;
      if (
        recording &&
        SIDES.some((side) => job?.[side].limits.cutShort !== this.#probation.limitsFor(game[side]).cutShort)
      ) {
        this.#putBack([queued]);
        break;
      }
      const outcome = game.outcome ?? recording?.result;
      if (!outcome) break;
      this.#probation.record(game, outcome);
      taken++;
      if (recording) {
        games.push(game);
        recordings.push(recording);
      }
    }
    this.#queue.splice(0, taken);
    const results = recordings.map(({ result }) => result);
    return games.length > 0 && this.#onResults(games, results, recordings) === true ? 'stop' : undefined;
  }
}

/** Draws games from the schedule only as they are needed. If it is stopped, games in play are left to the runner's owner. */
export async function playSchedule<Game extends ScheduledGame>(
  schedule: Iterable<Game>,
  runner: Runner,
  limits: Limits,
  onResults: OnResults<Game>,
): Promise<void> {
  await new Scheduler(schedule, runner, await runner.connect?.(), limits, onResults).run();
}

// Plays a schedule on a runner, with the results that playing its games one by one would give.
//
// A game's limits depend on the results before it. So that every core has work, a game starts under the
// limits that seem likely, and is played again if they turn out to be wrong.
import { EventEmitter, once } from 'node:events';
import type { Keep, Recording } from '../game/match.ts';
import type { GameResult } from '../game/result.ts';
import { SIDES } from '../game/team.ts';
import { BatchMismatch } from '../judge/batched/batches.ts';
import type { Job, Runner } from '../judge/job.ts';
import type { Limits } from '../judge/limits.ts';
import type { PackedTeam } from '../pack/team-code.ts';
import { BatchSize } from './batch-size.ts';
import { codeIn, jobFor, type PlannedGame } from './jobs.ts';
import { type Outcome, Probation } from './probation.ts';

/** How far other cores may run ahead of a slow game. Their results wait in memory until it ends. */
const MOST_QUEUED = 50_000;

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
  /** Set from when it is sent to be played. */
  job?: Job;
  recording?: Recording;
}

const isWaiting = ({ game, job }: Queued<ScheduledGame>) => !job && !game.outcome;

class Scheduler<Game extends ScheduledGame> {
  readonly #schedule: Iterator<Game>;
  readonly #onResults: OnResults<Game>;
  /** After the games that have been reported. */
  readonly #probation: Probation<PackedTeam>;
  /** The games drawn from the schedule and not yet reported. */
  readonly #queue: Queued<Game>[] = [];
  readonly #batchSize = new BatchSize();
  readonly #events = new EventEmitter().setMaxListeners(0);
  #stopped = false;

  constructor(schedule: Iterable<Game>, limits: Limits, onResults: OnResults<Game>) {
    this.#schedule = schedule[Symbol.iterator]();
    this.#probation = new Probation(limits);
    this.#onResults = onResults;
  }

  /** Keeps one of a runner's places busy, and returns when the run is over. */
  async work(runner: Runner): Promise<void> {
    while (!this.#stopped) {
      const batch = this.#nextBatch(runner.concurrency);
      if (batch.length > 0) await this.#play(batch, runner);
      else if (this.#queue.some(({ job, recording }) => job && !recording))
        await once(this.#events, 'change');
      else if (this.#queue.length === 0) return;
      this.#report();
    }
  }

  stop(): void {
    this.#stopped = true;
    this.#events.emit('change');
  }

  #nextBatch(places: number): Queued<Game>[] {
    const size = this.#fairShare(places);
    const likely = this.#probation.copy();
    const batch: Queued<Game>[] = [];
    for (let index = 0, filled = 0; filled < size && index < this.#queue.length; index++) {
      const queued = this.#queue[index];
      const { game } = queued;
      if (isWaiting(queued)) {
        const limits = { west: likely.limitsFor(game.west), east: likely.limitsFor(game.east) };
        queued.job = jobFor(game, limits, game.keep ?? 'result');
        batch.push(queued);
        filled += this.#batchSize.shareOf(game);
      }
      const outcome = game.outcome ?? queued.recording?.result;
      if (outcome) likely.record(game, outcome);
      else likely.guess(game);
    }
    return batch;
  }

  /** Draws a batch's worth for each place, and returns 1, or less near the end, so that all finish together. */
  #fairShare(places: number): number {
    let [waiting, playing] = [0, 0];
    for (let index = 0; waiting < places && index < MOST_QUEUED; index++) {
      const queued = this.#queue[index] ?? this.#draw();
      if (!queued) break;
      if (isWaiting(queued)) waiting += this.#batchSize.shareOf(queued.game);
      else if (queued.job && !queued.recording) playing += this.#batchSize.shareOf(queued.game);
    }
    return Math.min((waiting + playing) / places, 1);
  }

  #draw(): Queued<Game> | undefined {
    const { done, value } = this.#schedule.next();
    if (done) return undefined;
    this.#queue.push({ game: value, job: undefined, recording: undefined });
    return this.#queue.at(-1);
  }

  async #play(batch: readonly Queued<Game>[], runner: Runner): Promise<void> {
    const games = batch.map(({ game }) => game);
    const started = performance.now();
    const recordings = await runner.play(
      batch.map(({ job }) => job as Job),
      codeIn(games),
    );
    this.#batchSize.record(games.slice(0, recordings.length), performance.now() - started);
    for (const [index, queued] of batch.entries()) {
      if (index < recordings.length) queued.recording = recordings[index];
      else queued.job = undefined;
    }
    this.#events.emit('change');
  }

  /** Takes finished games from the front of the queue, as far as their limits were the right ones. */
  #report(): void {
    const games: Game[] = [];
    const recordings: Recording[] = [];
    let taken = 0;
    for (const queued of this.#queue) {
      const { game, job, recording } = queued;
      if (
        recording &&
        SIDES.some((side) => job?.[side].limits.cutShort !== this.#probation.limitsFor(game[side]).cutShort)
      ) {
        queued.job = queued.recording = undefined;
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
    if (games.length > 0 && !this.#stopped && this.#onResults(games, results, recordings) === true)
      this.stop();
  }
}

/** Draws games from the schedule only as they are needed. If it is stopped, games in play are left to the runner's owner. */
export async function playSchedule<Game extends ScheduledGame>(
  schedule: Iterable<Game>,
  runner: Runner,
  limits: Limits,
  onResults: OnResults<Game>,
): Promise<void> {
  const scheduler = new Scheduler(schedule, limits, onResults);
  const places = Array.from({ length: runner.concurrency }, () => scheduler.work(runner));
  try {
    await Promise.race(places);
  } catch (error) {
    scheduler.stop();
    // The run will be done again, on a runner that must then be free.
    if (error instanceof BatchMismatch) await Promise.allSettled(places);
    throw error;
  } finally {
    scheduler.stop();
  }
}

import { once } from 'node:events';
import { availableParallelism } from 'node:os';
import { setImmediate as breathe } from 'node:timers/promises';
import { Worker } from 'node:worker_threads';
import { LoadError } from '../common/errors.ts';
import { checkWholeNumber } from '../game/options.ts';
import type { GameResult } from '../game/result.ts';
import type { Job } from '../judge/job.ts';
import { Judge, type JudgeOptions } from '../judge/judge.ts';
import type { PackedTeam } from '../pack/team-code.ts';
import type { LaneReply, LaneRequest, LaneSetup } from './worker.ts';

export const MAX_JOBS = 1024;
/** Long enough that messages cost little, and short enough for smooth progress and an even finish. */
const BATCH_MS = 60;
/** A bounded nursery keeps a long run as small as a short one. */
const LANE_NURSERY_MB = 8;

export interface PoolOptions extends JudgeOptions {
  /** How many games to play at once. The default is one for each core. */
  readonly jobs?: number;
  /** Stops the run. Games in play are abandoned. */
  readonly signal?: AbortSignal;
}

/** A job, with whatever its owner needs to know it again. Only the job leaves this thread. */
interface Task {
  readonly job: Job;
}

export function checkJobs(jobs = 1): void {
  checkWholeNumber('jobs', jobs, 1, MAX_JOBS);
}

interface Lane {
  play(jobs: readonly Job[]): Promise<GameResult[]>;
  close(): Promise<unknown>;
}

function threadLane(setup: LaneSetup): Lane {
  const worker = new Worker(new URL('./worker.js', import.meta.url), {
    workerData: setup,
    // Flags such as --input-type are for the caller's script, and would stop this one.
    execArgv: [],
    resourceLimits: { maxYoungGenerationSizeMb: LANE_NURSERY_MB },
  });
  const exited = new Promise((resolve) => worker.on('exit', resolve));
  const send = (request: LaneRequest) => worker.postMessage(request);
  return {
    async play(jobs) {
      send(jobs);
      const [reply] = (await once(worker, 'message')) as [LaneReply];
      if ('loadError' in reply) throw new LoadError(reply.loadError);
      return reply.results;
    },
    close() {
      send('close');
      return exited;
    },
  };
}

function mainThreadLane({ teams, options }: LaneSetup): Lane {
  const judge = new Judge(teams, options);
  return {
    async play(jobs) {
      await breathe();
      return (await judge.play(jobs)).map(({ result }) => result);
    },
    close: () => judge.close(),
  };
}

/** Cuts a stream of jobs into batches, by how long each team's games have been taking. */
class Batcher<Item extends Task> {
  readonly #source: Iterator<Item>;
  readonly #gameMs = new Map<string, number>();

  constructor(jobs: Iterable<Item>) {
    this.#source = jobs[Symbol.iterator]();
  }

  next(): Item[] {
    const batch: Item[] = [];
    for (let expectedMs = 0; expectedMs < BATCH_MS; ) {
      const { done, value } = this.#source.next();
      if (done) break;
      batch.push(value);
      const { job } = value;
      expectedMs += Math.max(this.#costOf(job.west), this.#costOf(job.east), BATCH_MS / 200);
    }
    return batch;
  }

  /** A forfeit is no sign that a team is quick, and one quick batch is a weak one. */
  timed(batch: readonly Item[], results: readonly GameResult[], ms: number): void {
    const floor = results.some(({ ending }) => ending === 'forfeit') ? 1 : 0.5;
    for (const hash of new Set(batch.flatMap(({ job }) => [job.west, job.east]))) {
      this.#gameMs.set(hash, Math.max(ms / batch.length, this.#costOf(hash) * floor));
    }
  }

  #costOf(hash: string): number {
    return this.#gameMs.get(hash) ?? BATCH_MS / 2;
  }
}

/**
 * Plays jobs on several cores, drawing them only as they are needed, and hands over each batch as it
 * ends, in no fixed order. It leaves no process behind, however it ends.
 */
export async function playAll<Item extends Task>(
  teams: readonly PackedTeam[],
  jobs: Iterable<Item>,
  onBatch: (jobs: readonly Item[], results: readonly GameResult[]) => void,
  { jobs: width = availableParallelism(), signal, limits, trust }: PoolOptions = {},
): Promise<void> {
  checkJobs(width);
  const setup = { teams, options: { limits, trust } };
  const batcher = new Batcher(jobs);
  const lanes: Lane[] = [];
  let stopped = signal?.aborted ?? false;

  async function work(): Promise<void> {
    let lane: Lane | undefined;
    while (!stopped) {
      const batch = batcher.next();
      if (batch.length === 0) return;
      if (!lane) {
        lane = trust ? mainThreadLane(setup) : threadLane(setup);
        lanes.push(lane);
      }
      const started = performance.now();
      const results = await lane.play(batch.map(({ job }) => job));
      batcher.timed(batch, results, performance.now() - started);
      if (!stopped && !signal?.aborted) onBatch(batch, results);
    }
  }

  const finished = new AbortController();
  try {
    const aborted = new Promise((resolve) =>
      signal?.addEventListener('abort', resolve, { signal: finished.signal }),
    );
    await Promise.race([Promise.all(Array.from({ length: trust ? 1 : width }, work)), aborted]);
  } finally {
    stopped = true;
    finished.abort();
    await Promise.all(lanes.map((lane) => lane.close()));
  }
}

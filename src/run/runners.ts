// Chooses a runner, and sees that it is closed.
import { availableParallelism } from 'node:os';
import type { Keep, Recording } from '../game/match.ts';
import type { Runner } from '../judge/job.ts';
import { Judge } from '../judge/judge.ts';
import { type Limits, settleLimits } from '../judge/limits.ts';
import type { PackedTeam } from '../pack/team-code.ts';
import { addressOf } from '../queue/address.ts';
import type { QueueListener } from '../queue/options.ts';
import { codeIn, jobFor, type PlannedGame } from './jobs.ts';
import { Pool } from './pool.ts';
import { QueueRunner } from './queue.ts';

export interface JudgeOptions {
  readonly limits?: Partial<Limits>;
  /** Runs script teams in this process with no limits, so that a debugger's breakpoints work. */
  readonly trust?: boolean;
}

export interface RunOptions extends JudgeOptions {
  /** How many games to play at once. The default is one for each core. */
  readonly jobs?: number;
  /** The URL of a Valkey or Redis server, whose workers then play. `jobs` is for the games played again here. */
  readonly queue?: string;
  /** Hears of the workers. The default writes to standard error. */
  readonly queueListener?: QueueListener;
  /** Stops the run. Games in play are abandoned. */
  readonly signal?: AbortSignal;
}

export const coresFor = (jobs = availableParallelism()): number => jobs;

/** A judge in this thread. */
export function judgeFor(teams: readonly PackedTeam[], { trust }: JudgeOptions): Judge {
  return new Judge({ roots: new Map(trust ? teams.map(({ id, root = '.' }) => [id, root]) : []) });
}

export function runnerFor(teams: readonly PackedTeam[], options: RunOptions): Runner {
  const jobs = coresFor(options.jobs);
  const { trust, queue, queueListener } = options;
  if (queue === undefined) return trust ? judgeFor(teams, options) : new Pool(jobs);
  addressOf(queue);
  return new QueueRunner(queue, jobs, queueListener);
}

/** Closes the runner when the work ends, or at the signal, whose reason is then thrown. */
export async function using<Used extends Pick<Runner, 'close'>, Value>(
  runner: Used,
  signal: AbortSignal | undefined,
  work: (runner: Used) => Promise<Value>,
): Promise<Value> {
  const close = () => runner.close();
  signal?.addEventListener('abort', close);
  try {
    signal?.throwIfAborted();
    return await work(runner);
  } catch (error) {
    signal?.throwIfAborted();
    throw error;
  } finally {
    signal?.removeEventListener('abort', close);
    await close();
  }
}

/** Plays one game under the full limits. */
export async function playOn(
  runner: Runner,
  game: PlannedGame,
  limits: Limits,
  keep: Keep,
): Promise<Recording> {
  const [recording] = await runner.play([jobFor(game, { west: limits, east: limits }, keep)], codeIn([game]));
  return recording;
}

/** One game under a judge of its own. */
export function playOne(
  game: PlannedGame,
  keep: Keep,
  options: JudgeOptions & Pick<RunOptions, 'signal'> = {},
): Promise<Recording> {
  const limits = settleLimits(options.limits);
  return using(judgeFor([game.west, game.east], options), options.signal, (judge) =>
    playOn(judge, game, limits, keep),
  );
}

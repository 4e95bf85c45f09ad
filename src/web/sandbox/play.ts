import type { Keep, Recording } from '../../game/match.ts';
import { attempt } from './attempt.ts';
import { compile } from './compile.ts';
import { type Fixture, type Job, MINE } from './messages.ts';

interface Request {
  readonly fixtures: readonly Fixture[];
  /** The text in the editor. */
  readonly source: string;
  readonly keep: Keep;
  readonly signal: AbortSignal;
  onGame?(recording: Recording): void;
}

/** Each side can hang once in a game, in play or in `gameOver`. */
const MOST_HANGS = 2;

/**
 * Plays games off the page's thread, and stops after one in which a team runs out of time.
 *
 * A worker that hangs can say nothing more, but a seed always gives the same game. So that game is played
 * again with each call reported, to find the guilty one, and once more with a forfeit in its place.
 */
export async function playInSandbox({
  fixtures,
  source,
  keep,
  signal,
  onGame,
}: Request): Promise<Recording[]> {
  const script = fixtures.some(({ west, east }) => west === MINE || east === MINE) ? compile(source) : '';
  const recordings: Recording[] = [];
  const collect = (recording: Recording) => {
    recordings.push(recording);
    onGame?.(recording);
  };

  let job: Job = { fixtures, keep };
  for (;;) {
    const before = recordings.length;
    const silent = await attempt(script, job, collect, signal);
    if (!silent) return recordings;
    const left = job.fixtures.slice(recordings.length - before);
    const hanging = [...(job.hanging ?? []), silent.call];
    if (!silent.traced) job = { ...job, fixtures: left, traceFrom: silent.call };
    else if (hanging.length <= MOST_HANGS) job = { fixtures: left.slice(0, 1), keep, hanging };
    else throw new Error('The team hangs at a different call each time, so the game cannot be shown.');
  }
}

import type { Failure } from '../game/fault.ts';
import { checkWholeNumber } from '../game/options.ts';

/** What rule 98 allows a team. Times are the team's own: CPU time, and time spent asleep on its turn. */
export interface Limits {
  /** For one turn or hook. */
  readonly turnMs: number;
  /** For running the team's top-level code and `create`. */
  readonly loadMs: number;
  /** For each turn, on average over a game. */
  readonly averageMs: number;
  readonly memoryMb: number;
}

export const DEFAULT_LIMITS: Limits = { turnMs: 1000, loadMs: 3000, averageMs: 10, memoryMb: 256 };

const HOUR_MS = 3_600_000;
export const LIMIT_RANGES: Readonly<Record<keyof Limits, readonly [number, number]>> = {
  turnMs: [10, HOUR_MS],
  loadMs: [10, HOUR_MS],
  averageMs: [1, HOUR_MS],
  memoryMb: [16, 65_536],
};

/** Fills in the defaults, and throws on a limit out of range. */
export function settleLimits(options: Partial<Limits> = {}): Limits {
  const limits = { ...DEFAULT_LIMITS };
  for (const name of Object.keys(limits) as (keyof Limits)[]) {
    limits[name] = options[name] ?? limits[name];
    checkWholeNumber(name, limits[name], ...LIMIT_RANGES[name]);
  }
  return limits;
}

/** All the time that a team may have used after this many turns. The margin pays for a slow start. */
export function allowanceMs({ turnMs, averageMs }: Limits, turns: number): number {
  return 2 * turnMs + averageMs * turns;
}

export type TimeLimit = 'turnMs' | 'loadMs';

export const limitOn = (call: string): TimeLimit => (call === 'create' ? 'loadMs' : 'turnMs');

/** One team's limits in one game. */
export interface TeamLimits extends Limits {
  /** The limit that is shorter than usual, because the team keeps passing it. */
  readonly cutShort?: TimeLimit;
  /** Set for a team on or after a failed trial. Its timeout then counts without being seen twice. */
  readonly timeoutExpected?: true;
}

export function tooSlow(call: string, limits: TeamLimits): Failure {
  const name = limitOn(call);
  const limit = { name, value: limits[name] };
  return { kind: 'timeout', limit: limits.cutShort === name ? { ...limit, cutShort: true } : limit, call };
}

export function tooSlowOnAverage({ averageMs }: Limits): Failure {
  return { kind: 'timeout', limit: { name: 'averageMs', value: averageMs } };
}

export function tooBig({ memoryMb }: Pick<Limits, 'memoryMb'>): Failure {
  return { kind: 'memory', limit: { name: 'memoryMb', value: memoryMb } };
}

/** The limit on one call that was passed, if one was. */
export function callLimitOf({ limit }: Failure): TimeLimit | undefined {
  return limit?.name === 'turnMs' || limit?.name === 'loadMs' ? limit.name : undefined;
}

/** Whether to find the line of a timeout. A short limit is there to save time, and earlier faults have the line. */
export function hasPlaceWorthFinding(failure: Failure): boolean {
  return callLimitOf(failure) !== undefined && !failure.limit?.cutShort;
}

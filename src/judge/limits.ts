import { checkWholeNumber } from '../game/options.ts';
import type { Fault } from '../game/result.ts';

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
}

export function tooSlow(call: string, limits: TeamLimits): string {
  const note = limits.cutShort === limitOn(call) ? ' (cut short after its earlier timeouts)' : '';
  return `${call === 'create' ? 'loading' : call} took more than ${limits[limitOn(call)]} ms${note}`;
}

export function tooSlowOnAverage({ averageMs }: Limits): string {
  return `turns took more than ${averageMs} ms on average`;
}

/** The limit on one call that a forfeit was for, if it was for one. Journals keep only the kind and the message. */
export function limitPassedIn({ kind, message }: Pick<Fault, 'kind' | 'message'>): TimeLimit | undefined {
  const [, call] =
    (kind === 'timeout' && /(\w+) took more than \d+ ms( \(cut short.*)?$/.exec(message)) || [];
  return call ? limitOn(call === 'loading' ? 'create' : call) : undefined;
}

export const wasCutShort = (fault: Pick<Fault, 'kind' | 'message'>): boolean =>
  limitPassedIn(fault) !== undefined && fault.message.includes(' ms (cut short');

/** Whether to find the line of a timeout. A short limit is there to save time, and earlier faults have the line. */
export function hasPlaceWorthFinding(
  fault: Pick<Fault, 'kind' | 'message'>,
  { cutShort }: TeamLimits,
): boolean {
  const passed = limitPassedIn(fault);
  return passed !== undefined && passed !== cutShort;
}

export function tooBig({ memoryMb }: Pick<Limits, 'memoryMb'>): string {
  return `used more than ${memoryMb} MB of memory`;
}

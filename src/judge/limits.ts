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

/** The limits for a team that keeps timing out are tighter than the `usual` ones, and its faults say so. */
export interface TeamLimits extends Limits {
  readonly onProbation?: boolean;
}

const probationNote = (limits: TeamLimits) =>
  limits.onProbation ? ' (cut short after its earlier timeouts)' : '';

export function tooSlow(call: string, limits: TeamLimits): string {
  const [what, limit] = call === 'create' ? ['loading', limits.loadMs] : [call, limits.turnMs];
  return `${what} took more than ${limit} ms${probationNote(limits)}`;
}

export function tooSlowOnAverage(limits: TeamLimits): string {
  return `turns took more than ${limits.averageMs} ms on average${probationNote(limits)}`;
}

export function tooBig({ memoryMb }: Pick<Limits, 'memoryMb'>): string {
  return `used more than ${memoryMb} MB of memory`;
}

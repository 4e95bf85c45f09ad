// What lateness costs.
import { MS_IN } from '../files/times.ts';
import type { YamlField } from '../files/yaml.ts';

const MOST_DAYS = 366;
const LATE_KEYS = ['penalty', 'perDay', 'perHour', 'most', 'graceMinutes', 'zeroAfterDays'];

/** Penalties are shares of the marks that were earned, from 0 to 1. */
export interface LatePolicy {
  /** For being late at all. */
  readonly penalty: number;
  /** For each day, and each hour, that has begun since the deadline. */
  readonly perDay: number;
  readonly perHour: number;
  /** The most that those add up to. */
  readonly most: number;
  /** Work that is no later than this is on time. */
  readonly graceMinutes: number;
  /** Work that is later than this earns nothing. */
  readonly zeroAfterDays?: number;
}

/** From 0 to 1, for a percentage with its sign. */
export function shareIn(text: string): number | undefined {
  const percent = /^\d+(\.\d+)? ?%$/.test(text) ? Number.parseFloat(text) : Number.NaN;
  // Dividing by 100 could land just above the win rate that a team has exactly.
  return percent <= 100 ? Number(`${percent}e-2`) : undefined;
}

const shareOf = (field?: YamlField) => field?.parsed('from 0% to 100%, with its % sign', shareIn);

export function latePolicyIn(late: YamlField): LatePolicy {
  const fields = late.fields('indented lines such as perDay: 10%', LATE_KEYS);
  const { penalty, perDay, perHour, most, graceMinutes, zeroAfterDays } = fields;
  if (!penalty && !perDay && !perHour && !zeroAfterDays)
    throw late.mistake('late must say what lateness costs, with penalty, perDay, perHour or zeroAfterDays');
  if (perDay && perHour) throw perHour.mistake('give perDay or perHour, and not both');
  return {
    penalty: shareOf(penalty) ?? 0,
    perDay: shareOf(perDay) ?? 0,
    perHour: shareOf(perHour) ?? 0,
    most: shareOf(most) ?? 1,
    graceMinutes: graceMinutes?.wholeNumber(0, (MOST_DAYS * MS_IN.day) / MS_IN.minute) ?? 0,
    zeroAfterDays: zeroAfterDays?.wholeNumber(0, MOST_DAYS),
  };
}

/**
 * The share of its marks that an entry loses for being `lateMs` late. Without `lateMs` it is only known to be
 * late, and the answer is undefined if the policy needs to know by how much.
 */
export function latePenalty(policy: LatePolicy, lateMs?: number): number | undefined {
  const { penalty, perDay, perHour, most, graceMinutes, zeroAfterDays = Number.POSITIVE_INFINITY } = policy;
  if (lateMs === undefined) {
    const [least, greatest] = [1, Number.MAX_SAFE_INTEGER].map((ms) => latePenalty(policy, ms));
    return least === greatest ? least : undefined;
  }
  if (lateMs <= graceMinutes * MS_IN.minute) return 0;
  if (lateMs > zeroAfterDays * MS_IN.day) return 1;
  const share = penalty + perDay * Math.ceil(lateMs / MS_IN.day) + perHour * Math.ceil(lateMs / MS_IN.hour);
  // Three times 0.1 is not quite 0.3.
  return Math.min(most, Number(share.toFixed(9)));
}

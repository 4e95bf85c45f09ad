// A rubric's deadline, and what lateness costs.
import type { YamlField } from './rubric-yaml.ts';

const MINUTE_MS = 60_000;
const HOUR_MS = 60 * MINUTE_MS;
const DAY_MS = 24 * HOUR_MS;
const MOST_DAYS = 366;
const LATE_KEYS = ['penalty', 'perDay', 'perHour', 'most', 'graceMinutes', 'zeroAfterDays'];
const DEADLINE = /^(\d{4}-\d\d-\d\d)[T ]+(\d\d?:\d\d)(:\d\d)? *(.*)$/i;
const OFFSET = /^(?:UTC|GMT)?([+-])(\d\d?)(?::?([0-5]\d))?$/i;
const EXAMPLE = '2027-03-05 23:59 America/New_York';

export interface Deadline {
  /** The last instant that is on time, in milliseconds since 1970. */
  readonly at: number;
  /** As it was written, with its time zone. */
  readonly text: string;
}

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

function offsetIn(zone: string): number | undefined {
  if (/^(Z|UTC|GMT)$/i.test(zone)) return 0;
  const [, sign, hours, minutes = 0] = OFFSET.exec(zone) ?? [];
  if (!sign || Number(hours) > 14) return undefined;
  return (sign === '-' ? -1 : 1) * (Number(hours) * HOUR_MS + Number(minutes) * MINUTE_MS);
}

/** The instants at which clocks in a zone show a time: none or two where they change. Undefined if it is no zone. */
function instantsOf(clockMs: number, zone: string): number[] | undefined {
  const fixed = offsetIn(zone);
  if (fixed !== undefined) return [clockMs - fixed];
  // Intl also takes abbreviations such as IST and CST, which each stand for several zones.
  if (!zone.includes('/')) return undefined;
  let format: Intl.DateTimeFormat;
  try {
    format = new Intl.DateTimeFormat('en', { timeZone: zone, timeZoneName: 'longOffset' });
  } catch {
    return undefined;
  }
  const offsetAt = (instant: number) => offsetIn(format.format(instant).replace(/.* /, '')) ?? Number.NaN;
  const nearby = new Set([offsetAt(clockMs - DAY_MS), offsetAt(clockMs + DAY_MS)]);
  return [...nearby].map((offset) => clockMs - offset).filter((at) => at + offsetAt(at) === clockMs);
}

/** A date, a time and a time zone. A time without seconds lasts to the end of its minute. */
export function deadlineIn(field: YamlField): Deadline {
  const text = field.text();
  const [, date, time, seconds, zone] = DEADLINE.exec(text) ?? [];
  if (!date)
    throw field.mistake(
      `${field.name} must be a date, a time and a time zone, as in ${EXAMPLE}, not ${text}`,
    );
  const clock = `${date}T${time.padStart(5, '0')}${seconds ?? ':59'}.999Z`;
  // Date takes 30 February for a day in March.
  if (new Date(clock).toJSON() !== clock)
    throw field.mistake(`there is no such date and time as ${date} ${time}`);
  const instants = instantsOf(Date.parse(clock), zone);
  if (!instants) {
    const problem = zone ? `${zone} names no one time zone` : `${field.name} has no time zone`;
    throw field.mistake(
      `${problem}. After a 24-hour time, write a place, as in ${EXAMPLE}, or UTC, or an offset such as -05:00.`,
    );
  }
  if (instants.length !== 1) {
    throw field.mistake(
      `the clocks change in ${zone}, so ${time} comes ${instants.length === 0 ? 'never' : 'twice'} on ${date}. Write an offset such as -05:00 in its place.`,
    );
  }
  return { at: instants[0], text };
}

export function latePolicyIn(late: YamlField): LatePolicy {
  const fields = late.fields('indented lines such as perDay: 10%', LATE_KEYS);
  const { penalty, perDay, perHour, most, graceMinutes, zeroAfterDays } = fields;
  if (!penalty && !perDay && !perHour && !zeroAfterDays)
    throw late.mistake('late must say what lateness costs, with penalty, perDay, perHour or zeroAfterDays');
  if (perDay && perHour) throw perHour.mistake('give perDay or perHour, and not both');
  return {
    penalty: penalty?.share() ?? 0,
    perDay: perDay?.share() ?? 0,
    perHour: perHour?.share() ?? 0,
    most: most?.share() ?? 1,
    graceMinutes: graceMinutes?.wholeNumber(0, (MOST_DAYS * DAY_MS) / MINUTE_MS) ?? 0,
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
  if (lateMs <= graceMinutes * MINUTE_MS) return 0;
  if (lateMs > zeroAfterDays * DAY_MS) return 1;
  const share = penalty + perDay * Math.ceil(lateMs / DAY_MS) + perHour * Math.ceil(lateMs / HOUR_MS);
  // Three times 0.1 is not quite 0.3.
  return Math.min(most, Number(share.toFixed(9)));
}

// A deadline as an instructor types it. It needs a time zone, so that a mark does not depend on the machine's.
import { MS_IN } from './times.ts';
import type { YamlField } from './yaml.ts';

const DEADLINE = /^(\d{4}-\d\d-\d\d)[T ]+(\d\d?:\d\d)(:\d\d)? *(.*)$/i;
const OFFSET = /^(?:UTC|GMT)?([+-])(\d\d?)(?::?([0-5]\d))?$/i;
const EXAMPLE = '2027-03-05 23:59 America/New_York';

export interface Deadline {
  /** The last instant that is on time, in milliseconds since 1970. */
  readonly at: number;
  /** As it was written, with its time zone. */
  readonly text: string;
}

function offsetIn(zone: string): number | undefined {
  if (/^(Z|UTC|GMT)$/i.test(zone)) return 0;
  const [, sign, hours, minutes = 0] = OFFSET.exec(zone) ?? [];
  if (!sign || Number(hours) > 14) return undefined;
  return (sign === '-' ? -1 : 1) * (Number(hours) * MS_IN.hour + Number(minutes) * MS_IN.minute);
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
  const nearby = new Set([offsetAt(clockMs - MS_IN.day), offsetAt(clockMs + MS_IN.day)]);
  return [...nearby].map((offset) => clockMs - offset).filter((at) => at + offsetAt(at) === clockMs);
}

/** A date, a time and a time zone. A time without seconds lasts to the end of its minute. */
export function deadlineIn(field: Pick<YamlField, 'name' | 'text' | 'mistake'>): Deadline {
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

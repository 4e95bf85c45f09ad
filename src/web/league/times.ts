// Times in the visitor's own zone and manner. "Now" is the server's, since that decides what is late.
import { count } from '../../terminal/wording.ts';

const MINUTE_MS = 60_000;
const UNITS = [
  ['day', 24 * 60 * MINUTE_MS],
  ['hour', 60 * MINUTE_MS],
  ['minute', MINUTE_MS],
] as const;

const DAY_AND_TIME = { day: 'numeric', month: 'short', hour: '2-digit', minute: '2-digit' } as const;
const short = new Intl.DateTimeFormat(undefined, DAY_AND_TIME);
const full = new Intl.DateTimeFormat(undefined, { ...DAY_AND_TIME, weekday: 'short', timeZoneName: 'short' });

export const TIME_ZONE = short.resolvedOptions().timeZone;
export const shortTime = (at: number): string => short.format(at);
export const fullTime = (at: number): string => full.format(at);

/** Rounded down, so that nobody is promised time that they do not have. */
function span(ms: number): string | undefined {
  const [name, length] = UNITS.find(([unit, length]) => ms >= (unit === 'minute' ? 1 : 2) * length) ?? [];
  return name && length ? count(Math.floor(ms / length), name) : undefined;
}

export function ago(at: number, now: number): string {
  const passed = span(now - at);
  return passed ? `${passed} ago` : 'just now';
}

export const timeLeft = (at: number, now: number): string =>
  now > at ? 'Passed' : `${span(at - now) ?? 'Under a minute'} left`;

/** The value of a `datetime-local` field. */
export const fieldValueOf = (at: number): string =>
  new Date(at - new Date(at).getTimezoneOffset() * MINUTE_MS).toISOString().slice(0, 16);

export const timeTextOf = (fieldValue: string): string => `${fieldValue.replace('T', ' ')} ${TIME_ZONE}`;

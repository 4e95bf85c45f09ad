// Moments and durations as an instructor types them.

export const MS_IN = { minute: 60_000, hour: 3_600_000, day: 86_400_000 } as const;

export const MOMENT_WANTED = 'a date and time with its offset from UTC, such as 2026-10-05 23:59 -04:00';
export const DURATION_WANTED = 'a time such as 15 minutes, 12 hours or 2 days';

/** In milliseconds since 1970. The offset is needed, so that a mark does not depend on the machine's zone. */
export function parseMoment(typed: string): number | undefined {
  const parts = /^(\d{4}-\d\d-\d\d)[T ]+(\d\d:\d\d)(:\d\d)? *(?:Z|UTC|([+-]\d\d):?(\d\d))$/i.exec(typed);
  if (!parts) return undefined;
  const [, day, time, seconds = ':00', hours = '+00', minutes = '00'] = parts;
  const moment = Date.parse(`${day}T${time}${seconds}${hours}:${minutes}`);
  // Date.parse takes 31 April for 1 May.
  return Number.isNaN(moment) || !new Date(day).toISOString().startsWith(day) ? undefined : moment;
}

/** In milliseconds. */
export function parseDuration(typed: string): number | undefined {
  const parts = /^(\d{1,5}(?:\.\d+)?) *(minute|hour|day)s?$/.exec(typed.toLowerCase());
  return parts ? Math.round(Number(parts[1]) * MS_IN[parts[2] as keyof typeof MS_IN]) : undefined;
}

/** Rounded up to a minute, as in "1 day 3 hours 5 minutes". */
export function describeDuration(ms: number): string {
  const minutes = Math.ceil(ms / MS_IN.minute);
  const amounts = {
    day: Math.floor(minutes / 1440),
    hour: Math.floor(minutes / 60) % 24,
    minute: minutes % 60,
  };
  const parts = Object.entries(amounts).filter(([, amount]) => amount > 0);
  return (
    parts.map(([unit, amount]) => `${amount} ${unit}${amount === 1 ? '' : 's'}`).join(' ') || '0 minutes'
  );
}

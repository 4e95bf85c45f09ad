// Durations as an instructor types them.

export const MS_IN = { minute: 60_000, hour: 3_600_000, day: 86_400_000 } as const;

export const DURATION_WANTED = 'a time such as 15 minutes, 12 hours or 2 days';

/** In milliseconds. */
export function parseDuration(typed: string): number | undefined {
  const parts = /^(\d{1,5}(?:\.\d+)?) *(minute|hour|day)s?$/.exec(typed.toLowerCase());
  return parts ? Math.round(Number(parts[1]) * MS_IN[parts[2] as keyof typeof MS_IN]) : undefined;
}

/** Rounded up to a minute, as in "1 day 3 hours 5 minutes". */
export function spellDuration(ms: number): string {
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

// Turns what teams supply into text that is safe to keep and to show.

const MAX_NAME_LENGTH = 40;

/** Control characters, and those that reorder or break the text round them. */
const UNPRINTABLE = /[\p{Cc}\p{Cs}\u2028\u2029\u202a-\u202e\u2066-\u2069]/gu;

/** One line that cannot command a terminal. */
export function printable(text: string): string {
  return text.replace(UNPRINTABLE, (character) => (/\s/.test(character) ? ' ' : '\ufffd'));
}

/** As `printable`, but line breaks stay. */
export function printableLines(text: string): string {
  return text.split(/\r?\n/).map(printable).join('\n');
}

export function shorten(text: string, length: number): string {
  if (text.length <= length) return text;
  const characters = [...text.slice(0, length * 2 + 1)];
  return characters.length <= length ? text : `${characters.slice(0, length - 1).join('')}…`;
}

/** A team's name as results hold it. */
export function tidyName(name: unknown, fallback: string): string {
  const tidy = typeof name === 'string' ? printable(shorten(name.trim(), MAX_NAME_LENGTH)) : '';
  return tidy || printable(shorten(fallback, MAX_NAME_LENGTH));
}

function spellOutCollections(_key: string, value: unknown): unknown {
  if (value instanceof Map || value instanceof Set) return [...value];
  return typeof value === 'bigint' ? String(value) : value;
}

/** Any value as `log` shows it. It never throws, because looking at a game must not change it. */
export function showValue(value: unknown): string {
  try {
    if (typeof value !== 'object' || value === null || value instanceof Error) return String(value);
    return JSON.stringify(value, spellOutCollections) ?? 'undefined';
  } catch {
    return '[an object that cannot be shown]';
  }
}

/** Any value as an error message names it. */
export function describeValue(value: unknown): string {
  if (value instanceof Promise) return 'a promise';
  if (typeof value === 'function') return 'a function';
  return shorten(typeof value === 'string' ? JSON.stringify(value) : showValue(value), 60);
}

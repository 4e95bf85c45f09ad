import { createHash } from 'node:crypto';

export const digestOf = (text: string): Buffer => createHash('sha256').update(text).digest();

/** A name that is safe in any path or address. It looks like `text`, and is unique to `identity`. */
export function slugOf(text: string, identity: string): string {
  const words = text
    .normalize('NFKD')
    .replace(/\p{M}/gu, '')
    .toLowerCase()
    .match(/[a-z0-9]+/g) ?? ['team'];
  return `${words.join('-').slice(0, 40)}-${digestOf(identity).toString('hex', 0, 5)}`;
}

/** By code unit, so that the order is the same in every locale. */
export const byText = (a: string, b: string): number => Number(a > b) - Number(a < b);

const MOST_NAMED = 8;

export const listOf = (names: readonly string[]): string =>
  names.slice(0, MOST_NAMED).join(', ') + (names.length > MOST_NAMED ? ' and more' : '');

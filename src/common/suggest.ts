import { closest, distance } from 'fastest-levenshtein';

/** A sentence that offers the nearest of the known words, if one is near enough to be what was meant. */
export function suggestion(typed: string, known: readonly string[]): string {
  if (known.length === 0) return '';
  const word = typed.toLowerCase();
  const nearest = closest(word, known);
  return distance(word, nearest.toLowerCase()) <= Math.max(2, word.length / 3)
    ? ` Did you mean ${nearest}?`
    : '';
}

import { closest, distance } from 'fastest-levenshtein';

/** The nearest of the known words, if one is near enough to be what was meant. */
export function nearestWord(typed: string, known: readonly string[]): string | undefined {
  if (known.length === 0) return undefined;
  const word = typed.toLowerCase();
  const lowered = known.map((each) => each.toLowerCase());
  const nearest = closest(word, lowered);
  return distance(word, nearest) <= Math.max(2, word.length / 3)
    ? known[lowered.indexOf(nearest)]
    : undefined;
}

/** A sentence that offers that word, to follow another sentence. Empty if there is none. */
export function suggestion(typed: string, known: readonly string[]): string {
  const meant = nearestWord(typed, known);
  return meant ? ` Did you mean ${meant}?` : '';
}

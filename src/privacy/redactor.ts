// Takes students' names, numbers and addresses out of text that a team supplied.
import { rotationsOf, type Student, spellingsOf, squashed, wordsOf } from '../entries/downloads/students.ts';

const HIDDEN = '[hidden]';
const ADDRESS = /[\p{L}\p{N}._%+-]{1,64}@[\p{L}\p{N}-]+(?:\.[\p{L}\p{N}-]+)+/gu;
/** Numbers and words, with a word in camel case taken apart. */
const WORD = /\p{N}+|\p{Lu}?[\p{Ll}\p{M}]+|(?:(?!\p{Lu}\p{Ll})[\p{L}\p{M}])+/gu;
const MOST_WORDS_IN_NAME = 8;
/** A shorter word is too often part of another, and a shorter number a line's or a tick's. */
const LEAST_TELLING = 4;
/** In these scripts a name has two or three characters, and no space sets it off. */
const UNSPACED = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}\p{sc=Thai}]/u;
/** What downloads and assignments put in the names of everybody's files. */
const COMMON = new Set(
  'team group main index run participant default anon submission assignsubmission file zip py ts js tcl cpp wasm'.split(
    ' ',
  ),
);

/** An entry, whether it loaded or not. */
export interface Author {
  readonly id: string;
  readonly students?: readonly Student[];
}

/** What to look for, all of it squashed. */
interface Terms {
  /** One word, or several in a row. */
  readonly whole: Set<string>;
  /** Anywhere within a word. */
  readonly within: string[];
  /** Names that Canvas or a login runs together. A word that starts or ends one is a part of it. */
  readonly runTogether: string[];
}

const isTelling = (term: string) => term.length >= (UNSPACED.test(term) ? 2 : LEAST_TELLING);

function numbersOf({ id, email = '', system }: Student, showNames: boolean): string[] {
  const logins = system === 'github' && showNames ? [] : [id];
  const all = [...logins, ...(showNames ? [] : [email.split('@')[0]])].map(squashed);
  return [...all, ...all.map((each) => each.replace(/^0+/, ''))];
}

function termsOf({ id, students = [] }: Author, showNames: boolean): Terms {
  // An entry with no known student is named after its author.
  const names = showNames ? [] : students.length > 0 ? students.map(({ name }) => name) : [id];
  const words = names.flatMap(wordsOf).filter((word) => /^\p{L}{2}/u.test(word) && !COMMON.has(word));
  const numbers = [
    ...students.flatMap((student) => numbersOf(student, showNames)).filter(({ length }) => length > 2),
    ...wordsOf(id).filter((word) => /^\p{N}+$/u.test(word) && isTelling(word)),
  ];
  const runTogether = students.some(
    ({ name }) => wordsOf(name).filter((word) => /\p{L}/u.test(word)).length === 1,
  )
    ? words
    : [];
  const ends = runTogether.flatMap((name) => [
    name.slice(0, LEAST_TELLING + 1),
    name.slice(-LEAST_TELLING - 1),
  ]);
  const whole = [...words, ...names.flatMap(spellingsOf), ...numbers].filter(
    (term) => term.length > 1 && !COMMON.has(term),
  );
  return { whole: new Set(whole), within: [...words, ...ends, ...numbers].filter(isTelling), runTogether };
}

function isPartOfName(word: string, { within, runTogether }: Terms): boolean {
  if (COMMON.has(word)) return false;
  if (within.some((term) => word.includes(term))) return true;
  const isLongEnough = word.length > 2 || UNSPACED.test(word);
  return isLongEnough && runTogether.some((name) => name.startsWith(word) || name.endsWith(word));
}

/**
 * Anybody's full name, number or address is taken out of any text. So is each part of the author's own name,
 * which for the whole class would take out too many ordinary words.
 */
export class Redactor {
  readonly #showNames: boolean;
  readonly #anybodys: ReadonlySet<string>;
  readonly #terms = new Map<Author, Terms>();

  constructor(students: readonly Student[], showNames = false) {
    this.#showNames = showNames;
    const terms = students.flatMap((student) => [
      ...(showNames ? [] : spellingsOf(student.name)),
      ...numbersOf(student, showNames),
    ]);
    this.#anybodys = new Set(terms.filter((term) => isTelling(term) && !COMMON.has(term)));
  }

  redact(given: string, authors: readonly Author[] = []): string {
    const text = given.replace(ADDRESS, HIDDEN);
    const own = authors.map((author) => this.#termsOf(author));
    const found = [...text.matchAll(WORD)];
    const words = found.map(([word]) => squashed(word));
    const isHidden = found.map(
      ([word], at) => word === 'LATE' || own.some((terms) => isPartOfName(words[at], terms)),
    );
    const isKnown = (run: string) => this.#anybodys.has(run) || own.some(({ whole }) => whole.has(run));
    for (let first = 0; first < words.length; first++) {
      for (let end = first + 1; end <= Math.min(words.length, first + MOST_WORDS_IN_NAME); end++) {
        // Canvas runs a name together with the surname first, and people write it last.
        if (rotationsOf(words.slice(first, end)).some(isKnown)) isHidden.fill(true, first, end);
      }
    }
    let [redacted, from] = ['', 0];
    for (const [at, { index, 0: word }] of found.entries()) {
      if (!isHidden[at]) continue;
      // Words in a row become one mark, so that their number does not show who was late.
      if (!isHidden[at - 1]) redacted += text.slice(from, index) + HIDDEN;
      from = index + word.length;
    }
    return redacted + text.slice(from);
  }

  #termsOf(author: Author): Terms {
    const terms = this.#terms.get(author) ?? termsOf(author, this.#showNames);
    this.#terms.set(author, terms);
    return terms;
  }
}

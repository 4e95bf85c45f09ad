// Which teams' names may be published. A name is shown whole or not at all.
import { parse } from 'node:path';
import type { Entry } from '../entries/admission.ts';
import type { RosterStudent } from '../entries/downloads/roster.ts';
import { loginOf, type Student, squashed, wordsOf } from '../entries/downloads/students.ts';
import { tidyName } from '../game/text.ts';

/** An address, or a number that is long enough to be somebody's. */
const CONTACT = /@|\p{N}{4}/u;
/** Within a longer word, a shorter term is mostly chance. */
const LEAST_WITHIN_WORD = 4;
/** In these scripts a name has a few characters, and no space sets it off. */
const UNSPACED = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}\p{sc=Thai}]/u;

type NamedEntry = Pick<Entry, 'label' | 'students' | 'inLeague'> & {
  readonly team: { readonly name: string };
};

export interface NamePolicy {
  /** Whether students' names are published. Their numbers and addresses never are. */
  readonly showNames: boolean;
  readonly roster?: { readonly students: readonly Pick<RosterStudent, 'identifiers'>[] };
  /** Entries whose teams' names the instructor has read, and which need no other check. */
  readonly approved?: ReadonlySet<NamedEntry>;
}

function termsOf({ name, id, email = '', system }: Student, showNames: boolean): string[] {
  // A GitHub login is the only name that such a student has.
  if (showNames) return system === 'github' ? [] : [loginOf(id)];
  return [...wordsOf(name), loginOf(id), loginOf(email)];
}

/** A list of numbers or addresses, or a worksheet under blind marking, has no name to look for. */
const isNamedOnRoster = ({ row, name, id }: Student) =>
  row !== undefined && name !== id && !/@|\p{N}/u.test(name);

/** `students` is the whole class, since a team may be named after a classmate. */
export function nameCheck(students: readonly Student[], { showNames, roster, approved }: NamePolicy) {
  const logins = showNames
    ? []
    : (roster?.students.flatMap(({ identifiers }) => identifiers.map(loginOf)) ?? []);
  const terms = [...new Set([...students.flatMap((student) => termsOf(student, showNames)), ...logins])];
  return (entry: NamedEntry): boolean => {
    if (approved?.has(entry) || entry.inLeague?.givenName) return true;
    const { label, team, students: authors = [] } = entry;
    const isOnRoster = authors.length > 0 && authors.every(isNamedOnRoster);
    const isFileName = [label, parse(label).name].some((name) => tidyName(name, '') === team.name);
    if (!(isOnRoster || showNames) || isFileName || CONTACT.test(team.name)) return false;
    const words = wordsOf(team.name.replace(/(?<=\p{Ll})(?=\p{Lu})/gu, ' '));
    const whole = squashed(team.name);
    const own = authors.flatMap((author) => termsOf(author, showNames));
    const occurs = (term: string) =>
      term.length >= LEAST_WITHIN_WORD || UNSPACED.test(term) || (term.length > 2 && own.includes(term))
        ? whole.includes(term)
        : term.length > 1 && (words.includes(term) || whole === term);
    return !terms.some(occurs);
  };
}

// Who an entry belongs to. All of this is private to the instructor.

export const SYSTEM_NAMES = {
  canvas: 'Canvas',
  moodle: 'Moodle',
  gradescope: 'Gradescope',
  github: 'GitHub Classroom',
} as const;

export type System = keyof typeof SYSTEM_NAMES;

/** A student as `--json` gives one. */
export interface StudentJson {
  /** The roster's spelling, or else the download's. */
  readonly name: string;
  /** Canvas's user id, Moodle's participant number, Gradescope's SID, or the GitHub login. */
  readonly id: string;
  /** False if neither the download nor the roster says. */
  readonly late: boolean;
}

export interface Student extends StudentJson {
  /** Whose id `id` is. Undefined for a student who is known only from a plain list. */
  readonly system?: System;
  readonly email?: string;
  /** This student's place in `Roster.rows`. Undefined with no roster, or if it lacks them. */
  readonly row?: number;
}

/** The `students` field of a standing, a grade or a rejection, to be spread into it. */
export function studentsField(owner: { readonly students?: readonly StudentJson[] }): {
  students?: StudentJson[];
} {
  return owner.students ? { students: owner.students.map(({ name, id, late }) => ({ name, id, late })) } : {};
}

/** What `--json` adds to a standing or a rejection whose author is known or hidden. */
export interface AuthorFields {
  readonly students?: readonly StudentJson[];
  readonly alias?: string;
}

export const authorFields = (owner: AuthorFields): AuthorFields => ({
  ...studentsField(owner),
  ...(owner.alias && { alias: owner.alias }),
});

/** The runs of letters and of digits in a text, in lower case and without accents. */
export function wordsOf(text: string): string[] {
  const plain = text.normalize('NFKD').replace(/\p{M}/gu, '').toLowerCase();
  return plain.match(/\p{L}+|\p{N}+/gu) ?? [];
}

/** A name as Canvas writes it in a file's name: "Åberg, Jo" is "abergjo". */
export const squashed = (text: string): string => wordsOf(text).join('');

/** The words run together, from each of them onwards and round to the start. */
export const rotationsOf = (words: readonly string[]): string[] =>
  words.map((_, first) => [...words.slice(first), ...words.slice(0, first)].join(''));

/** The name from each of its words onwards, since systems differ in whether the surname comes first. */
export const spellingsOf = (name: string): string[] => rotationsOf(wordsOf(name));

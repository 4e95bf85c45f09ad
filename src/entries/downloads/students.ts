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
  /** How late the course system says it was, by its own deadline. 0 is on time. Undefined if it does not say. */
  readonly lateMs?: number;
  /** A Moodle status, not in English, that shows a time: it tells of lateness or of an extension. */
  readonly unreadStatus?: string;
  /** In milliseconds since 1970. Only where the time comes with its zone. */
  readonly submittedAt?: number;
  /** Set if the name is hidden. Canvas's `id` is then a code that no import can match. */
  readonly anonymous?: true;
  /** Set if `name` and `id` may be a group's, so that `id` may be anybody's in an import. */
  readonly mayBeGroup?: true;
}

/** The `students` field of a standing, a grade or a rejection, to be spread into it. */
function studentsField(owner: { readonly students?: readonly StudentJson[] }): {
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

/** The name from each of its words round to the start, since systems differ in whether the surname comes first. */
export function spellingsOf(name: string): string[] {
  const words = wordsOf(name);
  return words.map((_, first) => [...words.slice(first), ...words.slice(0, first)].join(''));
}

/** Each name that whole words of a file's name spell, squashed. One of two letters must be all of it. */
export function namesWithin(id: string): string[] {
  const words = wordsOf(id.replace(/\.[^.]*$/, ''));
  const runs = words.flatMap((_, from) =>
    words.slice(from).map((_, more) => words.slice(from, from + more + 1).join('')),
  );
  return runs.filter((name) => name.length > 2 || name === words.join(''));
}

/** An id, a login or the start of an address, squashed. */
export const loginOf = (identifier: string): string => squashed(identifier.split('@')[0]);

/** A time as Gradescope writes one, such as 2026-10-05 23:59:01 -0400, in milliseconds since 1970. */
export function timeWithZone(text: string | null | undefined): number | undefined {
  const [, day, time, zone] =
    /^(\d{4}-\d\d-\d\d)[T ](\d\d:\d\d:\d\d)(?:\.\d+)? ?(Z|[+-]\d\d:?\d\d)$/.exec(text ?? '') ?? [];
  return (zone && Date.parse(`${day}T${time}${zone.replace(/(\d\d):?(\d\d)/, '$1:$2')}`)) || undefined;
}

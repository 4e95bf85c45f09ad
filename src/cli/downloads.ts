// What `tournament` and `grade` say about a course system's download.
import { isAbsolute, join, relative } from 'node:path';
import { PRIVATE } from '../entries/aliases.ts';
import type { Found } from '../entries/candidates.ts';
import type { Unplayed } from '../entries/class-folder.ts';
import { ROSTER_KINDS } from '../entries/downloads/roster.ts';
import { type AuthorFields, type StudentJson, SYSTEM_NAMES } from '../entries/downloads/students.ts';
import { printable } from '../game/text.ts';
import type { TableColumn } from '../terminal/table.ts';
import { fit } from '../terminal/text.ts';
import { count } from '../terminal/wording.ts';
import { warn } from './output.ts';

export const namesOf = (students: readonly StudentJson[] = []): string =>
  students.map(({ name, late }) => (late ? `${name} (late)` : name)).join(' & ');

/** An id, with its students unless it is just their name. */
export function withStudents({ id, students }: Pick<Unplayed, 'id' | 'students'>): string {
  const names = namesOf(students);
  return names && names !== id ? `${id}, from ${names}` : id;
}

/** A download's ids are long, so a table that has students shows them and their aliases instead. */
export function authorColumns<Row extends AuthorFields & { id: string }>(
  rows: readonly Row[],
): TableColumn<Row>[] {
  const title = rows.some(({ students }) => students) ? 'Students' : 'Id';
  const who: TableColumn<Row> = {
    title,
    text: true,
    cell: ({ id, students }) => fit(namesOf(students), 32) || id,
  };
  const alias: TableColumn<Row> = { title: 'Alias', text: true, cell: ({ alias }) => alias ?? '' };
  return rows.some((row) => row.alias) ? [who, alias] : [who];
}

function fromHere(path: string): string {
  const route = relative('.', path);
  return route.startsWith('..') || isAbsolute(route) ? path : route || '.';
}

export function announceDownloads(found: Found, report: (line: string) => void): void {
  const { downloads, roster } = found;
  const listed = [...found.candidates, ...found.held, ...found.rejected];
  const absent = listed.filter((each) => 'absent' in each).length;
  const students = listed.flatMap((each) => ('absent' in each ? [] : (each.students ?? [])));
  const late = students.filter(({ late }) => late).length;
  const lines = downloads.map(({ path, system, submissions }) =>
    system
      ? `${fromHere(path)} is ${system === 'league' ? "a league's folder" : `a download from ${SYSTEM_NAMES[system]}`}, with ${count(submissions, 'submission')}.`
      : `${fromHere(path)} is a plain zip, with ${count(submissions, 'file or folder', 'files and folders')} at its top.`,
  );
  if (roster)
    lines.push(
      `${roster.path} is ${ROSTER_KINDS[roster.kind].title} of ${count(roster.students.length, 'student')}.`,
    );
  if (students.length + absent > 0)
    lines.push(
      `${count(students.length, 'student')} handed in${late > 0 ? ` (${late} late)` : ''}${roster ? `, and ${absent} did not` : ''}.`,
    );
  if (lines.length > 0) report(`${lines.map(printable).join('\n')}\n`);
  if (!roster) return;
  const strangers = students.filter(({ row }) => row === undefined).map(({ name, id }) => `${name} (${id})`);
  const unowned = listed.filter((each) => each.alias && !each.students).map(({ id }) => id);
  if (strangers.length > 0) warn(`not on the roster, or not told apart on it: ${strangers.join(', ')}`);
  if (unowned.length > 0) warn(`named after nobody on the roster: ${unowned.join(', ')}`);
}

/** Which of a tournament's or a grading's files may be published. `published` are paths in `out`. */
export function privacyLines(out: string, published: readonly string[], showNames: boolean): string[] {
  const paths = published.map((name) => join(out, name)).join(', ');
  return [
    `Public       ${paths}: ${showNames ? "these have students' names, as you asked" : 'these have aliases in place of names'}.`,
    `Private      All else in ${out}, and this output. ${join(out, PRIVATE.students)} says who is who.`,
  ];
}

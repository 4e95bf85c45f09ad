// The class list: a gradebook or roster that a course system exported, or a plain list.
import { isUtf8 } from 'node:buffer';
import { readFileSync, statSync } from 'node:fs';
import { UsageError } from '../../common/errors.ts';
import { printable } from '../../game/text.ts';
import { isFile } from '../../pack/folders.ts';
import { type System, squashed } from './students.ts';

const MAX_ROSTER_BYTES = 20_000_000;
const MOST_ROWS_ABOVE_HEADER = 20;

export const ROSTER_KINDS = {
  canvas: { title: 'a Canvas export', system: 'canvas' },
  'moodle-worksheet': { title: 'a Moodle grading worksheet', system: 'moodle' },
  /** It has no participant numbers, so its ids are not those of a download. */
  'moodle-grades': { title: 'a Moodle grade export', system: undefined },
  gradescope: { title: 'a Gradescope export', system: 'gradescope' },
  github: { title: 'a GitHub Classroom export', system: 'github' },
  list: { title: 'a list', system: undefined },
} as const satisfies Record<string, { title: string; system: System | undefined }>;

export type RosterKind = keyof typeof ROSTER_KINDS;

export interface RosterStudent {
  /** Its place in `Roster.rows`. */
  readonly row: number;
  readonly name: string;
  /** The id that this system's downloads use, or else the first that the row has. */
  readonly id: string;
  /** Every number, login and address in the row. */
  readonly identifiers: readonly string[];
  readonly email?: string;
  readonly group?: string;
  readonly late: boolean;
}

/** A column of marks in a course system's export. A student's cell is `rows[student.row][at]`. */
export interface GradeColumn {
  readonly at: number;
  /** The assignment's, without the id that Canvas puts after it in the header. */
  readonly title: string;
  readonly pointsPossible?: number;
}

/** The places of a Moodle worksheet's columns, in any language. */
export interface WorksheetColumns {
  readonly identifier: number;
  readonly grade?: number;
  /** "Last modified (grade)". */
  readonly modified?: number;
  readonly comments?: number;
}

export interface Roster {
  readonly path: string;
  readonly kind: RosterKind;
  /** As the file spells it. Empty for a list that has none. */
  readonly header: readonly string[];
  /** The rows under the header that are not empty, with those that are no student, such as "Points Possible". */
  readonly rows: readonly (readonly string[])[];
  readonly students: readonly RosterStudent[];
  /** One for each of Canvas's assignments, or the one of a Moodle worksheet. */
  readonly gradeColumns: readonly GradeColumn[];
  readonly worksheet?: WorksheetColumns;
}

/** Column titles, squashed. Of several in one file, the first listed counts. */
const TITLES = {
  name: ['student', 'fullname', 'studentname', 'name'],
  firstName: ['firstname', 'givenname', 'first'],
  lastName: ['lastname', 'surname', 'familyname', 'last'],
  id: [
    ...[
      'canvasuserid',
      'githubusername',
      'id',
      'sid',
      'studentid',
      'studentnumber',
      'idnumber',
      'identifier',
    ],
    ...['rosteridentifier', 'number', 'sisuserid', 'userid', 'sisloginid', 'loginid', 'login', 'username'],
    ...['integrationid', 'github', 'githubid'],
  ],
  email: ['email', 'emailaddress', 'mail'],
  group: ['group', 'groupname'],
};
const NAMING_TITLES = [TITLES.name, TITLES.lastName, TITLES.id, TITLES.email].flat();
const ADDRESS = /^[^\s@]+@[^\s@]+$/;
/** "Participant 2001", in any language. */
const PARTICIPANT = /^\p{L}[^\d@]*(\d+)$/u;
const LEAST_WORKSHEET_COLUMNS = 7;

type Rows = readonly (readonly string[])[];

const namingTitlesIn = (row: readonly string[]) =>
  row.filter((cell) => NAMING_TITLES.includes(squashed(cell))).length;

/** Moodle translates the worksheet's titles, so one in another language is known by its first column. */
function startsWorksheet([header, ...rows]: Rows): boolean {
  const isEnglish = header.some((title) => squashed(title) === 'identifier');
  if (rows.length === 0 || PARTICIPANT.test(header[0].trim())) return false;
  if (isEnglish) return rows.some((row) => row.some((cell) => /^participant \d+$/i.test(cell.trim())));
  const words = new Set(rows.map(([first]) => first.replace(/\d/g, '')));
  return (
    header.filter(Boolean).length >= LEAST_WORKSHEET_COLUMNS &&
    namingTitlesIn(header.slice(1)) === 0 &&
    words.size === 1 &&
    rows.every(([first]) => PARTICIPANT.test(first.trim()))
  );
}

/** The header's place, and how surely it is one. A title may stand above it. */
function findHeader(rows: Rows): { at: number; score: number } {
  const scores = rows
    .slice(0, MOST_ROWS_ABOVE_HEADER)
    .map((row, at) => namingTitlesIn(row) + Number(startsWorksheet(rows.slice(at))));
  const score = Math.max(0, ...scores);
  return { at: score > 0 ? scores.indexOf(score) : -1, score };
}

/** Spreadsheets separate cells as their locale does. The right separator is the one that reveals a header. */
async function readTable(text: string): Promise<{ header: readonly string[]; rows: Rows }> {
  const { parse } = await import('csv-parse/sync');
  const options = {
    record_delimiter: ['\r\n', '\n', '\r'],
    relax_column_count: true,
    relax_quotes: true,
    skip_records_with_empty_values: true,
  };
  const failures: unknown[] = [];
  const readings = [',', ';', '\t'].flatMap((delimiter) => {
    try {
      const rows: Rows = parse(text, { ...options, delimiter });
      const isSeparator = rows.every((row) => row.length > 1) && delimiter !== ',';
      return [{ rows, isSeparator, ...findHeader(rows) }];
    } catch (error) {
      failures.push(error);
      return [];
    }
  });
  readings.sort((a, b) => b.score - a.score || Number(b.isSeparator) - Number(a.isSeparator));
  if (failures.length > 0 && !readings[0]?.score) throw new UsageError((failures[0] as Error).message);
  const [{ rows, at }] = readings;
  return { header: rows[at] ?? [], rows: rows.slice(at + 1) };
}

function kindOf(header: readonly string[], rows: Rows): RosterKind {
  const has = (...titles: string[]) => header.some((title) => titles.includes(squashed(title)));
  if (header.length === 0) return 'list';
  if (has('canvasuserid') || (has('id') && has('section', 'sisloginid', 'sisuserid'))) return 'canvas';
  if (has('githubusername')) return 'github';
  if (startsWorksheet([header, ...rows])) return 'moodle-worksheet';
  if (has('idnumber') && has('emailaddress')) return 'moodle-grades';
  return has('sid') ? 'gradescope' : 'list';
}

/** Without a header, a cell with an @ is an address, one with a digit is an id, and the rest are the name. */
function fromBareRow(cells: readonly string[], row: number): RosterStudent {
  const filled = cells.filter(Boolean);
  const identifiers = filled.filter((cell) => /^\S*[\d@]\S*$/.test(cell));
  const name = filled.filter((cell) => !identifiers.includes(cell)).join(' ');
  const email = identifiers.find((cell) => ADDRESS.test(cell));
  const id = identifiers.find((cell) => cell !== email) ?? email ?? '';
  return { row, name: name || id, id, identifiers, email, late: false };
}

function fromRow(cells: readonly string[], row: number, titles: readonly string[], kind: RosterKind) {
  const all = (wanted: readonly string[]) =>
    wanted.map((title) => cells[titles.indexOf(title)]).filter(Boolean);
  const one = (...wanted: string[]) => all(wanted).at(0);
  const email = one(...TITLES.email) ?? cells.find((cell) => ADDRESS.test(cell));
  const identifiers = [...all(TITLES.id), ...(email ? [email] : [])];
  const inParts = [one(...TITLES.firstName), one(...TITLES.lastName)].filter(Boolean).join(' ');
  let name = inParts || one(...TITLES.name);
  let id = identifiers.at(0);
  let late = /[1-9]/.test(one('latenesshms') ?? '');
  if (kind === 'canvas') {
    // "Points Possible" has no id, and the course's test student is nobody.
    id = one('canvasuserid', 'id');
    if (!id || ['studenttest', 'teststudent'].includes(squashed(name ?? ''))) return undefined;
  } else if (kind === 'moodle-worksheet') {
    const participant = one('identifier') ?? cells[0];
    id = PARTICIPANT.exec(participant)?.[1];
    if (!id) return undefined;
    // With blind marking there are no names or addresses.
    name ??= email && !titles.includes('identifier') ? cells[1] : participant;
    late = /\blate\b/i.test(one('status') ?? '');
  } else if (kind === 'github') {
    name = one('identifier', 'rosteridentifier') ?? name;
    id = one('githubusername');
    identifiers.push(...all(['name']));
  }
  if (!name && !id) return undefined;
  const group = one(...TITLES.group);
  return { row, name: name ?? id ?? '', id: id ?? '', identifiers, email, group, late };
}

/** A program that took the ids for numbers writes 1001 as 1001.0. */
const tidyCell = (cell: string) =>
  printable(cell)
    .trim()
    .normalize()
    .replace(/^(\d+)\.0+$/, '$1');

function readText(path: string): string {
  if (!isFile(path)) throw new UsageError('there is no such file');
  if (statSync(path).size > MAX_ROSTER_BYTES)
    throw new UsageError(`it is larger than ${MAX_ROSTER_BYTES / 1e6} MB`);
  const bytes = readFileSync(path);
  if (!isUtf8(bytes) || bytes.includes(0))
    throw new UsageError('it is not text in UTF-8. Save it as "CSV UTF-8".');
  return new TextDecoder().decode(bytes);
}

/** Throws a `UsageError` that names the cause. */
export async function readRoster(path: string): Promise<Roster> {
  try {
    const { header, rows } = await readTable(readText(path));
    const kind = kindOf(header, rows);
    const titles = header.map(squashed);
    const students = rows.flatMap((cells, row): RosterStudent | [] => {
      const tidy = cells.map(tidyCell);
      return (header.length > 0 ? fromRow(tidy, row, titles, kind) : fromBareRow(tidy, row)) ?? [];
    });
    if (students.length === 0) throw new UsageError('it lists no students');
    return { path, kind, header, rows, students, gradeColumns: [] };
  } catch (error) {
    if (!(error instanceof UsageError)) throw error;
    throw new UsageError(`cannot read the roster ${printable(path)}: ${printable(error.message)}`);
  }
}

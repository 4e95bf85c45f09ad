// The class list: a gradebook or roster that a course system exported, or a plain list.
import { UsageError } from '../../common/errors.ts';
import { groupBy } from '../../common/group.ts';
import { reasonOf } from '../../common/system.ts';
import { printable } from '../../game/text.ts';
import { canvasGradeColumns, type GradeColumn, moodleGradeColumns } from './grade-columns.ts';
import { type Rows, readingsOf } from './roster-table.ts';
import { type System, squashed, timeWithZone } from './students.ts';
import {
  PARTICIPANT,
  readStatus,
  readTranslatedStatus,
  startsWorksheet,
  type WorksheetColumns,
  worksheetColumns,
} from './worksheet.ts';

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
  /** As in `Student`. */
  readonly lateMs?: number;
  readonly unreadStatus?: string;
  readonly submittedAt?: number;
  /** Whether the course system has a submission of theirs, if the roster says. */
  readonly handedIn?: boolean;
  readonly hasExtension?: boolean;
  readonly isDraft?: boolean;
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
  group: [
    ...['group', 'groupname', 'team', 'gruppe', 'groupe', 'grupo', 'gruppo', 'groep', 'grupp', 'grupa'],
    ...['grup', 'ryhma', 'skupina', 'csoport', 'группа', 'група', 'ομαδα', '小组', '群組'],
  ],
};
const NAMING_TITLES = [TITLES.name, TITLES.lastName, TITLES.id, TITLES.email].flat();
const TOTAL = /^totals?$/i;
const SUMMARY = /^(totals?|sum|average|mean)$/i;
const ADDRESS = /^[^\s@]+@[^\s@]+$/;

const namingTitlesIn = (row: readonly string[]) =>
  row.filter((cell) => NAMING_TITLES.includes(squashed(cell))).length;

/** The header's place, and how surely it is one. A title may stand above it. */
function findHeader(rows: Rows): { at: number; score: number } {
  const scores = rows
    .slice(0, MOST_ROWS_ABOVE_HEADER)
    .map((row, at) => namingTitlesIn(row) + Number(startsWorksheet(rows.slice(at))));
  const score = Math.max(0, ...scores);
  return { at: score > 0 ? scores.indexOf(score) : -1, score };
}

/** The right separator, or the right sheet, is the one that reveals a header. */
async function readTable(path: string): Promise<{ header: readonly string[]; rows: Rows }> {
  const { readings, problem } = await readingsOf(path);
  const ranked = readings
    .map((reading) => ({ ...reading, ...findHeader(reading.rows) }))
    .sort((a, b) => b.score - a.score || Number(b.isSeparated) - Number(a.isSeparated));
  if (problem && !ranked[0]?.score) throw new UsageError(problem);
  const sheets = ranked.flatMap(({ sheet, score }) =>
    sheet && (score > 0 || !ranked[0].score) ? sheet : [],
  );
  if (sheets.length > 1)
    throw new UsageError(`each of its sheets ${sheets.join(', ')} could be the class list. Keep only one.`);
  const [{ rows, at } = { rows: [], at: -1 }] = ranked;
  return { header: rows[at] ?? [], rows: rows.slice(at + 1) };
}

function kindOf(header: readonly string[], rows: Rows): RosterKind {
  const has = (...titles: string[]) => header.some((title) => titles.includes(squashed(title)));
  if (header.length === 0) return 'list';
  if (has('canvasuserid') || (has('id') && has('section', 'sisloginid', 'sisuserid'))) return 'canvas';
  if (has('githubusername')) return 'github';
  if (startsWorksheet([header, ...rows])) return 'moodle-worksheet';
  const from = (at: number) => [header, ...rows].map((row) => [row[at] ?? '', ...row]);
  const hasNames = has(...TITLES.name, ...TITLES.lastName);
  if (!hasNames && header.some((_, at) => startsWorksheet(from(at))))
    throw new UsageError('it is a Moodle worksheet whose columns were moved. Download it again.');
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

/** What Gradescope's export of an assignment's grades says of a submission. */
function gradescopeStatus(lateness = '', time = '', status = '') {
  const [hours, minutes, seconds] = /^(\d+):(\d+):(\d+)$/.exec(lateness)?.slice(1).map(Number) ?? [];
  return {
    late: /[1-9]/.test(lateness),
    lateMs: hours === undefined ? undefined : ((hours * 60 + minutes) * 60 + seconds) * 1000,
    submittedAt: timeWithZone(time),
    handedIn: /^(un)?graded$/i.test(status) || (/^missing$/i.test(status) ? false : undefined),
  };
}

interface Columns {
  readonly titles: readonly string[];
  readonly kind: RosterKind;
  readonly worksheet: WorksheetColumns | undefined;
}

function fromRow(cells: readonly string[], row: number, columns: Columns): RosterStudent | undefined {
  const { titles, kind, worksheet } = columns;
  const all = (wanted: readonly string[]) =>
    wanted.map((title) => cells[titles.indexOf(title)]).filter(Boolean);
  const one = (...wanted: string[]) => all(wanted).at(0);
  const email = one(...TITLES.email) ?? cells.find((cell) => ADDRESS.test(cell));
  const identifiers = [...all(TITLES.id), ...(email ? [email] : [])];
  const inParts = [one(...TITLES.firstName), one(...TITLES.lastName)].filter(Boolean).join(' ');
  let name = inParts || one(...TITLES.name);
  let id = identifiers.at(0);
  let group = one(...TITLES.group);
  let status: Partial<RosterStudent> = {};
  if (kind === 'canvas') {
    // "Points Possible" has no id, and the course's test student is nobody.
    id = one('canvasuserid', 'id');
    if (!id || ['studenttest', 'teststudent'].includes(squashed(name ?? ''))) return undefined;
  } else if (worksheet) {
    const { identifier, grade = 0 } = worksheet;
    id = PARTICIPANT.exec(cells[identifier] ?? '')?.[2];
    if (!id) return undefined;
    const isEnglish = titles.includes('identifier');
    // With blind marking there are no names, and the status is the second of at most three columns before the grade.
    name ??= !isEnglish && (email || (grade > 2 && !group) || grade > 3) ? cells[1] : cells[identifier];
    // Where it is no group it is the status, which no download is named after.
    if (!isEnglish) group ??= cells[grade - 1];
    status = isEnglish ? readStatus(one('status') ?? '') : readTranslatedStatus(cells, worksheet);
  } else if (kind === 'github') {
    name = one('identifier', 'rosteridentifier') ?? name;
    id = one('githubusername');
    identifiers.push(...all(['name']));
  } else if (kind === 'gradescope')
    status = gradescopeStatus(one('latenesshms'), one('submissiontime'), one('status'));
  // A spreadsheet adds up the ids too.
  if (id ? TOTAL.test(name ?? '') && !email : !name || SUMMARY.test(name)) return undefined;
  return { row, name: name || (id ?? ''), id: id ?? '', identifiers, email, group, late: false, ...status };
}

/** A program that took the ids for numbers writes 1001 as 1001.0. */
const tidyCell = (cell: string) =>
  printable(cell)
    .trim()
    .normalize()
    .replace(/^(\d+)\.0+$/, '$1');

/** Throws a `UsageError` that names the cause. */
export async function readRoster(path: string, shownAs = path): Promise<Roster> {
  try {
    const { header, rows } = await readTable(path);
    const kind = kindOf(header, rows);
    const worksheet = kind === 'moodle-worksheet' ? worksheetColumns(header, rows) : undefined;
    const columns = { titles: header.map(squashed), kind, worksheet };
    const listed = rows.flatMap((cells, row): RosterStudent | [] => {
      const tidy = cells.map(tidyCell);
      return (header.length > 0 ? fromRow(tidy, row, columns) : fromBareRow(tidy, row)) ?? [];
    });
    // Somebody in two sections may have two rows.
    const keyOf = ({ id, name, group, row }: RosterStudent) => (id ? `${id}\n${name}\n${group}` : `${row}`);
    const students = groupBy(listed, keyOf).map(([first]) => first);
    if (students.length === 0) throw new UsageError('it lists no students');
    const inCanvas = kind === 'canvas' ? canvasGradeColumns(header, rows.slice(0, students[0].row)) : [];
    const gradeColumns = worksheet ? moodleGradeColumns(header, rows, worksheet) : inCanvas;
    return { path, kind, header, rows, students, gradeColumns, worksheet };
  } catch (error) {
    if (!(error instanceof UsageError)) throw error;
    throw new UsageError(`cannot read the roster ${printable(shownAs)}: ${printable(reasonOf(error))}`);
  }
}

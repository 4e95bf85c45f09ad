// Moodle's grading worksheet. Its titles are translated, so in another language its columns are known by their cells.
import { MS_IN } from '../../files/times.ts';
import type { Rows } from './roster-table.ts';
import { squashed } from './students.ts';

/** "Participant 2001", in any language. */
export const PARTICIPANT = /^(\p{L}[^\d@]*)(\d+)$/u;
const LEAST_COLUMNS = 7;
const NUMBER = /^\d+([.,]\d+)?$/;
const TIME_OR_NONE = /^-$|\d{4}.*\d:\d\d|\d:\d\d.*\d{4}/;
const DASH = /\s\p{Pd}\s/u;
const UNITS = { year: 365 * MS_IN.day, day: MS_IN.day, hour: MS_IN.hour, min: MS_IN.minute, sec: 1000 };

/** The places of its columns. */
export interface WorksheetColumns {
  readonly identifier: number;
  readonly grade?: number;
  readonly maximum?: number;
  /** "Last modified (submission)". */
  readonly submitted?: number;
  /** "Last modified (grade)". */
  readonly modified?: number;
  readonly comments?: number;
}

const isEnglish = (header: readonly string[]) => header.some((title) => squashed(title) === 'identifier');

/** Whether the first of these rows is a worksheet's header. */
export function startsWorksheet([header, ...rows]: Rows): boolean {
  if (rows.length === 0 || PARTICIPANT.test(header[0].trim())) return false;
  if (rows.some((row) => row.some((cell) => /^participant \d+$/i.test(cell.trim()))) && isEnglish(header))
    return true;
  const words = new Set(rows.map(([first]) => PARTICIPANT.exec(first.trim())?.[1]));
  const [word = ''] = words;
  // A plain list may start with ids such as s1234567, and be as wide.
  const isWord = word.length > 4 || /[^\w-]/.test(word);
  return header.filter(Boolean).length >= LEAST_COLUMNS && words.size === 1 && isWord;
}

export function worksheetColumns(header: readonly string[], rows: Rows): WorksheetColumns {
  const found = (at: number) => (at < 0 ? undefined : at);
  if (isEnglish(header)) {
    const titled = (title: string) => found(header.map(squashed).indexOf(title));
    return {
      identifier: titled('identifier') ?? 0,
      grade: titled('grade'),
      maximum: titled('maximumgrade'),
      submitted: titled('lastmodifiedsubmission'),
      modified: titled('lastmodifiedgrade'),
      comments: titled('feedbackcomments'),
    };
  }
  const columns = header.map((_, at) => rows.map((row) => row[at]?.trim() ?? ''));
  const maximum = found(
    columns.findLastIndex((cells) => NUMBER.test(cells[0]) && cells.every((cell) => cell === cells[0])),
  );
  const times = columns.flatMap((cells, at) =>
    at > (maximum ?? 0) && cells.every((cell) => TIME_OR_NONE.test(cell)) ? at : [],
  );
  const modified = times.at(-1);
  const comments = modified !== undefined && header[modified + 1] ? modified + 1 : undefined;
  return {
    identifier: 0,
    grade: maximum && maximum - 1,
    maximum,
    submitted: times.at(-2),
    modified,
    comments,
  };
}

/** From a status in English, such as "Submitted for grading - 2 days 3 hours late - Graded". */
export function readStatus(status: string) {
  const late = status.split(DASH).find((part) => /\blate\b/i.test(part));
  const amounts = [...(late ?? '').toLowerCase().matchAll(/(\d+) (year|day|hour|min|sec)/g)];
  const ms = amounts.reduce((sum, [, amount, unit]) => sum + Number(amount) * UNITS[unit as 'day'], 0);
  const handedIn = /^submitted\b/i.test(status) || (/^no submission\b/i.test(status) ? false : undefined);
  return {
    late: late !== undefined,
    lateMs: late ? ms || undefined : handedIn ? 0 : undefined,
    handedIn,
    hasExtension: /\bextension\b/i.test(status),
    isDraft: /^draft\b/i.test(status),
  };
}

/** In any language, Moodle adds lateness and extensions to a status after a dash, and only those have numbers. */
export function readTranslatedStatus(cells: readonly string[], { grade, submitted }: WorksheetColumns) {
  const unreadStatus = cells.slice(1, grade).find((cell) => /\p{Nd}/u.test(cell.split(DASH).slice(1).join()));
  const handedIn = submitted === undefined ? undefined : cells[submitted] !== '-';
  return { unreadStatus, handedIn: handedIn && undefined, lateMs: handedIn && !unreadStatus ? 0 : undefined };
}

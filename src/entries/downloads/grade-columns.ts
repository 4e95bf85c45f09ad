// The marks that a course system's export already holds.
import type { Rows } from './roster-table.ts';
import type { WorksheetColumns } from './worksheet.ts';

/** A column of marks. A student's cell is `rows[student.row][at]`. */
export interface GradeColumn {
  readonly at: number;
  /** The assignment's, without the id that Canvas puts after it in the header. */
  readonly title: string;
  readonly pointsPossible?: number;
}

/** Both systems write a mark with the decimal sign of the user's locale, and Canvas may group its thousands. */
export function numberIn(cell = ''): number | undefined {
  const [, whole, fraction = '0'] =
    /^(-?\d{1,3}(?:[.,\s']\d{3})+(?=[.,]\d\d$)|-?\d+)(?:[.,](\d+))?$/.exec(cell.normalize('NFKC').trim()) ??
    [];
  return whole === undefined ? undefined : Number(`${whole.replace(/[^\d-]/g, '')}.${fraction}`);
}

/** `aboveStudents` are the rows between the header and the first student, of which one has the points possible. */
export function canvasGradeColumns(header: readonly string[], aboveStudents: Rows): GradeColumn[] {
  return header.flatMap((heading, at) => {
    const [, title] = /^(.*\S)\s*[(（]\d+[)）]$/s.exec(heading.trim()) ?? [];
    const cells = aboveStudents.map((row) => row[at]?.trim() ?? '');
    const isTotal = cells.some((cell) => /^\(.*\)$/.test(cell));
    const pointsPossible = cells.map(numberIn).find((points) => points !== undefined);
    return title && !isTotal ? { at, title, pointsPossible } : [];
  });
}

export function moodleGradeColumns(
  header: readonly string[],
  rows: Rows,
  { grade, maximum = -1 }: WorksheetColumns,
): GradeColumn[] {
  if (grade === undefined) return [];
  return [{ at: grade, title: header[grade].trim(), pointsPossible: numberIn(rows[0]?.[maximum]) }];
}

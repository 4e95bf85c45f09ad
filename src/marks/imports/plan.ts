// Who gets a row in a course system's import file. Canvas and Moodle leave a student with no row as they are,
// and replace whatever a student with a row had.
import { groupBy } from '../../common/group.ts';
import { type GradeColumn, numberIn } from '../../entries/downloads/grade-columns.ts';
import { ROSTER_KINDS, type Roster } from '../../entries/downloads/roster.ts';
import { type Student, squashed } from '../../entries/downloads/students.ts';
import { count } from '../../terminal/wording.ts';
import type { Assessment } from '../assessment.ts';
import { outOfIn, type Rubric, scaled } from '../rubric.ts';
import type { ImportHistory } from './history.ts';

const MOST_NAMED = 20;

/** A student by the name and the id that a course system knows. */
export interface Recipient {
  readonly student: Student;
  readonly assessment: Assessment;
  /** Their row of the roster. */
  readonly cells?: readonly string[];
}

export interface ImportRow extends Recipient {
  readonly points: number;
  readonly comment?: string;
}

export interface Importing {
  readonly rubric: Rubric;
  readonly roster: Roster | undefined;
  readonly history: ImportHistory;
}

export interface CourseSystem {
  readonly name: 'canvas' | 'moodle';
  readonly file: string;
  /** What to give as the roster. */
  readonly export: string;
  /** Why no file can be written, and what to do instead. */
  refusal(recipients: readonly Recipient[], importing: Importing): string | undefined;
  /** This assignment's, in the system's own export. */
  columnIn(roster: Roster, rubric: Rubric): GradeColumn | undefined;
  /** Why a student's id is not safe to use, if it is not. */
  doubtAbout?(student: Student, roster: Roster | undefined): string | undefined;
  commentFor?(recipient: Recipient, importing: Importing): { text: string; isOurs: boolean };
  csv(rows: readonly ImportRow[], importing: Importing): Iterable<string>;
  steps(rows: readonly ImportRow[], recipients: readonly Recipient[], importing: Importing): string[];
}

export interface ImportPlan {
  /** Undefined if there must be no file. */
  readonly text?: Iterable<string>;
  /** For the instructor: how to import it, and whom it leaves out. */
  readonly notes: readonly string[];
}

export const isExportOf = (system: CourseSystem['name'], roster: Roster | undefined): roster is Roster =>
  roster !== undefined && ROSTER_KINDS[roster.kind].system === system;

export const pointsPossibleIn = (rubric: Rubric): number => scaled(rubric, outOfIn(rubric));

function recipientsIn(
  { name }: CourseSystem,
  assessments: readonly Assessment[],
  roster: Roster | undefined,
) {
  const listed = new Map(isExportOf(name, roster) ? roster.students.map((each) => [each.row, each]) : []);
  return assessments.flatMap((assessment) =>
    assessment.students.flatMap((own): Recipient | [] => {
      const known = listed.get(own.row ?? -1) ?? (own.system === name ? own : undefined);
      if (!known?.id) return [];
      return {
        student: { ...own, name: known.name, id: known.id },
        assessment,
        cells: roster?.rows[own.row ?? -1],
      };
    }),
  );
}

/** Any other roster may have a column under the rubric's title, which Moodle's grade export wraps in more words. */
function columnTitled({ header }: Roster, title: string): GradeColumn | undefined {
  const spellings = (cell: string) =>
    [cell, cell.normalize('NFKC').replace(/^[^:]*: |\([^(]*\)$/g, '')].map(squashed);
  const at = header.findIndex((cell) => spellings(cell).includes(squashed(title)));
  return at < 0 ? undefined : { at, title };
}

/** The roster's column for this assignment. */
export function columnFor(system: CourseSystem, { roster, rubric }: Importing): GradeColumn | undefined {
  if (isExportOf(system.name, roster) && roster.gradeColumns.length > 0)
    return system.columnIn(roster, rubric);
  return roster && columnTitled(roster, rubric.title);
}

/** False for an empty cell, and for a mark that this folder wrote for that student. */
export function isByHand(cell: string, student: string, history: ImportHistory): boolean {
  const points = numberIn(cell);
  return cell !== '' && cell !== '-' && (points === undefined || !history.hasPoints(student, points));
}

function scaleRefusal(column: GradeColumn | undefined, rubric: Rubric): string | undefined {
  const [theirs, ours] = [column?.pointsPossible, pointsPossibleIn(rubric)];
  if (theirs === undefined || theirs === ours) return undefined;
  return `the marks are out of ${ours}, and the roster has the assignment out of ${theirs}. Put "version: 2" and "scaleTo: ${theirs}" in the rubric, or change the assignment and export the roster again.`;
}

const BY_HAND = "a mark that this folder did not write (to replace it, empty the roster's cell)";

function leftOutNote(
  file: string,
  left: readonly { student: Student; reason: string; cell?: string }[],
): string {
  const names = left
    .slice(0, MOST_NAMED)
    .map(({ student, cell }) => `${student.name}${cell ? ` (${cell})` : ''}`);
  const more = left.length > MOST_NAMED ? ' and more' : '';
  return `${file} leaves alone ${count(left.length, 'student')} with ${left[0].reason}: ${names.join('; ')}${more}.`;
}

export function planImport(
  system: CourseSystem,
  assessments: readonly Assessment[],
  importing: Importing,
): ImportPlan {
  const { rubric, roster, history } = importing;
  const recipients = recipientsIn(system, assessments, roster);
  if (recipients.length === 0) return { notes: [] };
  const column = columnFor(system, importing);
  const refusal = system.refusal(recipients, importing) ?? scaleRefusal(column, rubric);
  if (refusal) return { notes: [`There is no ${system.file}: ${refusal}`] };

  function settle(
    recipient: Recipient,
    others: readonly Recipient[],
  ): ImportRow | { reason: string; cell?: string } {
    const { student, assessment, cells } = recipient;
    const { status, score } = assessment;
    if (status === 'absent') return { reason: 'no submission' };
    if (score === undefined) return { reason: status === 'excused' ? 'an excusal' : 'no mark yet' };
    if (others.some((other) => other.assessment.score !== score))
      return { reason: 'two entries whose marks differ' };
    const doubt = system.doubtAbout?.(student, roster);
    if (doubt) return { reason: doubt };
    if (column && !cells) return { reason: 'no row in the roster to show what mark they have' };

    const [key, points] = [`${system.name} ${student.id}`, scaled(rubric, score)];
    const cell = (column && cells?.[column.at]?.trim()) ?? '';
    const isOurs = !isByHand(cell, key, history);
    if (assessment.isFromRoster || (!isOurs && numberIn(cell) !== points)) return { reason: BY_HAND, cell };
    const comment = system.commentFor?.(recipient, importing);
    // A mark given by hand does not become ours by being equal to it.
    history.add(key, isOurs ? points : undefined, comment?.isOurs ? comment.text : undefined);
    return { ...recipient, points, comment: comment?.text };
  }

  const settled = groupBy(recipients, ({ student }) => student.id).map(([first, ...others]) => ({
    student: first.student,
    ...settle(first, others),
  }));
  const rows = settled.filter((each) => 'points' in each);
  const left = groupBy(
    settled.filter((each) => 'reason' in each),
    ({ reason }) => reason,
  );
  const leftOut = left.map((each) => leftOutNote(system.file, each));
  if (rows.length === 0)
    return { notes: [`There is no ${system.file}, as it would have no row.`, ...leftOut] };
  const unchecked = `${system.file} is out of ${pointsPossibleIn(rubric)}, and would replace marks given by hand. To keep those and check the total, give ${system.export} as --roster.`;
  return {
    text: system.csv(rows, importing),
    notes: [...system.steps(rows, recipients, importing), ...(column ? [] : [unchecked]), ...leftOut],
  };
}

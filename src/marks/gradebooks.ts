// The marks as spreadsheets: one for the instructor, and those that Canvas and Moodle import.

import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { html } from '../common/html.ts';
import type { Copies } from '../entries/copies.ts';
import { ROSTER_KINDS, type Roster } from '../entries/downloads/roster.ts';
import type { Student, System } from '../entries/downloads/students.ts';
import { type CsvColumn, csvOfColumns } from '../files/csv.ts';
import { writeOutput } from '../files/output.ts';
import type { ClassRun } from '../results/class-run.ts';
import { GRADEBOOKS } from '../results/folder.ts';
import type { Assessment } from './assessment.ts';
import { outOfIn, type Rubric, rounded } from './rubric.ts';
import { describeMarks, describeWinRate } from './wording.ts';

interface Line {
  readonly student: Pick<Student, 'name' | 'id'>;
  readonly assessment: Assessment;
}

/** The students with a mark and with an id that this system knows, from its download or from its roster. */
function linesFor(system: System, assessments: readonly Assessment[], roster: Roster | undefined): Line[] {
  const listed = roster && ROSTER_KINDS[roster.kind].system === system ? roster.students : [];
  const marked = assessments.filter(({ score }) => score !== undefined);
  return marked.flatMap((assessment) =>
    assessment.students.flatMap((own) => {
      // A number that Moodle's worksheet lacks may be a group's, and would be taken for another student's.
      const isOwnIdSafe = own.system === system && (system !== 'moodle' || listed.length === 0);
      const student = listed.find(({ row }) => row === own.row) ?? (isOwnIdSafe ? own : undefined);
      return student?.id ? [{ student, assessment }] : [];
    }),
  );
}

/** Canvas wants its own columns first and in this order, finds a student by ID, and an assignment by its title. */
function canvasCsv(lines: readonly Line[], rubric: Rubric): Iterable<string> {
  type Row = { name: string; id?: string; score: number | undefined };
  const rows = lines.map(({ student: { name, id }, assessment: { score } }) => ({ name, id, score }));
  return csvOfColumns<Row>(
    [
      ['Student', ({ name }) => name],
      ['ID', ({ id }) => id],
      ['SIS User ID', () => ''],
      ['SIS Login ID', () => ''],
      ['Section', () => ''],
      [rubric.title, ({ score }) => score],
    ],
    [[{ name: 'Points Possible', score: outOfIn(rubric) }, ...rows]],
  );
}

/** Moodle shows a comment as HTML. */
function commentOn({ reason, series }: Assessment): string {
  const sentences = series.map((each) => {
    const { opponent, outOf } = each.opponent.criterion;
    return `${opponent}: ${describeMarks(each.marks, outOf)}, for winning ${describeWinRate(each)}`;
  });
  return html`${(reason?.split('\n') ?? sentences).map((line) => html`<p>${line}</p>`)}`.markup;
}

/** Moodle refuses a grading worksheet that lacks Identifier, Grade or Last modified (grade). */
function moodleCsv(lines: readonly Line[]): Iterable<string> {
  return csvOfColumns<Line>(
    [
      ['Identifier', ({ student }) => `Participant ${student.id}`],
      ['Full name', ({ student }) => student.name],
      ['Grade', ({ assessment }) => assessment.score],
      ['Last modified (grade)', () => ''],
      ['Feedback comments', ({ assessment }) => commentOn(assessment)],
    ],
    [lines],
  );
}

function instructorsCsv(
  assessments: readonly Assessment[],
  rubric: Rubric,
  copies: Copies,
): Iterable<string> {
  type Row = Assessment & { student?: Student };
  const rows = assessments.flatMap((assessment): Row[] =>
    assessment.students.length > 0
      ? assessment.students.map((student) => ({ ...assessment, student }))
      : [assessment],
  );
  const twinsOf = (id: string) =>
    copies.identical.find((ids) => ids.includes(id))?.filter((twin) => twin !== id);
  return csvOfColumns<Row>(
    [
      ['student', ({ student }) => student?.name],
      ['studentId', ({ student }) => student?.id],
      ['email', ({ student }) => student?.email],
      ['late', ({ student }) => (student?.late ? 'late' : '')],
      ['id', ({ id }) => id],
      ['team', ({ entry }) => entry?.team.name],
      ['score', ({ score }) => score],
      ['outOf', () => outOfIn(rubric)],
      ...rubric.criteria.flatMap(({ opponent }, at): CsvColumn<Row>[] => [
        [`${opponent} marks`, ({ series }) => series[at] && rounded(series[at].marks)],
        [`${opponent} winRate`, ({ series }) => series[at]?.tally.summary.winRate],
        [`${opponent} games`, ({ series }) => series[at]?.games.length],
      ]),
      ['note', ({ reason }) => reason?.replace(/\n\s*/g, '; ')],
      ['importsBuiltIn', ({ id }) => (copies.builtIn.includes(id) ? 'yes' : '')],
      ['identicalTo', ({ id }) => twinsOf(id)?.join(', ')],
      ['feedback', ({ page }) => page],
    ],
    [rows],
  );
}

/** Returns their names. There is one for a course system only if it knows some of the students. */
export function writeGradebooks(assessments: readonly Assessment[], rubric: Rubric, run: ClassRun): string[] {
  const inCanvas = linesFor('canvas', assessments, run.roster);
  const inMoodle = linesFor('moodle', assessments, run.roster);
  const gradebooks = {
    [GRADEBOOKS.all]: instructorsCsv(assessments, rubric, run.copies),
    [GRADEBOOKS.canvas]: inCanvas.length > 0 && canvasCsv(inCanvas, rubric),
    [GRADEBOOKS.moodle]: inMoodle.length > 0 && moodleCsv(inMoodle),
  };
  for (const [name, text] of Object.entries(gradebooks)) {
    if (text) writeOutput(join(run.out, name), text);
    // One from an earlier run must not be imported.
    else rmSync(join(run.out, name), { force: true });
  }
  return Object.keys(gradebooks).filter((name) => gradebooks[name]);
}

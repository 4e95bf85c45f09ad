// The marks as spreadsheets: one for the instructor, and those that Canvas and Moodle import.

import { rmSync } from 'node:fs';
import { join } from 'node:path';
import type { Copies } from '../entries/copies.ts';
import type { Student } from '../entries/downloads/students.ts';
import { type CsvColumn, csvOfColumns } from '../files/csv.ts';
import { writeOutput } from '../files/output.ts';
import type { ClassRun } from '../results/class-run.ts';
import { GRADEBOOKS } from '../results/folder.ts';
import type { Assessment } from './assessment.ts';
import { CANVAS } from './imports/canvas.ts';
import { commentOn } from './imports/comment.ts';
import { ImportHistory } from './imports/history.ts';
import { MOODLE } from './imports/moodle.ts';
import { planImport } from './imports/plan.ts';
import { outOfIn, type Rubric, rounded, scaled } from './rubric.ts';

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
  const othersWith = (id: string, groups: Copies['identical']) =>
    groups
      .find((ids) => ids.includes(id))
      ?.filter((other) => other !== id)
      .join(', ');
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
      ['identicalTo', ({ id }) => othersWith(id, copies.identical)],
      ['playsLike', ({ id }) => othersWith(id, copies.alike)],
      ['feedback', ({ page }) => page],
      ['status', ({ status }) => status],
      ['points', ({ score }) => score && scaled(rubric, score)],
      ['alias', ({ alias }) => alias],
      ['comment', (row) => commentOn(row, rubric).join('\n')],
    ],
    [rows],
  );
}

/** Returns their names, and what the instructor must know before importing one. */
export function writeGradebooks(
  assessments: readonly Assessment[],
  rubric: Rubric,
  { out, roster, copies }: Pick<ClassRun, 'out' | 'roster' | 'copies'>,
): { gradebooks: string[]; importNotes: string[] } {
  const history = new ImportHistory(out);
  const plans = [CANVAS, MOODLE].map((system) => ({
    file: system.file,
    ...planImport(system, assessments, { rubric, roster, history }),
  }));
  history.save();
  // One from an earlier run must not be imported, even if a write fails from here on.
  for (const { file, text } of plans) if (!text) rmSync(join(out, file), { force: true });
  for (const { file, text } of plans) if (text) writeOutput(join(out, file), text);
  writeOutput(join(out, GRADEBOOKS.all), instructorsCsv(assessments, rubric, copies));
  return {
    gradebooks: [GRADEBOOKS.all, ...plans.flatMap(({ file, text }) => (text ? file : []))],
    importNotes: plans.flatMap(({ notes }) => notes),
  };
}

// The file for Canvas's gradebook import. It takes no comments: any other column would become an assignment.
import { groupBy } from '../../common/group.ts';
import type { GradeColumn } from '../../entries/downloads/grade-columns.ts';
import type { Roster } from '../../entries/downloads/roster.ts';
import { squashed } from '../../entries/downloads/students.ts';
import { csvOfColumns } from '../../files/csv.ts';
import { GRADEBOOKS } from '../../results/folder.ts';
import type { Rubric } from '../rubric.ts';
import { type CourseSystem, type Importing, isExportOf, pointsPossibleIn } from './plan.ts';

const ANONYMOUS = `Canvas imports no marks while an assignment is anonymous. Turn anonymous grading off, download the submissions and the gradebook again, and run the same command. Or type the marks from ${GRADEBOOKS.all} into SpeedGrader, whose address takes anonymous_id=CODE for the student anon_CODE.`;

/** Where two assignments share a title, the rubric's may have Canvas's number after it, as the export does. */
const columnsCalled = ({ gradeColumns, header }: Roster, { title }: Rubric): GradeColumn[] =>
  gradeColumns.filter((column) => [column.title, header[column.at]].map(squashed).includes(squashed(title)));

/** With its number, Canvas finds the assignment without asking. */
function headingIn({ roster, rubric }: Importing): string | undefined {
  const [column] = isExportOf('canvas', roster) ? columnsCalled(roster, rubric) : [];
  return column && roster?.header[column.at].normalize('NFKC');
}

export const CANVAS: CourseSystem = {
  name: 'canvas',
  file: GRADEBOOKS.canvas,
  export: "the gradebook's export",

  refusal(recipients, { roster, rubric }) {
    if (recipients.some(({ student }) => student.anonymous)) return ANONYMOUS;
    if (!isExportOf('canvas', roster) || roster.gradeColumns.length < 2) return undefined;
    const called = columnsCalled(roster, rubric);
    if (called.length === 1) return undefined;
    const choices = (called.length > 0 ? called : roster.gradeColumns).map(
      ({ at }) => `"${roster.header[at]}"`,
    );
    return `the roster has ${called.length || 'no'} assignments called "${rubric.title}", so the marks that it would replace cannot be checked. Make the rubric's title one of ${choices.join(', ')}, or publish the assignment and export the roster again.`;
  },

  // An only assignment under another title may be the one that the instructor picks when Canvas asks.
  columnIn(roster, rubric) {
    const columns = roster.gradeColumns.length === 1 ? roster.gradeColumns : columnsCalled(roster, rubric);
    return columns.length === 1 ? columns[0] : undefined;
  },

  // Canvas wants these columns first and in this order. It reads Points Possible only for a new assignment.
  csv(rows, importing) {
    type Row = { name: string; id?: string; points: number };
    const students = rows.map(({ student: { name, id }, points }) => ({ name, id, points }));
    return csvOfColumns<Row>(
      [
        ['Student', ({ name }) => name],
        ['ID', ({ id }) => id],
        ['SIS User ID', () => ''],
        ['SIS Login ID', () => ''],
        ['Section', () => ''],
        [headingIn(importing) ?? importing.rubric.title, ({ points }) => points],
      ],
      [[{ name: 'Points Possible', points: pointsPossibleIn(importing.rubric) }, ...students]],
    );
  },

  steps(rows, recipients, importing) {
    const asks = headingIn(importing)
      ? ''
      : ` If no assignment is called "${importing.rubric.title}", Canvas asks which you mean.`;
    const points = new Map(rows.map((row) => [row.student.id, row.points]));
    const uneven = groupBy(recipients, ({ assessment }) => assessment.id)
      .filter((members) => new Set(members.map(({ student }) => points.get(student.id))).size > 1)
      .map(([{ assessment }]) => assessment.id);
    const individually = `First tick "Assign grades to each student individually" in the assignment, or Canvas gives one member's mark to the whole group. Members differ in ${uneven.join(', ')}.`;
    return [
      `Import ${GRADEBOOKS.canvas} under Grades, Import.${asks}`,
      ...(uneven.length > 0 ? [individually] : []),
    ];
  },
};

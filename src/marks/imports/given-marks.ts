// The excusals and marks that the instructor has put into the gradebook, as the roster shows them.
import { numberIn } from '../../entries/downloads/grade-columns.ts';
import type { ClassRun } from '../../results/class-run.ts';
import { outOfIn, type Rubric, rounded } from '../rubric.ts';
import type { GivenTo } from '../verdicts.ts';
import { CANVAS } from './canvas.ts';
import { ImportHistory } from './history.ts';
import { MOODLE } from './moodle.ts';
import { columnFor, isByHand, isExportOf, pointsPossibleIn } from './plan.ts';

export function givenInGradebook({ roster, out }: Pick<ClassRun, 'roster' | 'out'>, rubric: Rubric): GivenTo {
  const system = isExportOf('moodle', roster) ? MOODLE : CANVAS;
  const history = new ImportHistory(out);
  const column = columnFor(system, { roster, rubric, history });
  if (!roster || !column) return () => undefined;
  const isExport: boolean = isExportOf(system.name, roster);
  const ids = new Map(roster.students.map(({ row, id }) => [row, id]));
  const marksPerPoint = outOfIn(rubric) / (column.pointsPossible || pointsPossibleIn(rubric));
  return ({ row = -1, id, system: own }) => {
    const cell = roster.rows[row]?.[column.at]?.trim() ?? '';
    if (!isByHand(cell, isExport ? `${system.name} ${ids.get(row)}` : `${own} ${id}`, history))
      return undefined;
    const points = numberIn(cell);
    return { isExcused: /^(ex|excused)$/i.test(cell), score: points && rounded(points * marksPerPoint) };
  };
}

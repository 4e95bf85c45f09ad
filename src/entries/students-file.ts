// The one private file that says who is who, and what became of each student's work.
import { join } from 'node:path';
import { csv } from '../files/csv.ts';
import { writeWhole } from '../files/output.ts';
import type { Admitted } from './admission.ts';
import { makePrivateFolder, PRIVATE } from './aliases.ts';
import type { Unplayed } from './class-folder.ts';
import type { Student } from './downloads/students.ts';

interface Line extends Pick<Unplayed, 'id' | 'alias'> {
  readonly student?: Student;
  readonly team?: string;
  readonly status: string;
  readonly message?: string;
}

export function writeStudentsFile(out: string, { entries, rejected }: Admitted): void {
  const all = [
    ...entries.map((entry) => ({ ...entry, team: entry.team.name, status: 'entered' })),
    ...rejected.map((each) => ({ ...each, status: each.absent ? 'absent' : 'rejected' })),
  ];
  const lines = all
    .filter(({ alias, students }) => alias || students)
    .flatMap((each): Line[] =>
      each.students?.length ? each.students.map((student) => ({ ...each, student })) : [each],
    );
  if (lines.length === 0) return;
  makePrivateFolder(out);
  const columns = {
    alias: (line: Line) => line.alias,
    student: (line: Line) => line.student?.name,
    studentId: (line: Line) => line.student?.id,
    email: (line: Line) => line.student?.email,
    late: (line: Line) => (line.student?.late ? 'late' : ''),
    id: (line: Line) => line.id,
    team: (line: Line) => line.team,
    status: (line: Line) => line.status,
    reason: (line: Line) => line.message?.replace(/\n\s*/g, '; '),
  };
  writeWhole(join(out, PRIVATE.students), csv(columns, [lines]));
}

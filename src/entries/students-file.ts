// The one private file that says who is who, and what became of each student's work.
import { join } from 'node:path';
import { csv } from '../files/csv.ts';
import { writeOutput } from '../files/output.ts';
import type { Admitted } from './admission.ts';
import { makePrivateFolder, PRIVATE } from './aliases.ts';
import type { Unplayed } from './class-folder.ts';
import type { Student } from './downloads/students.ts';

interface StudentLine extends Pick<Unplayed, 'id' | 'alias'> {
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
    .flatMap((each): StudentLine[] =>
      each.students?.length ? each.students.map((student) => ({ ...each, student })) : [each],
    );
  if (lines.length === 0) return;
  makePrivateFolder(out);
  const columns = {
    alias: (line: StudentLine) => line.alias,
    student: (line: StudentLine) => line.student?.name,
    studentId: (line: StudentLine) => line.student?.id,
    email: (line: StudentLine) => line.student?.email,
    late: (line: StudentLine) => (line.student?.late ? 'late' : ''),
    id: (line: StudentLine) => line.id,
    team: (line: StudentLine) => line.team,
    status: (line: StudentLine) => line.status,
    reason: (line: StudentLine) => line.message?.replace(/\n\s*/g, '; '),
  };
  writeOutput(join(out, PRIVATE.students), csv(columns, [lines]));
}

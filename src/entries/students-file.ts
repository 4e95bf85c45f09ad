// The one private file that says who is who, and what became of each student's work.
import { join } from 'node:path';
import { csv } from '../files/csv.ts';
import { writeOutput } from '../files/output.ts';
import type { Admitted } from './admission.ts';
import { makePrivateFolder, PRIVATE } from './aliases.ts';

export function writeStudentsFile(out: string, { entries, held, rejected }: Admitted): void {
  const all = [
    ...entries.map((entry) => ({ ...entry, team: entry.team.name, status: 'entered', message: '' })),
    ...held.map((each) => ({ ...each, team: '', status: 'held', message: each.reason })),
    ...rejected.map((each) => ({ ...each, team: '', status: each.absent ? 'absent' : 'rejected' })),
  ];
  const lines = all
    .filter(({ alias, students }) => alias || students)
    .flatMap((each) =>
      (each.students?.length ? each.students : [undefined]).map((student) => ({ ...each, student })),
    );
  if (lines.length === 0) return;
  makePrivateFolder(out);
  const table = csv<(typeof lines)[number]>(
    {
      alias: (line) => line.alias,
      student: (line) => line.student?.name,
      studentId: (line) => line.student?.id,
      email: (line) => line.student?.email,
      late: (line) => (line.student?.late ? 'late' : ''),
      id: (line) => line.id,
      team: (line) => line.team,
      status: (line) => line.status,
      reason: (line) => line.message?.replace(/\n\s*/g, '; '),
    },
    [lines],
  );
  writeOutput(join(out, PRIVATE.students), table);
}

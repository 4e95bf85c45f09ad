// The files that `new` writes for an instructor.
import { join } from 'node:path';
import { packageText } from '../common/paths.ts';
import { shellWord } from '../run/replay-command.ts';
import { writeNewFiles } from './new-files.ts';

interface Template {
  /** By where each goes, from the path that was typed, its name in `starters/`. */
  readonly files: Readonly<Record<string, string>>;
  nextSteps(path: string): string;
}

export const TEMPLATES = {
  rubric: {
    files: { '': 'rubric.yml' },
    nextSteps: (path) =>
      `Edit it, and then:\n  gridsoccer grade SUBMISSIONS --rubric ${shellWord(path)} --out grades`,
  },
  gradescope: {
    files: {
      'setup.sh': 'gradescope/setup.sh',
      run_autograder: 'gradescope/run_autograder',
      'requirements.txt': 'requirements.txt',
      'rubric.yml': 'rubric.yml',
    },
    nextSteps: (path) =>
      `Put your rubric and the gridsoccer wheel in ${path}, zip the files that are in it, and upload that to Gradescope.`,
  },
  classroom50: {
    files: {
      'autograder.py': 'classroom50/autograder.py',
      'requirements.txt': 'requirements.txt',
      'rubric.yml': 'rubric.yml',
    },
    nextSteps: (path) =>
      `Put your rubric in ${path}, and the address of the gridsoccer wheel in its requirements.txt. Commit it to your classroom50 repository as CLASSROOM/autograders/ASSIGNMENT.`,
  },
} as const satisfies Record<string, Template>;

export type TemplateName = keyof typeof TEMPLATES;

/** Writes nothing if any of the files is there already. Returns the report. */
export function writeTemplate(name: TemplateName, path: string): string {
  const { files, nextSteps } = TEMPLATES[name];
  const copies = Object.entries(files).map(
    ([to, from]) => [join(path, to), packageText(`starters/${from}`)] as const,
  );
  writeNewFiles(copies);
  return `Wrote ${copies.map(([file]) => file).join(', ')}.\n\n${nextSteps(path)}`;
}

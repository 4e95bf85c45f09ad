import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

/** Writes a class of starter teams, each a file of its own with a name of its own. */
export function writeClass(folder: string, size: number): string[] {
  const starter = readFileSync(new URL('../../../starters/team.ts', import.meta.url), 'utf8');
  mkdirSync(folder, { recursive: true });
  return Array.from({ length: size }, (_, index) => {
    const path = join(folder, `student-${index + 1}.ts`);
    writeFileSync(path, starter.replace('My Team', `Team ${index + 1}`));
    return path;
  });
}

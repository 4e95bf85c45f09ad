import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { packageText } from '../../common/paths.ts';

/** Writes a class of starter teams, each a file of its own with a name of its own. */
export function writeClass(folder: string, size: number, ending = 'ts'): string[] {
  const starter = packageText(`starters/team.${ending}`);
  mkdirSync(folder, { recursive: true });
  return Array.from({ length: size }, (_, index) => {
    const path = join(folder, `student-${index + 1}.${ending}`);
    writeFileSync(path, starter.replace('My Team', `Team ${index + 1}`));
    return path;
  });
}

import { accessSync, constants } from 'node:fs';
import { delimiter, join } from 'node:path';

export function findProgram(name) {
  return (process.env.PATH ?? '')
    .split(delimiter)
    .map((folder) => join(folder, name))
    .find((path) => {
      try {
        accessSync(path, constants.X_OK);
        return true;
      } catch {
        return false;
      }
    });
}

/** Test options that skip, with the reason, when something is missing. In CI the test runs and fails. */
export function skipUnless(available, reason) {
  return { skip: !available && !process.env.CI && reason };
}

/** Test options for a test that needs these programs. */
export function needs(...programs) {
  const missing = programs.filter((name) => !findProgram(name));
  return skipUnless(missing.length === 0, `not installed: ${missing.join(', ')}`);
}

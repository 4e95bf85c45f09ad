// Finds the real interpreter behind a name on the PATH, which may be a shim or a link into an environment.
import { spawnSync } from 'node:child_process';
import { MissingProgramError } from '../../common/errors.ts';

export interface Search<Found> {
  /** The commands to try, in order. */
  readonly names: readonly string[];
  /** The arguments that make one describe itself. */
  readonly args: readonly string[];
  /** Takes the last line of the description. Returns undefined for a version that is too old. */
  read(description: string): Found | undefined;
  /** What to tell a user who has none. */
  readonly advice: string;
}

/**
 * Returns a function that searches once, when first needed, and throws a `LoadError` if there is none.
 * A variable named after the first command, such as GRIDSOCCER_PYTHON, takes the place of the search.
 */
export function interpreter<Found>({ names, args, read, advice }: Search<Found>): () => Found {
  const variable = `GRIDSOCCER_${names[0].replace(/[\d.]+$/, '').toUpperCase()}`;
  let found: Found | undefined;
  return () => {
    const chosen = process.env[variable];
    for (const name of chosen ? [chosen] : names) {
      if (found) break;
      const { status, stdout } = spawnSync(name, args, { encoding: 'utf8' });
      if (status === 0) found = read(stdout.trimEnd().split('\n').at(-1) as string);
    }
    if (found) return found;
    throw new MissingProgramError(
      chosen ? `${variable} names ${chosen}, which does not run or is too old` : advice,
    );
  };
}

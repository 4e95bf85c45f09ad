// Finds the real interpreter behind a name on the PATH, which may be a shim or a link into an environment.
import { spawnSync } from 'node:child_process';
import { LoadError } from '../../common/errors.ts';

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

/** Returns a function that searches once, when first needed, and throws a `LoadError` if there is none. */
export function interpreter<Found>({ names, args, read, advice }: Search<Found>): () => Found {
  let found: Found | undefined;
  return () => {
    for (const name of names) {
      if (found) break;
      const { status, stdout } = spawnSync(name, args, { encoding: 'utf8' });
      if (status === 0) found = read(stdout.trimEnd().split('\n').at(-1) as string);
    }
    if (!found) throw new LoadError(advice);
    return found;
  };
}

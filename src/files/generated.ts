// Folders in which a run names the files itself, one for each team or game. Other files there are the user's.
import { existsSync, readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';

/** As `slugOf` makes them. */
const GENERATED_NAME = /^[a-z0-9-]+-[0-9a-f]{10}\.(html|js|json)$/;
/** What a run that was killed amid a write leaves. */
const UNFINISHED_NAME = /^\.gridsoccer-[0-9a-f]{12}\.tmp$/;

const namesIn = (folder: string) => (existsSync(folder) ? readdirSync(folder) : []);

export const generatedIn = (folder: string): string[] =>
  namesIn(folder).filter((name) => GENERATED_NAME.test(name));

/** Removes what earlier runs generated in a folder and this one did not. `checkOutputs` must have passed them. */
export function removeAllBut(folder: string, names: ReadonlySet<string>): void {
  for (const name of namesIn(folder)) {
    const isOurs = GENERATED_NAME.test(name) || UNFINISHED_NAME.test(name);
    if (isOurs && !names.has(name)) rmSync(join(folder, name));
  }
}

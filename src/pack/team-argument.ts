// Whether a TEAM that a user typed is a built-in team or a path.
import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { isBuiltIn } from './built-in.ts';

/** The ids of the first release, which mean the built-in team whatever is on disk. Never add to them. */
const RESERVED_IDS: readonly string[] = [
  'random',
  'brutes',
  'diagonal',
  'kickers',
  'wall',
  'spaniels',
  'rollers',
  'cows',
  'champion',
];

/**
 * Any later id gives way to a file or folder of that name, which a script written before the id existed
 * may mean. `folder` is where relative paths start.
 */
export function namesBuiltIn(typed: string, folder = '.'): boolean {
  return isBuiltIn(typed) && (RESERVED_IDS.includes(typed) || !existsSync(resolve(folder, typed)));
}

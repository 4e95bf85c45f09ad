// Finds the file that an import names. esbuild's own search would read every package.json above the team.
import { join, resolve } from 'node:path';
import { isFile } from '../folders.ts';

const IMPLIED_ENDINGS = ['.ts', '.js', '.json'];

/** The files that a relative import may mean, in the order in which bundlers prefer them. */
export function filesMeantBy(specifier: string, importersFolder: string): string[] {
  const path = resolve(importersFolder, specifier);
  const asFile = [
    path,
    ...IMPLIED_ENDINGS.map((ending) => path + ending),
    path.replace(/\.([cm]?)js$/, '.$1ts'),
  ];
  const asFolder = IMPLIED_ENDINGS.map((ending) => join(path, `index${ending}`));
  const namesFolder = /(^|\/)\.{0,2}$/.test(specifier);
  return [...(namesFolder ? [] : asFile), ...asFolder].filter(isFile);
}

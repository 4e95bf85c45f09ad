import { extname, parse } from 'node:path';
import type { Host } from '../team-code.ts';
import { prepareModule } from './prepare.ts';

/** Among files with these endings, the one that has a usual name or the folder's, or else the only one. */
export function entryWithEnding(extensions: readonly string[]): Host['entryAmong'] {
  return (names, folderName) => {
    const files = names.filter((name) => extensions.includes(extname(name).toLowerCase()));
    const named = ['main', 'team', 'index', folderName].flatMap((stem) =>
      files.filter((name) => parse(name).name === stem),
    );
    return named[0] ?? (files.length === 1 ? files[0] : undefined);
  };
}

/** A module that its author has compiled already. */
export const wasmHost: Host = {
  extensions: ['.wasm'],
  entryAmong: entryWithEnding(['.wasm']),
  pack: async (sources) => ({ kind: 'wasm', build: prepareModule(sources.read(sources.entry)) }),
};

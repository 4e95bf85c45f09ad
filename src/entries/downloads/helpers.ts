// Modules that the instructor put beside the submissions. None is ever a team.
import { existsSync } from 'node:fs';
import { basename, dirname, join, parse, relative } from 'node:path';
import { codeUnder, definesTeam } from '../../pack/entry.ts';
import { endingOf, isFile, peek } from '../../pack/folders.ts';
import { isSourceText } from '../../pack/languages.ts';
import { isNotebook, peekCode } from '../../pack/notebook/cells.ts';
import { importedNames } from '../../pack/program/python.ts';
import { nodeOnDisk } from './tree.ts';

/** A file of code or a package of Python, or else data. */
export interface Helper {
  readonly path: string;
  readonly files: readonly string[];
}

/** In Python, a class with no `act` is only a base for teams, and one with it may be a team on another's base. */
const plays = (path: string) =>
  endingOf(path) === '.py'
    ? /^class \w+ *\(\s*\w/m.test(peek(path)) && /\bdef act\b/.test(peek(path))
    : definesTeam(path);

export function helpersAmong(paths: readonly string[]): Helper[] {
  return paths.flatMap((path) => {
    const { kind } = nodeOnDisk(path);
    if (kind === 'refused' || basename(path) === 'gridsoccer.py') return [];
    const isPackage = kind === 'folder' && isFile(join(path, '__init__.py'));
    const files = (isPackage ? codeUnder(path) : [path]).filter((file) => isSourceText(file) && isFile(file));
    return files.length > 0 && !files.some(plays) ? { path, files } : [];
  });
}

/** Whether any of this code has the file's name in a string or an import. */
export function isMentioned(name: string, code: readonly string[]): boolean {
  const stem = name
    .replace(/(\.tar)?\.[^.]*$/, '')
    .replace(/[^\p{L}\p{N}]/gu, (sign) => `\\u{${sign.codePointAt(0)?.toString(16)}}`);
  const mention = new RegExp(
    `(?:[/"']|\\b(?:import|from|source)\\s+(?:\\w+, *){0,20})${stem}(?![\\p{L}\\p{N}_-])`,
    'u',
  );
  return code.some((path) => mention.test(peekCode(path)));
}

/** Whether a file of code imports, includes or sources the module at `path`, going by its name. */
export function importsModule(importer: string, path: string): boolean {
  const { name, base, ext } = parse(path);
  const isPython = isNotebook(importer) || endingOf(importer) === '.py';
  if (isPython !== ['.py', ''].includes(ext)) return false;
  const text = peekCode(importer);
  if (isPython) return importedNames(text).includes(name);
  return text.includes(base) || ['.js', "'", '"'].some((next) => text.includes(`./${name}${next}`));
}

/** The helpers that a team's folder imports and lacks, and those that they import. */
export function helpersNeededBy(folder: string, helpers: readonly Helper[]): Helper[] {
  if (helpers.length === 0) return [];
  const code = new Set(codeUnder(folder));
  const ownNames = [...code].flatMap((path) => relative(folder, path).split(/[/\\]/));
  const own = new Set(ownNames.map((name) => parse(name).name));
  const lacking = helpers.filter(
    ({ path }) =>
      !own.has(parse(path).name) &&
      ![...code].some((file) => existsSync(join(dirname(file), basename(path)))),
  );
  const needed = new Set<Helper>();
  for (const importer of code) {
    for (const helper of lacking.filter(({ path }) => importsModule(importer, path))) {
      needed.add(helper);
      for (const file of helper.files) code.add(file);
    }
  }
  return [...needed];
}

// Teams in Python: which files are theirs.
import { existsSync, statSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { endingOf, filesUnder, isFile, isLitter, namesIn, pathsIn, peek } from '../folders.ts';
import type { Language } from '../language.ts';
import type { TeamSources } from '../sources.ts';
import type { ProgramCode } from '../team-code.ts';
import { dataNamedAmong } from './data-files.ts';
import { packFiles } from './files.ts';
import { entryModuleOf, withEntryModule } from './python-entry.ts';

const TEAM_CLASS = /^class[ \t]+[^\s(]+[ \t]*\([^)]{0,300}\bTeam\b/m;
const SUBCLASS = /^class[ \t]+\w+[ \t]*\(\s*\w/m;
const IMPORT = /(?:^|[;:])[ \t]*(?:from[ \t]+([^\s#]+)[ \t]+)?import[ \t]*(\([^)]{0,2000}\)|[^#;\n]+)/gm;

const isModule = (path: string) => endingOf(path) === '.py' && isFile(path);

const definesTeam = (path: string) => TEAM_CLASS.test(peek(path));

/** The first part of each name that a module imports: `a` for `import a.b`, `from a import b` or `from . import a`. */
export function importedNames(source: string): string[] {
  return [...source.replace(/\\\r?\n/g, ' ').matchAll(IMPORT)]
    .flatMap(([, from = '', names]) => (/[^.]/.test(from) ? [from] : names.split(',')))
    .flatMap((name) => /[\p{L}\p{N}_]+/u.exec(name) ?? []);
}

/** The only neighbour that defines a team is the entry itself, so that a script which trains or tests it is not run. */
function mayImportTeam(path: string): boolean {
  const folder = dirname(path);
  const neighbours = namesIn(folder).map((name) => join(folder, name));
  if (neighbours.filter((other) => isModule(other) && definesTeam(other)).length === 1) return false;
  const text = peek(path);
  const isOwn = (name: string) =>
    name === basename(folder) || existsSync(join(folder, name)) || existsSync(join(folder, `${name}.py`));
  const names = importedNames(text);
  if (/\bclass\s/.test(text) && names.includes('gridsoccer')) return true;
  return /\b(from|class)\s/.test(text) && names.some((name) => name !== 'gridsoccer' && isOwn(name));
}

/** The files of a module or package beside a lone file. One that is a team is somebody else's, and has none. */
function helperFiles(sources: TeamSources, name: string): string[] {
  const path = join(sources.root, name);
  if (isLitter(`${name}.py`) || isLitter(name)) return [];
  const isOwnModule = isFile(`${path}.py`) && !sources.isForeign(`${path}.py`);
  const isPackage =
    !isOwnModule && statSync(path, { throwIfNoEntry: false })?.isDirectory() && !sources.isForeign(path);
  const files = (isPackage ? [...filesUnder(path)] : [`${path}.py`]).filter(isModule);
  return files.some(definesTeam) ? [] : files;
}

export async function packPython(sources: TeamSources): Promise<ProgramCode> {
  const module = await entryModuleOf(sources);
  const textAt = (path: string) => (path === sources.entry && module ? module.text : sources.readText(path));
  const code = packFiles(
    sources,
    'python',
    (path) => [...new Set(importedNames(textAt(path)))].flatMap((name) => helperFiles(sources, name)),
    (path) => dataNamedAmong(textAt(path), pathsIn(sources.root)),
  );
  const files = module ? withEntryModule(code.files, module) : code.files;
  sources.doubt = module?.doubtWith?.(files);
  return sources.isFolder ? { ...code, files, packageName: basename(sources.root) } : { ...code, files };
}

/** `class Mine(Base)` in team.py does not show that it is a team, so the file that defines `Base` is the entry. */
function warningsFor(sources: TeamSources): string[] {
  const entry = sources.nameOf(sources.entry);
  const passedOver = ['team.py', 'main.py'].filter(
    (name) =>
      sources.isFolder &&
      !['team.py', 'main.py'].includes(basename(entry)) &&
      SUBCLASS.test(peek(join(sources.root, name))),
  );
  return passedOver.map(
    (name) =>
      `${entry} is the team that plays. If you meant the class in ${name}, write it as class Name(Base, Team).`,
  );
}

export const python: Language = {
  extensions: ['.py'],
  entryNames: ['team', 'main', '__init__'],
  goesByContent: true,
  bringsWholeFolder: true,
  definesTeam,
  mayImportTeam,
  pack: packPython,
  warningsFor,
};

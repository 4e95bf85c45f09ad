// What a worker must have in common with a run's own machine, so that games go there as they would here.
import { MissingProgramError } from '../common/errors.ts';
import { packageText } from '../common/paths.ts';
import { ENGINE_VERSION } from '../judge/judge.ts';
import { textOf } from '../pack/program/files.ts';
import { importedNames } from '../pack/program/python.ts';
import type { ProgramCode, TeamCode } from '../pack/team-code.ts';
import { bubblewrap } from '../process/bubblewrap.ts';
import { interpreterOf, isInstalled } from '../runtime/program/executable.ts';
import { findPython } from '../runtime/program/python.ts';
import { findTcl } from '../runtime/program/tcl.ts';
import { releaseOf } from './python-packages.ts';

/** The package's version, and the build's digest of all the source that could change a game or a batch. */
export const ENGINE = `${ENGINE_VERSION}+${packageText('dist/engine-digest.txt')}`;

/** By name, what the run's machine has, such as `{ Python: '3.12' }`. */
export type Needs = Readonly<Record<string, string>>;

const NONE = 'none';
const MODULE = 'Python module ';
const INTERPRETER = 'the program ';
const PROGRAMS = 'the line protocol';
/** Teams with one of these needs have no sandbox but bubblewrap. */
const UNSANDBOXED = ['Python', PROGRAMS];

const FACTS: ReadonlyMap<string, () => string> = new Map([
  ['gridsoccer', () => ENGINE],
  // Functions such as sin and pow round differently from one to another.
  ['platform', () => `${process.platform} ${process.arch}`],
  ['Node', () => process.versions.node.split('.')[0]],
  ['Python', () => findPython().version.join('.')],
  ['Tcl', () => findTcl().version],
  [PROGRAMS, () => 'installed'],
]);

function versionHere(need: string): string {
  try {
    if (need.startsWith(INTERPRETER)) return isInstalled(need.slice(INTERPRETER.length)) ? 'installed' : NONE;
    if (!need.startsWith(MODULE)) return FACTS.get(need)?.() ?? NONE;
    const module = need.slice(MODULE.length);
    return releaseOf(module) ?? (findPython().modules.includes(module) ? 'installed' : NONE);
  } catch (error) {
    if (error instanceof MissingProgramError) return NONE;
    throw error;
  }
}

/** Those that this machine lacks count too, because a team may do without one and play differently. */
function modulesOutside({ files, packageName }: ProgramCode): string[] {
  const own = new Set(['gridsoccer', packageName, ...files.flatMap(({ name }) => name.split(/[/.]/))]);
  const isStandard = (module: string) => !releaseOf(module) && findPython().modules.includes(module);
  return files
    .filter(({ name }) => name.endsWith('.py'))
    .flatMap((file) => importedNames(textOf(file)))
    .filter((module) => !own.has(module) && !isStandard(module));
}

/** The need that says what runs a team. Built-in teams play alike everywhere. */
export function runtimeOf(code: TeamCode): string {
  if (code.kind !== 'program') return code.kind === 'built-in' ? 'gridsoccer' : 'Node';
  return { python: 'Python', tcl: 'Tcl', any: PROGRAMS }[code.language];
}

function extrasOf(code: TeamCode): string[] {
  if (code.kind !== 'program' || code.language === 'tcl') return [];
  if (code.language === 'python') return modulesOutside(code).map((module) => MODULE + module);
  const interpreter = interpreterOf(code.files[0]);
  return interpreter ? [INTERPRETER + interpreter] : [];
}

export function needsOf(code: TeamCode): Needs {
  const names = ['gridsoccer', ...(code.kind === 'built-in' ? [] : ['platform']), runtimeOf(code)];
  return Object.fromEntries([...names, ...extrasOf(code)].map((name) => [name, versionHere(name)]));
}

/** Why this machine cannot play games with these needs, if it cannot. `trust` waives bubblewrap. */
export function whyUnmet(needs: Needs, trust: boolean): string | undefined {
  // A module's need means nothing if the engine or the interpreter differs, so those come first.
  for (const name of new Set(['gridsoccer', ...FACTS.keys(), ...Object.keys(needs)])) {
    if (name !== 'gridsoccer' && !Object.hasOwn(needs, name)) continue;
    const here = versionHere(name);
    if (here !== needs[name]) return `for ${name}, the run has ${needs[name]} and the worker has ${here}`;
  }
  const problem = !trust && UNSANDBOXED.some((name) => name in needs) && bubblewrap().problem;
  return problem
    ? `Python and other programs would not be isolated, as ${problem.replace(/\.$/, '')}`
    : undefined;
}

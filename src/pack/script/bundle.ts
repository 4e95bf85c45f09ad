// Bundles a TypeScript or JavaScript team on disk, with its local imports, into one function.
import { isBuiltin } from 'node:module';
import { Script } from 'node:vm';
import { TraceMap } from '@jridgewell/trace-mapping';
import type { Loader } from 'esbuild';
import { LoadError, plainly } from '../../common/errors.ts';
import { packageText } from '../../common/paths.ts';
import { describeFailure, failureOfThrown } from '../../game/fault.ts';
import { endingOf } from '../folders.ts';
import type { TeamSources } from '../sources.ts';
import type { ScriptCode, TeamCode } from '../team-code.ts';
import { BUILT_IN_TEAMS, CompileError, compile, type ScriptFiles } from './compile.ts';
import { sourceAt } from './places.ts';
import { filesMeantBy } from './resolve.ts';
import { BUNDLE_NAME } from './wrapper.ts';

export const EXTENSIONS = ['.ts', '.js', '.mts', '.mjs', '.cts', '.cjs'];

/** Whether the built-in teams' code is in a team's bundle. */
export function importsBuiltInTeams(code: TeamCode): boolean {
  return code.kind === 'script' && JSON.parse(code.sourceMap).sources.includes(`package:${BUILT_IN_TEAMS}`);
}

function loaderFor(path: string): Loader {
  const extension = endingOf(path);
  if (extension === '.json') return 'json';
  if (EXTENSIONS.includes(extension)) return extension.endsWith('ts') ? 'ts' : 'js';
  throw new LoadError('a team can import only TypeScript, JavaScript and JSON files');
}

function refusal(name: string): string {
  const reason = isBuiltin(name)
    ? 'teams have no files, network or other parts of Node'
    : 'it is not a local file';
  return `cannot import ${name}: ${reason}. A team may import gridsoccer, gridsoccer/kit and its own files (./…).`;
}

function filesOf(sources: TeamSources): ScriptFiles {
  return {
    root: sources.root,
    entry: sources.entry,
    entryName: sources.nameOf(sources.entry),
    resolve(specifier, importersFolder) {
      if (!specifier.startsWith('.')) throw new LoadError(refusal(specifier));
      const files = filesMeantBy(specifier, importersFolder);
      const file = files.find((found) => !sources.isForeign(found)) ?? files[0];
      if (!file) throw new LoadError(`Could not resolve ${JSON.stringify(specifier)}`);
      return file;
    },
    read(path) {
      try {
        return { loader: loaderFor(path), contents: sources.readText(path) };
      } catch (error) {
        throw plainly(error, sources.root);
      }
    },
    packageBundle: (name) => packageText(`dist/bundles/${name}.js`),
  };
}

/** esbuild lets through sloppy code in a CommonJS file, such as `with`, which the strict bundle cannot hold. */
function compiled(code: ScriptCode): ScriptCode {
  try {
    new Script(code.factory, { filename: BUNDLE_NAME });
    return code;
  } catch (error) {
    // Node starts such a stack with the place, the source line, and carets under the fault.
    const [place, , carets = ''] = String((error as Error).stack).split('\n');
    const column = Math.max(carets.indexOf('^'), 0) + 1;
    const where = sourceAt(new TraceMap(code.sourceMap), Number(place.split(':').at(-1)), column);
    const failure = { ...failureOfThrown(error), file: code.entry, ...where?.place };
    throw new LoadError(describeFailure(failure), { failure });
  }
}

export async function bundle(sources: TeamSources): Promise<ScriptCode> {
  try {
    return compiled(await compile(await import('esbuild'), filesOf(sources)));
  } catch (error) {
    throw error instanceof CompileError ? new LoadError(error.message, error) : error;
  }
}

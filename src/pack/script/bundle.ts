// Bundles a TypeScript or JavaScript team, with its local imports, into one function.
import { isBuiltin } from 'node:module';
import { Script } from 'node:vm';
import { TraceMap } from '@jridgewell/trace-mapping';
import type { BuildFailure, Loader, Message, Plugin } from 'esbuild';
import { LoadError, plainly } from '../../common/errors.ts';
import { excerptOf } from '../../common/excerpt.ts';
import { packageText } from '../../common/paths.ts';
import * as kit from '../../kit/index.ts';
import { endingOf } from '../folders.ts';
import type { TeamSources } from '../sources.ts';
import type { ScriptCode, TeamCode } from '../team-code.ts';
import { placeIn } from './places.ts';
import { filesMeantBy } from './resolve.ts';
import { BUNDLE_NAME, FACTORY_HEAD, KIT_PARAMETER } from './wrapper.ts';

export const EXTENSIONS = ['.ts', '.js', '.mts', '.mjs', '.cts', '.cjs'];

/** esbuild would follow this comment to a file that is not one of the team's. */
const SOURCE_MAP_COMMENT = /^\/\/[#@] sourceMappingURL=.*/gm;

const BUILT_IN_TEAMS = 'gridsoccer/teams';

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

function teamFilesOnly(sources: TeamSources): Plugin {
  return {
    name: 'team',
    setup(build) {
      build.onResolve({ filter: /^gridsoccer(\/kit)?$/ }, ({ path }) => ({ path, namespace: 'package' }));
      // The library imports the built-in teams, which are left out unless the team uses them.
      build.onResolve({ filter: /\/teams\//, namespace: 'package' }, () => ({
        path: BUILT_IN_TEAMS,
        namespace: 'package',
        sideEffects: false,
      }));
      build.onResolve({ filter: /./ }, ({ path, kind, resolveDir }) => {
        if (kind === 'entry-point') return { path: sources.entry };
        if (!path.startsWith('.')) return { errors: [{ text: refusal(path) }] };
        const files = filesMeantBy(path, resolveDir);
        const file = files.find((found) => !sources.isForeign(found)) ?? files[0];
        return file ? { path: file } : { errors: [{ text: `Could not resolve ${JSON.stringify(path)}` }] };
      });
      // The kit is evaluated once and handed in. Naming its exports turns a misspelt import into an error.
      build.onLoad({ filter: /kit$/, namespace: 'package' }, () => ({
        contents: `export const { ${Object.keys(kit).join(', ')} } = ${KIT_PARAMETER};`,
      }));
      build.onLoad({ filter: /./, namespace: 'package' }, ({ path }) => ({
        contents: packageText(`dist/bundles/${path === BUILT_IN_TEAMS ? 'teams' : 'library'}.js`),
      }));
      build.onLoad({ filter: /./ }, ({ path }) => {
        try {
          return {
            loader: loaderFor(path),
            contents: sources.readText(path).replace(SOURCE_MAP_COMMENT, ''),
          };
        } catch (error) {
          return { errors: [{ text: plainly(error, sources.root).message }] };
        }
      });
    },
  };
}

function loadError({ text, location }: Message): LoadError {
  const reason = text
    .replace('package:gridsoccer', 'gridsoccer')
    .replace(/^Top-level await .*/, 'a team cannot use await outside a function: it must answer at once');
  if (!location) return new LoadError(reason);
  const { file, line, column, lineText } = location;
  // esbuild counts columns in bytes.
  const characters = Buffer.from(lineText).subarray(0, column).toString().length;
  return new LoadError(`${file}:${line}:${characters + 1}: ${reason}`, {
    excerpt: excerptOf(lineText, line, characters),
  });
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
    const where = placeIn(new TraceMap(code.sourceMap), Number(place.split(':').at(-1)), column);
    throw new LoadError(`${where?.label ?? code.entry}: ${error}`);
  }
}

export async function bundle(sources: TeamSources): Promise<ScriptCode> {
  const { build } = await import('esbuild');
  try {
    const { outputFiles } = await build({
      entryPoints: ['entry'],
      absWorkingDir: sources.root,
      outfile: 'bundle.js',
      write: false,
      bundle: true,
      format: 'cjs',
      platform: 'neutral',
      target: 'es2023',
      // A real import() rejects with an error of the host's realm, which would lead the team out of its own.
      supported: { 'dynamic-import': false, hashbang: false },
      // A tsconfig.json near the team must not change how it plays.
      tsconfigRaw: '{}',
      banner: { js: FACTORY_HEAD },
      footer: { js: '})' },
      legalComments: 'none',
      sourcemap: 'external',
      logLevel: 'silent',
      plugins: [teamFilesOnly(sources)],
    });
    const output = (ending: string) => outputFiles.find(({ path }) => path.endsWith(ending))?.text ?? '';
    return compiled({
      kind: 'script',
      entry: sources.nameOf(sources.entry),
      factory: output('.js'),
      sourceMap: output('.map'),
    });
  } catch (error) {
    const first = (error as BuildFailure).errors?.[0];
    throw first ? loadError(first) : error;
  }
}

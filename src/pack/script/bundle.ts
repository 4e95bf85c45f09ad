// Bundles a TypeScript or JavaScript team, with its local imports, into one function.
import { readFile } from 'node:fs/promises';
import { isBuiltin } from 'node:module';
import { extname, parse } from 'node:path';
import { fileURLToPath } from 'node:url';
import { Script } from 'node:vm';
import type { BuildFailure, Loader, Message, Plugin } from 'esbuild';
import { LoadError, plainly } from '../../common/errors.ts';
import * as kit from '../../kit/index.ts';
import { BUNDLE_NAME, excerptOf, explainer } from '../../runtime/script/explain.ts';
import { FACTORY_HEAD, KIT_PARAMETER } from '../../runtime/script/factory.ts';
import type { TeamSources } from '../sources.ts';
import type { Host, ScriptCode } from '../team-code.ts';

const EXTENSIONS = ['.ts', '.js', '.mts', '.mjs', '.cts', '.cjs'];
const ENTRY_NAMES = ['index', 'team', 'main'];
const LIBRARY = fileURLToPath(new URL('../../bundles/library.js', import.meta.url));

function loaderFor(path: string): Loader {
  const extension = extname(path).toLowerCase();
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
      build.onResolve({ filter: /^[^.]/ }, ({ path, kind }) =>
        kind === 'entry-point' ? undefined : { errors: [{ text: refusal(path) }] },
      );
      // The kit is evaluated once and handed in. Naming its exports turns a misspelt import into an error.
      build.onLoad({ filter: /kit$/, namespace: 'package' }, () => ({
        contents: `export const { ${Object.keys(kit).join(', ')} } = ${KIT_PARAMETER};`,
      }));
      build.onLoad({ filter: /./, namespace: 'package' }, async () => ({
        contents: await readFile(LIBRARY),
      }));
      build.onLoad({ filter: /./ }, ({ path }) => {
        try {
          return { loader: loaderFor(path), contents: sources.readText(path) };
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
    const frame = `${place}:${Math.max(carets.indexOf('^'), 0) + 1}`;
    throw new LoadError(explainer(code)('crash', `${error}\n    at ${frame}`).message);
  }
}

async function pack(sources: TeamSources): Promise<ScriptCode> {
  const { build } = await import('esbuild');
  try {
    const { outputFiles } = await build({
      entryPoints: [sources.entry],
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
      preserveSymlinks: true,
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

export const scriptHost: Host = {
  extensions: EXTENSIONS,
  entryAmong(names, folderName) {
    const scripts = names.filter((name) => EXTENSIONS.includes(extname(name).toLowerCase()));
    // TypeScript first: JavaScript of the same name beside it is likely to be its output.
    scripts.sort((a, b) => Number(b.endsWith('ts')) - Number(a.endsWith('ts')));
    for (const stem of [...ENTRY_NAMES, folderName]) {
      const entry = scripts.find((name) => parse(name).name === stem);
      if (entry) return entry;
    }
    return scripts.length === 1 ? scripts[0] : undefined;
  },
  pack,
};

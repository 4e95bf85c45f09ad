// The one compiler for script teams. It needs no Node, so the studio runs it too, on esbuild's portable build.
import type { BuildFailure, build, Loader, Message, Plugin } from 'esbuild';
import { excerptOf } from '../../common/excerpt.ts';
import { type Failure, TeamFault } from '../../game/fault.ts';
import * as kit from '../../kit/index.ts';
import type { ScriptCode } from '../team-code.ts';
import { FACTORY_HEAD, KIT_PARAMETER } from './wrapper.ts';

/** esbuild would follow this comment to a file that is not one of the team's. */
const SOURCE_MAP_COMMENT = /^\/\/[#@] sourceMappingURL=.*/gm;

export const BUILT_IN_TEAMS = 'gridsoccer/teams';

/** `gridsoccer` without the built-in teams, or those teams. */
export type PackageBundle = 'library' | 'teams';

/** A team's files, by absolute paths. What `resolve` or `read` throws is reported at the import. */
export interface ScriptFiles {
  readonly root: string;
  readonly entry: string;
  /** The entry file's path from the root. */
  readonly entryName: string;
  resolve(specifier: string, importersFolder: string): string;
  read(path: string): { readonly loader: Loader; readonly contents: string };
  /** The text of a bundle in dist/bundles. */
  packageBundle(name: PackageBundle): string;
}

export class CompileError extends TeamFault {
  readonly excerpt: string | undefined;

  constructor(failure: Failure, excerpt?: string) {
    super(failure);
    this.excerpt = excerpt;
  }
}

function reportingErrors<Result>(attempt: () => Result): Result | { errors: { text: string }[] } {
  try {
    return attempt();
  } catch (error) {
    return { errors: [{ text: (error as Error).message }] };
  }
}

function teamFilesOnly(files: ScriptFiles): Plugin {
  return {
    name: 'team',
    setup({ onResolve, onLoad }) {
      onResolve({ filter: /^gridsoccer(\/kit)?$/ }, ({ path }) => ({ path, namespace: 'package' }));
      // The library imports the built-in teams, which are left out unless the team uses them.
      onResolve({ filter: /\/teams\//, namespace: 'package' }, () => ({
        path: BUILT_IN_TEAMS,
        namespace: 'package',
        sideEffects: false,
      }));
      onResolve({ filter: /./ }, ({ path, kind, resolveDir }) =>
        reportingErrors(() => ({
          path: kind === 'entry-point' ? files.entry : files.resolve(path, resolveDir),
        })),
      );
      // The kit is evaluated once and handed in. Naming its exports turns a misspelt import into an error.
      onLoad({ filter: /kit$/, namespace: 'package' }, () => ({
        contents: `export const { ${Object.keys(kit).join(', ')} } = ${KIT_PARAMETER};`,
      }));
      onLoad({ filter: /./, namespace: 'package' }, ({ path }) => ({
        contents: files.packageBundle(path === BUILT_IN_TEAMS ? 'teams' : 'library'),
      }));
      onLoad({ filter: /./ }, ({ path }) =>
        reportingErrors(() => {
          const { loader, contents } = files.read(path);
          return { loader, contents: contents.replace(SOURCE_MAP_COMMENT, '') };
        }),
      );
    },
  };
}

function compileError({ text, location, notes }: Message): CompileError {
  const words = text
    .replace('package:gridsoccer', 'gridsoccer')
    .replace(/^Top-level await .*/, 'a team cannot use await outside a function: it must answer at once');
  const meant = notes.map((note) => /^Did you mean to import "(\w+)"/.exec(note.text)?.[1]).find(Boolean);
  const isSecondTeam = text === 'Multiple exports with the same name "default"';
  const hint = isSecondTeam
    ? 'A file holds one team. Move the other to a file of its own.'
    : meant && `Did you mean ${meant}?`;
  if (!location) return new CompileError({ kind: 'crash', words });
  const { file, line, column, lineText } = location;
  // esbuild counts columns in bytes.
  const characters = new TextDecoder().decode(new TextEncoder().encode(lineText).subarray(0, column)).length;
  return new CompileError(
    { kind: 'crash', file, line, column: characters + 1, words, hint },
    excerptOf(lineText, line, characters),
  );
}

/** Bundles a team into one function, or throws a `CompileError`. */
export async function compile(esbuild: { build: typeof build }, files: ScriptFiles): Promise<ScriptCode> {
  try {
    const { outputFiles } = await esbuild.build({
      entryPoints: ['entry'],
      absWorkingDir: files.root,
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
      plugins: [teamFilesOnly(files)],
    });
    const output = (ending: string) => outputFiles.find(({ path }) => path.endsWith(ending))?.text ?? '';
    return { kind: 'script', entry: files.entryName, factory: output('.js'), sourceMap: output('.map') };
  } catch (error) {
    const first = (error as BuildFailure).errors?.[0];
    throw first ? compileError(first) : error;
  }
}

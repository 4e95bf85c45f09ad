// Compiles the editor's team with the command line's compiler.
import { TraceMap } from '@jridgewell/trace-mapping';
import * as esbuild from 'esbuild-wasm';
import { CompileError, compile, type PackageBundle } from '../../pack/script/compile.ts';
import { sourceAt } from '../../pack/script/places.ts';
import type { ScriptCode } from '../../pack/team-code.ts';
import { FaultLocator } from '../../runtime/script/trace/locator.ts';
import { bundleIn, lazily } from '../sandbox/bundles.ts';
import { CodeError } from '../sandbox/code-error.ts';
import { STUDIO_LANGUAGES } from '../sandbox/languages.ts';
import { checkWebAssembly, unpack } from '../sandbox/packed.ts';

const ENTRY = STUDIO_LANGUAGES.typescript.fileName;

/** What compiler.js holds. scripts/build-typescript.js writes it. */
interface CompilerBundle extends Readonly<Record<PackageBundle, string>> {
  readonly wasm: string;
}

export interface CompiledTeam {
  readonly code: ScriptCode;
  readonly locator: FaultLocator;
}

const loadBundle = bundleIn<CompilerBundle>('compiler.js', 'The compiler');

const startCompiler = lazily(async () => {
  checkWebAssembly();
  const { wasm } = await loadBundle();
  await esbuild.initialize({ wasmModule: await WebAssembly.compileStreaming(unpack('esbuild.wasm', wasm)) });
  return esbuild;
});

function refuseImport(specifier: string): never {
  throw new Error(`cannot import ${specifier}. Here a team imports only gridsoccer and gridsoccer/kit.`);
}

/** The locator parses the bundle as strict code, and so refuses what the command line's engine would. */
function locatorFor(code: ScriptCode): FaultLocator {
  try {
    return new FaultLocator(code);
  } catch (error) {
    const { message, loc } = error as Error & { loc?: { line: number; column: number } };
    if (!loc) throw error;
    const place = sourceAt(new TraceMap(code.sourceMap), loc.line, loc.column + 1)?.place;
    const words = message.replace(/ \(\d+:\d+\)$/, '');
    throw new CodeError({ kind: 'crash', file: ENTRY, ...place, words });
  }
}

/** Throws a `CodeError` if the text is at fault. */
export async function compileTeam(source: string): Promise<CompiledTeam> {
  const compiler = await startCompiler();
  const bundle = await loadBundle();
  const code = await compile(compiler, {
    root: '/',
    entry: `/${ENTRY}`,
    entryName: ENTRY,
    resolve: refuseImport,
    read: () => ({ loader: 'ts', contents: source }),
    packageBundle: (name) => bundle[name],
  }).catch((error) => {
    throw error instanceof CompileError ? new CodeError(error.failure) : error;
  });
  return { code, locator: locatorFor(code) };
}

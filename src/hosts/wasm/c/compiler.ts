// Finds the compiler, which is installed only by those who want it, and runs it in its thread.
import { once } from 'node:events';
import { existsSync, readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { Worker } from 'node:worker_threads';
import { LoadError } from '../../errors.ts';
import type { WasmCode } from '../../team-code.ts';
import type { BuildRequest } from './build.ts';
import type { BuildReply } from './worker.ts';

const PACKAGE = '@yowasp/clang';
const LONGEST_BUILD_MS = 180_000;
/** A warm compiler is several times as quick for the next team, and holds some 400 MB until then. */
const KEEP_WARM_MS = 5000;

const require = createRequire(import.meta.url);

export interface Compiler {
  readonly url: string;
  readonly version: string;
}

/** Looks beside gridsoccer, then from the working folder up, then among npm's global packages. */
export function findCompiler(): Compiler | undefined {
  // npm keeps those in `lib` beside its `bin`, or on Windows beside the commands themselves.
  const globalFolders = [process.argv[1] ?? process.execPath, process.execPath].flatMap((command) => [
    join(dirname(command), '../lib/node_modules'),
    join(dirname(command), 'node_modules'),
  ]);
  const folder = [require, createRequire(join(process.cwd(), 'any.js'))]
    .flatMap(({ resolve }) => resolve.paths(PACKAGE) ?? [])
    .concat(globalFolders)
    .map((modules) => join(modules, PACKAGE))
    .find((path) => existsSync(join(path, 'package.json')));
  if (!folder) return undefined;
  const { version, exports } = JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8'));
  return { version, url: pathToFileURL(join(folder, exports.default)).href };
}

export function missingCompiler(): LoadError {
  const version = require('../../../../package.json').peerDependencies[PACKAGE];
  return new LoadError(
    `teams in C and C++ need a compiler, which is not installed. Get it (100 MB) with:\n  npm install ${PACKAGE}@${version}`,
  );
}

let thread: Worker | undefined;
let cooling: NodeJS.Timeout | undefined;
let queue: Promise<unknown> = Promise.resolve();

function stopThread(): void {
  thread?.terminate();
  thread = undefined;
}

async function ask(compiler: Compiler, request: BuildRequest, limitMs: number): Promise<BuildReply> {
  clearTimeout(cooling);
  // Our own flags, such as --input-type, may not suit a thread.
  thread ??= new Worker(new URL('./worker.js', import.meta.url), { workerData: compiler.url, execArgv: [] });
  thread.ref();
  thread.postMessage(request);
  const signal = AbortSignal.timeout(limitMs);
  try {
    const [reply] = await once(thread, 'message', { signal });
    thread.unref();
    cooling = setTimeout(stopThread, KEEP_WARM_MS).unref();
    return reply;
  } catch (error) {
    stopThread();
    throw new LoadError(
      signal.aborted
        ? `compiling took more than ${limitMs / 1000} s`
        : `the compiler failed: ${(error as Error).message}`,
    );
  }
}

/** Compiles teams one at a time. Throws a `LoadError`. */
export async function compile(
  compiler: Compiler,
  request: BuildRequest,
  limitMs = LONGEST_BUILD_MS,
): Promise<WasmCode> {
  const turn = queue.then(() => ask(compiler, request, limitMs));
  queue = turn.catch(() => {});
  const reply = await turn;
  if ('refusal' in reply) throw new LoadError(reply.refusal.message, reply.refusal);
  return reply.code;
}

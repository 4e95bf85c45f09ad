// Finds the compiler, which is installed only by those who want it, and runs it in a process of its own.
import { type ChildProcess, fork } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { LoadError } from '../../common/errors.ts';
import type { WasmCode } from '../team-code.ts';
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
  const version = require('../../../package.json').peerDependencies[PACKAGE];
  return new LoadError(
    `teams in C and C++ need a compiler, which is not installed. Get it (100 MB) with:\n  npm install ${PACKAGE}@${version}`,
  );
}

let child: ChildProcess | undefined;
let cooling: NodeJS.Timeout | undefined;
let queue: Promise<unknown> = Promise.resolve();

function start({ url }: Compiler): ChildProcess {
  const started = fork(fileURLToPath(new URL('./process.js', import.meta.url)), [url], {
    // Left alone, V8 spends more time on optimising the compiler than the compiler spends on a team.
    execArgv: ['--wasm-tiering-budget=200000000'],
    stdio: ['ignore', 'ignore', 'ignore', 'ipc'],
    // In a group of its own, so that Ctrl-C is never taken for a team that broke the compiler.
    detached: process.platform !== 'win32',
  });
  started.unref();
  started.channel?.unref();
  return started;
}

function stop(): void {
  child?.kill('SIGKILL');
  child = undefined;
}

export interface Patience {
  readonly limitMs?: number;
  readonly signal?: AbortSignal;
}

function ask(
  compiler: Compiler,
  request: BuildRequest,
  { limitMs = LONGEST_BUILD_MS, signal }: Patience,
): Promise<BuildReply> {
  signal?.throwIfAborted();
  clearTimeout(cooling);
  const asked = child?.connected ? child : start(compiler);
  child = asked;
  return new Promise((resolve) => {
    const settle = (reply: BuildReply) => {
      clearTimeout(deadline);
      signal?.removeEventListener('abort', giveUp);
      asked.off('message', settle).off('exit', giveUp);
      if ('failure' in reply) stop();
      else cooling = setTimeout(stop, KEEP_WARM_MS).unref();
      resolve(reply);
    };
    const giveUp = () => settle({ failure: 'its process ended' });
    const deadline = setTimeout(settle, limitMs, { failure: `it took more than ${limitMs / 1000} s` });
    signal?.addEventListener('abort', giveUp);
    asked.on('message', settle).on('exit', giveUp);
    // If this fails, the process has ended.
    asked.send(request, () => {});
  });
}

/** Compiles teams one at a time. Throws a `LoadError`, or the signal's reason. */
export async function compile(
  compiler: Compiler,
  request: BuildRequest,
  patience: Patience,
): Promise<WasmCode> {
  const turn = queue.then(() => ask(compiler, request, patience));
  queue = turn.catch(() => {});
  const reply = await turn;
  patience.signal?.throwIfAborted();
  if ('failure' in reply) throw new LoadError(`the compiler did not finish: ${reply.failure}`);
  if ('refusal' in reply) throw new LoadError(reply.refusal.message, reply.refusal);
  return reply.code;
}

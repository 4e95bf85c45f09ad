// Finds the compiler, which is installed only by those who want it, and runs it in a process of its own.
import { type ChildProcess, fork } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { basename, dirname, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import envPaths from 'env-paths';
import pLimit from 'p-limit';
import { LoadError, MissingProgramError } from '../../common/errors.ts';
import { manifest, packagePath } from '../../common/paths.ts';
import { OUT_OF_REACH_OF_CTRL_C } from '../../process/confined.ts';
import type { WasmCode } from '../team-code.ts';
import type { BuildRequest } from './build.ts';
import type { BuildReply } from './worker.ts';

const PACKAGE = '@yowasp/clang';
/** Of the compiler's own CPU time, so that a busy machine refuses nobody. */
const LONGEST_BUILD_MS = 180_000;
/** A warm compiler is several times as quick for the next team, and holds some 400 MB until then. */
const KEEP_WARM_MS = 5000;

const require = createRequire(import.meta.url);

export interface Compiler {
  readonly url: string;
  readonly version: string;
}

/** Where someone who has no npm project keeps the compiler. */
const userFolder = () => envPaths('gridsoccer', { suffix: '' }).data;

/** Looks beside gridsoccer, from the working folder up, in the user's folder, and among npm's global packages. */
export function findCompiler(): Compiler | undefined {
  // npm keeps those in `lib` beside its `bin`, or on Windows beside the commands themselves.
  const globalFolders = [process.argv[1] ?? process.execPath, process.execPath].flatMap((command) => [
    join(dirname(command), '../lib/node_modules'),
    join(dirname(command), 'node_modules'),
  ]);
  const folder = [require, createRequire(join(process.cwd(), 'any.js'))]
    .flatMap(({ resolve }) => resolve.paths(PACKAGE) ?? [])
    .concat(join(userFolder(), 'node_modules'), globalFolders)
    .map((modules) => join(modules, PACKAGE))
    .find((path) => existsSync(join(path, 'package.json')));
  if (!folder) return undefined;
  const { version, exports } = JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8'));
  return { version, url: pathToFileURL(join(folder, exports.default)).href };
}

export function missingCompiler(): LoadError {
  const version = manifest().peerDependencies[PACKAGE];
  const isInWheel = basename(packagePath('.')) === '_product';
  const prefix = isInWheel ? `--prefix "${userFolder()}" ` : '';
  return new MissingProgramError(
    `teams in C and C++ need a compiler, which is not installed. Get it (100 MB) with:\n  npm install ${prefix}${PACKAGE}@${version}`,
  );
}

let child: ChildProcess | undefined;
let idleTimer: NodeJS.Timeout | undefined;
const oneAtATime = pLimit(1);

function start({ url }: Compiler): ChildProcess {
  const started = fork(packagePath('dist/pack/c/process.js'), [url], {
    // Left alone, V8 spends more time on optimising the compiler than the compiler spends on a team.
    execArgv: ['--wasm-tiering-budget=200000000'],
    stdio: ['ignore', 'ignore', 'ignore', 'ipc'],
    ...OUT_OF_REACH_OF_CTRL_C,
  });
  started.channel?.unref();
  return started;
}

function stop(): void {
  child?.kill('SIGKILL');
  child = undefined;
}

export interface CompileOptions {
  readonly limitMs?: number;
  readonly signal?: AbortSignal;
}

/** Resolves to nothing if the process ends, or at the signal. */
function ask(
  compiler: Compiler,
  request: BuildRequest,
  { limitMs = LONGEST_BUILD_MS, signal }: CompileOptions,
): Promise<BuildReply | undefined> {
  signal?.throwIfAborted();
  clearTimeout(idleTimer);
  const asked = child?.connected ? child : start(compiler);
  child = asked;
  // It keeps the command alive only while it has work.
  asked.ref();
  return new Promise((resolve) => {
    const settle = (reply?: BuildReply) => {
      asked.unref();
      signal?.removeEventListener('abort', giveUp);
      asked.off('message', settle).off('exit', giveUp);
      if (!reply || 'failure' in reply) stop();
      else idleTimer = setTimeout(stop, KEEP_WARM_MS).unref();
      resolve(reply);
    };
    const giveUp = () => settle();
    signal?.addEventListener('abort', giveUp);
    asked.on('message', settle).on('exit', giveUp);
    // If this fails, the process has ended.
    asked.send({ request, limitMs }, () => {});
  });
}

/** Compiles teams one at a time. Throws a `LoadError`, or the signal's reason. */
export async function compile(
  compiler: Compiler,
  request: BuildRequest,
  options: CompileOptions,
): Promise<WasmCode> {
  const once = () => ask(compiler, request, options);
  // Something else may have killed it, so that counts only if it happens again.
  const reply = await oneAtATime(async () => (await once()) ?? once());
  options.signal?.throwIfAborted();
  if (!reply) throw new LoadError('the compiler did not finish: its process ended');
  if ('failure' in reply) throw new LoadError(`the compiler did not finish: ${reply.failure}`);
  if ('refusal' in reply) throw new LoadError(reply.refusal.message, reply.refusal);
  return reply.code;
}

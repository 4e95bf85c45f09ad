// What is wrong with a team in TypeScript before it runs.

import type { Failure } from '../../game/fault.ts';
import { mistakesInScript } from '../../runtime/script/mistakes.ts';
import { bundleIn, lazily } from '../sandbox/bundles.ts';
import { CodeError } from '../sandbox/code-error.ts';
import { compileTeam } from './compiler.ts';

/** What checker.js holds. scripts/build-typescript.js writes it. */
interface CheckerBundle {
  readonly workerScript: string;
  readonly declarations: Readonly<Record<string, string>>;
}

const loadBundle = bundleIn<CheckerBundle>('checker.js', 'The type checker');

const startChecker = lazily(async () => {
  const { workerScript, declarations } = await loadBundle();
  const worker = new Worker(URL.createObjectURL(new Blob([workerScript], { type: 'text/javascript' })));
  worker.postMessage(declarations);
  return worker;
});

async function checkTypes(source: string): Promise<Failure[]> {
  const worker = await startChecker();
  const { port1, port2 } = new MessageChannel();
  worker.postMessage(source, [port2]);
  return new Promise((resolve) => {
    port1.onmessage = ({ data }: MessageEvent<Failure[]>) => {
      port1.close();
      resolve(data);
    };
  });
}

/** The compiler's error, or why a tool could not be loaded, or else what the types and the text show. */
export async function scriptProblems(source: string): Promise<Failure[]> {
  try {
    const { code } = await compileTeam(source);
    const byTypes = await checkTypes(source);
    const others = mistakesInScript(code).filter(({ line }) => !byTypes.some((each) => each.line === line));
    return [...byTypes, ...others].sort((one, other) => (one.line ?? 0) - (other.line ?? 0));
  } catch (error) {
    return [error instanceof CodeError ? error.failure : { kind: 'crash', words: (error as Error).message }];
  }
}

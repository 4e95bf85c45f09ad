// The thread, in the compiler's process, that does the work.
import { parentPort, workerData } from 'node:worker_threads';
import { LoadError } from '../../common/errors.ts';
import type { WasmCode } from '../team-code.ts';
import { type BuildRequest, buildTeam } from './build.ts';
import type { Clang } from './toolchain.ts';

export type BuildReply =
  | { readonly code: WasmCode }
  | { readonly failure: string }
  | { readonly refusal: Pick<LoadError, 'message' | 'excerpt' | 'failure'> };

const port = parentPort as NonNullable<typeof parentPort>;
const clang: Clang = await import(workerData);
// Without a listener it prints its progress in reading its own files.
await clang.runLLVM(null, {}, { fetchProgress() {} });

port.on('message', async (request: BuildRequest) => {
  try {
    port.postMessage({ code: await buildTeam(clang, request) } satisfies BuildReply);
  } catch (error) {
    if (!(error instanceof LoadError)) throw error;
    const { message, excerpt, failure } = error;
    port.postMessage({ refusal: { message, excerpt, failure } } satisfies BuildReply);
  }
});

// The compiler's process. Its main thread does no compiling, so that it can keep time and notice when we have gone.
import { Worker } from 'node:worker_threads';
import { packagePath } from '../../common/paths.ts';
import type { BuildRequest } from './build.ts';
import type { BuildReply } from './worker.ts';

const CHECK_EVERY_MS = 100;

const thread = new Worker(packagePath('dist/pack/c/worker.js'), { workerData: process.argv[2] });
let timer: NodeJS.Timeout | undefined;

function reply(message: BuildReply): void {
  clearInterval(timer);
  process.send?.(message);
}

process.on('message', ({ request, limitMs }: { request: BuildRequest; limitMs: number }) => {
  const before = process.cpuUsage();
  timer = setInterval(() => {
    const { user, system } = process.cpuUsage(before);
    if ((user + system) / 1000 > limitMs)
      reply({ failure: `it took more than ${limitMs / 1000} s of CPU time` });
  }, CHECK_EVERY_MS);
  thread.postMessage(request);
});
thread.on('message', reply);
thread.on('error', ({ message }) => reply({ failure: message }));
// An orderly exit would wait for V8 to finish optimising the compiler.
process.on('disconnect', () => process.kill(process.pid, 'SIGKILL'));

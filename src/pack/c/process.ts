// The compiler's process. Its main thread only passes messages on, so that it notices when we have gone.
import { Worker } from 'node:worker_threads';

const thread = new Worker(new URL('./worker.js', import.meta.url), { workerData: process.argv[2] });
process.on('message', (request) => thread.postMessage(request));
thread.on('message', (reply) => process.send?.(reply));
thread.on('error', ({ message }) => process.send?.({ failure: message }));
// An orderly exit would wait for V8 to finish optimising the compiler.
process.on('disconnect', () => process.kill(process.pid, 'SIGKILL'));

// The whole script of the sandboxed frame. A worker made from a blob is bound by its maker's policy.
import type { WorkerReport } from './messages.ts';

self.onmessage = ({ data, ports: [page], source }: MessageEvent<{ script: string }>) => {
  if (source !== parent) return;
  const worker = new Worker(URL.createObjectURL(new Blob([data.script], { type: 'text/javascript' })));
  worker.onmessage = (report) => page.postMessage(report.data);
  worker.onerror = (error) => {
    error.preventDefault();
    const message = error.message?.replace(/^Uncaught /, '') ?? 'the browser would not start a worker';
    page.postMessage({ kind: 'failed', message } satisfies WorkerReport);
  };
  page.onmessage = (request) => worker.postMessage(request.data);
};

import type { Failure } from '../../game/fault.ts';
import type { Recording } from '../../game/match.ts';
import type { Trace } from '../../runtime/script/trace/tracer.ts';
import { CodeError } from './code-error.ts';
import type { Calling, WorkerReport } from './messages.ts';

/** No network of any kind. It is in the frame itself, since a static host sends no headers of ours. */
const POLICY = "default-src 'none'; script-src 'unsafe-inline' 'wasm-unsafe-eval'; worker-src blob:";
/** Waiting is counted in checks and not by the clock, so that a busy or sleeping page blames no team. */
const CHECK_EVERY_MS = 100;
/** Long enough for a slow phone to start Python. */
const ANSWER_LIMIT_MS = 90_000;

export interface SandboxListener {
  readonly signal?: AbortSignal;
  onGame?(recording: Recording, trace?: Trace): void;
  onChecked?(failures: readonly Failure[]): void;
}

/** A worker in a sandboxed frame, which takes one request at a time. */
export class Sandbox<Request> {
  readonly #frame = document.createElement('iframe');
  readonly #port: MessagePort;

  constructor(script: string) {
    const { port1, port2 } = new MessageChannel();
    this.#port = port1;
    const frame = this.#frame;
    frame.hidden = true;
    frame.sandbox.add('allow-scripts');
    frame.srcdoc = `<meta http-equiv="Content-Security-Policy" content="${POLICY}"><script>${FRAME_SCRIPT}</script>`;
    frame.onload = () => frame.contentWindow?.postMessage({ script }, '*', [port2]);
    document.body.append(frame);
  }

  /** Resolves when the request is done or, if a team hangs, to the last call that the worker reported. */
  async ask(
    request: Request,
    { signal, onGame, onChecked }: SandboxListener = {},
  ): Promise<Calling | undefined> {
    signal?.throwIfAborted();
    let watchdog = 0;
    try {
      return await new Promise((resolve, reject) => {
        let calling: Calling | undefined;
        let waitedMs = 0;
        signal?.addEventListener('abort', () => reject(signal.reason));
        this.#port.onmessage = ({ data }: MessageEvent<WorkerReport>) => {
          calling = data.kind === 'calling' ? data : undefined;
          waitedMs = 0;
          if (data.kind === 'played') onGame?.(data.recording, data.trace);
          if (data.kind === 'checked') onChecked?.(data.failures);
          if (data.kind === 'done') resolve(undefined);
          if (data.kind === 'unloadable') reject(new CodeError(data.failure, data.trace));
          if (data.kind === 'failed') reject(new Error(data.message));
        };
        watchdog = window.setInterval(() => {
          waitedMs += CHECK_EVERY_MS;
          if (waitedMs > (calling?.limitMs ?? Infinity)) resolve(calling);
          if (waitedMs > ANSWER_LIMIT_MS)
            reject(new Error('The worker that plays the games does not answer.'));
        }, CHECK_EVERY_MS);
        this.#port.postMessage(request);
      });
    } finally {
      clearInterval(watchdog);
    }
  }

  close(): void {
    this.#port.close();
    this.#frame.remove();
  }
}

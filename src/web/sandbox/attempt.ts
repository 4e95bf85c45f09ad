import type { Recording } from '../../game/match.ts';
import { DEFAULT_LIMITS } from '../../judge/limits.ts';
import { CodeError } from './compile.ts';
import { atLine } from './lines.ts';
import type { Job, Report } from './messages.ts';

/** No network of any kind. It is in the frame itself, since a static host sends no headers of ours. */
const POLICY = "default-src 'none'; script-src 'unsafe-inline'; worker-src blob:";
/** Silence is counted in beats and not by the clock, so that a busy or sleeping page blames nobody. */
const BEAT_MS = 100;
const START_LIMIT_MS = 30_000;

type Calling = Extract<Report, { kind: 'calling' }>;

const limitMs = ({ name }: Calling) => (name === 'create' ? DEFAULT_LIMITS.loadMs : DEFAULT_LIMITS.turnMs);

function openFrame(script: string, job: Job, port: MessagePort): HTMLIFrameElement {
  const frame = document.createElement('iframe');
  frame.hidden = true;
  frame.sandbox.add('allow-scripts');
  frame.srcdoc = `<meta http-equiv="Content-Security-Policy" content="${POLICY}"><script>${FRAME_SCRIPT}</script>`;
  frame.onload = () => frame.contentWindow?.postMessage({ script, job }, '*', [port]);
  return document.body.appendChild(frame);
}

/** Gives a job to a new worker. If the worker falls silent, resolves to the last call that it reported. */
export async function attempt(
  teamScript: string,
  job: Job,
  onGame: (recording: Recording) => void,
  signal: AbortSignal,
): Promise<Calling | undefined> {
  signal.throwIfAborted();
  const { port1: reports, port2 } = new MessageChannel();
  const frame = openFrame(teamScript + WORKER_SCRIPT, job, port2);
  let watchdog = 0;
  try {
    return await new Promise((resolve, reject) => {
      let last: Report | undefined;
      let silence = 0;
      let gamesLeft = job.fixtures.length;
      signal.addEventListener('abort', () => reject(signal.reason));
      reports.onmessage = ({ data }: MessageEvent<Report>) => {
        last = data;
        silence = 0;
        if (data.kind === 'unloadable') reject(new CodeError(atLine(data.message, data.line)));
        if (data.kind !== 'played') return;
        onGame(data.recording);
        if (--gamesLeft === 0 || data.recording.result.fault?.kind === 'timeout') resolve(undefined);
      };
      watchdog = window.setInterval(() => {
        silence += BEAT_MS;
        if (last?.kind === 'calling' && last.suspect && silence > limitMs(last)) resolve(last);
        if (silence > START_LIMIT_MS) reject(new Error('The worker that plays the games does not answer.'));
      }, BEAT_MS);
    });
  } finally {
    clearInterval(watchdog);
    reports.close();
    frame.remove();
  }
}

// The page's side of Python. Starting it takes seconds, so one worker serves every run, in turn.
import { signal } from '@preact/signals';
import pLimit from 'p-limit';
import type { Failure } from '../../game/fault.ts';
import type { Recording } from '../../game/match.ts';
import { bundleIn } from '../sandbox/bundles.ts';
import { CodeError } from '../sandbox/code-error.ts';
import { type Calling, type GameBatch, timedOut } from '../sandbox/messages.ts';
import { Sandbox, type SandboxListener } from '../sandbox/sandbox.ts';
import type { PythonBundle, PythonRequest } from './messages.ts';

/** A game that is no longer wanted gets this long to end, which is quicker than starting Python again. */
const ABANDONED_GAME_MS = 2000;

export const pythonLoading = signal(false);

const loadBundle = bundleIn<PythonBundle>('python.js', 'Python');

let running: Sandbox<PythonRequest> | undefined;
const oneAtATime = pLimit(1);

async function startWorker(): Promise<Sandbox<PythonRequest>> {
  pythonLoading.value = true;
  let sandbox: Sandbox<PythonRequest> | undefined;
  try {
    const { workerScript, ...files } = await loadBundle();
    sandbox = new Sandbox(workerScript);
    await sandbox.ask({ kind: 'start', files });
    return sandbox;
  } catch (error) {
    sandbox?.close();
    throw error;
  } finally {
    pythonLoading.value = false;
  }
}

/** The worker is kept unless it hangs, fails, or is still in an abandoned game. */
async function askNow(
  request: PythonRequest,
  { signal, ...listener }: SandboxListener,
): Promise<Calling | undefined> {
  signal?.throwIfAborted();
  running ??= await startWorker();
  signal?.throwIfAborted();
  const overdue = new AbortController();
  const abandon = () => setTimeout(() => overdue.abort(), ABANDONED_GAME_MS);
  signal?.addEventListener('abort', abandon);
  let usable = false;
  try {
    const hung = await running.ask(request, { ...listener, signal: overdue.signal });
    usable = !hung;
    signal?.throwIfAborted();
    return hung;
  } catch (error) {
    usable ||= error instanceof CodeError;
    throw error;
  } finally {
    signal?.removeEventListener('abort', abandon);
    if (!usable) {
      running.close();
      running = undefined;
    }
  }
}

const ask = (request: PythonRequest, listener: SandboxListener) => oneAtATime(askNow, request, listener);

/** Asks for one game at a time, so that a run need not wait for the end of a comparison. */
export async function playInPython(
  source: string,
  { fixtures, keep, search }: GameBatch,
  { signal, onGame }: SandboxListener,
): Promise<Calling | undefined> {
  for (const [index, fixture] of fixtures.entries()) {
    const played: Recording[] = [];
    const hung = await ask(
      { kind: 'play', source, fixture, keep, search: index === 0 ? search : undefined },
      { signal, onGame: (recording) => played.push(recording) },
    );
    if (hung) return hung;
    onGame?.(played[0]);
    if (timedOut(played[0])) break;
  }
  return undefined;
}

/** What is wrong with a team before it runs. If Python cannot be loaded nothing is, and a run says why. */
export async function pythonProblems(source: string): Promise<Failure[]> {
  const found: Failure[] = [];
  await ask({ kind: 'check', source }, { onChecked: (failures) => found.push(...failures) }).catch(() => {});
  return found;
}

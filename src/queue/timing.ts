import { setTimeout as sleep } from 'node:timers/promises';

/** How long a silent worker keeps its games. Tests shorten it, and with it all the delays below. */
export const LEASE_MS = Number(process.env.GRIDSOCCER_QUEUE_LEASE_MS) || 30_000;
export const HEARTBEAT_MS = LEASE_MS / 20;
/** How long a killed run's teams stay on the server. */
export const EXPIRY_MS = 2 * LEASE_MS;
/** How long one request waits for a job or an event. BullMQ rounds it up to whole seconds. */
export const BLOCK_SECONDS = Math.ceil(LEASE_MS / 6000);
/** Long enough that the server has few batches to handle, and short enough for an even finish. */
export const BATCH_MS = 500;
/** How long a process that is ending waits for the server to let it clean up. */
const CLEANUP_MS = 5000;
const POLL_MS = 5;

/** Requests wait for as long as the server is away, so whoever makes one needs a way to stop waiting. */
export function unlessAborted<Value>(signal: AbortSignal, work: Promise<Value>): Promise<Value> {
  return new Promise((resolve, reject) => {
    const stop = () => reject(signal.reason);
    if (signal.aborted) stop();
    signal.addEventListener('abort', stop);
    work.then(resolve, reject).finally(() => signal.removeEventListener('abort', stop));
  });
}

/** Resolves to whether the work succeeded in the time that cleaning up may take. */
export function inCleanupTime(work: Promise<unknown>): Promise<boolean> {
  const late = sleep(CLEANUP_MS, false, { ref: false });
  return Promise.race([work.then(() => true), late]).catch(() => false);
}

/** Waits for the condition, for no longer than cleaning up may take. */
export async function untilInCleanupTime(isDone: () => boolean): Promise<void> {
  const deadline = performance.now() + CLEANUP_MS;
  while (!isDone() && performance.now() < deadline) await sleep(POLL_MS);
}

// Holds a folder's lock until it is sent a message. This has a thread of its own so that the lock is renewed
// while the run is busy, and so that the library's signal handlers stay out of the caller's program.
import { join } from 'node:path';
import { parentPort, workerData } from 'node:worker_threads';
import lockfile from 'proper-lockfile';

/** A run that is killed stops renewing its lock, and the next waits this long for that. */
const STALE_MS = 4000;
const RENEW_MS = 1000;
const RETRY_MS = 250;

const port = parentPort as NonNullable<typeof parentPort>;
const release = await lockfile.lock(workerData, {
  lockfilePath: join(workerData, '.lock'),
  stale: STALE_MS,
  update: RENEW_MS,
  retries: { retries: (1.5 * STALE_MS) / RETRY_MS, factor: 1, minTimeout: RETRY_MS },
});
port.once('message', () => release());
port.postMessage('locked');

import { addressOf } from '../queue/address.ts';
import { coresOfThisMachine } from '../run/queue.ts';
import { coresFor } from '../run/runners.ts';
import type { WORKER } from './operations.ts';
import type { OptionsOf } from './schema.ts';
import type { OperationCaller } from './setup.ts';

/** Plays games from a queue until the signal fires, and then hands back the games in play. */
export async function runWorker(options: OptionsOf<typeof WORKER>, caller: OperationCaller): Promise<void> {
  const { queue: url, jobs, trust = false, signal, onNotice: notice = caller.notice } = options;
  addressOf(url);
  const { serveQueue } = await import('../queue/worker.ts');
  await serveQueue({ url, cores: coresOfThisMachine(coresFor(jobs)), trust, signal, notice });
}

import { coresOfThisMachine, ON_CONSOLE } from './queue.ts';
import { settleJobs, settleQueue } from './runners.ts';

export interface WorkerOptions {
  /** The server's URL. */
  readonly queue: string;
  /** How many games to play at once. The default is one for each core. */
  readonly jobs?: number;
  /** Takes Python and other programs even where bubblewrap does not work. The limits still hold. */
  readonly trust?: boolean;
  /** Stops the worker, which hands back the games in play. */
  readonly signal?: AbortSignal;
  /** Is told which runs it joins, leaves and refuses. The default writes to standard error. */
  readonly onNotice?: (text: string) => void;
}

export async function runWorker(options: WorkerOptions): Promise<void> {
  const { trust = false, signal, onNotice = ON_CONSOLE.notice } = options;
  const [url, cores] = [settleQueue(options.queue), coresOfThisMachine(settleJobs(options.jobs))];
  const { serveQueue } = await import('../queue/worker.ts');
  await serveQueue({ url, cores, trust, signal, notice: onNotice });
}

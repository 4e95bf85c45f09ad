import { constants } from 'node:os';

const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;

/** As a shell reports it. */
export const statusAfter = (signal: NodeJS.Signals): number => 128 + constants.signals[signal];

async function listening<Value>(
  onSignal: (status: number) => void,
  work: () => Promise<Value>,
): Promise<Value> {
  const listener = (signal: NodeJS.Signals) => onSignal(statusAfter(signal));
  for (const signal of SIGNALS) process.on(signal, listener);
  try {
    return await work();
  } finally {
    for (const signal of SIGNALS) process.off(signal, listener);
  }
}

/**
 * Turns Ctrl-C into an orderly exit, which ends the teams' processes too. A trusted team may be stuck in
 * this very thread, where no handler would ever run, so then the signal is left to kill us.
 */
export function exitingOnInterrupt<Value>(
  trusted: boolean | undefined,
  work: () => Promise<Value>,
): Promise<Value> {
  return trusted ? work() : listening((status) => process.exit(status), work);
}

/** Turns Ctrl-C into a request to stop, so that the work can report what it has. */
export function stoppingOnInterrupt<Value>(
  trusted: boolean | undefined,
  work: (signal: AbortSignal) => Promise<Value>,
): Promise<Value> {
  const stop = new AbortController();
  const onSignal = (status: number) => {
    process.exitCode = status;
    stop.abort();
  };
  return trusted ? work(stop.signal) : listening(onSignal, () => work(stop.signal));
}

// The terminal as the caller of an operation: its warnings, its progress bar, its workers, and Ctrl-C.
import type { OperationCaller } from '../api/setup.ts';
import type { WorkerProgress } from '../queue/options.ts';
import { describeIsolation, isUnconfined } from '../run/isolation.ts';
import { count } from '../terminal/wording.ts';
import { stoppingOnInterrupt } from './interrupts.ts';
import { warn } from './output.ts';
import { printAboveProgress, showBesideProgress, withProgress } from './progress.ts';

const MOST_NAMED = 12;

const rate = (perSecond: number) =>
  `${perSecond < 10 ? perSecond.toPrecision(2) : Math.round(perSecond).toLocaleString('en-US')}/s`;

function describeWorkers(workers: readonly WorkerProgress[], each: (worker: WorkerProgress) => string) {
  const cores = workers.reduce((sum, worker) => sum + worker.cores, 0);
  const named = workers.toSorted((a, b) => b.gamesPerSecond - a.gamesPerSecond).slice(0, MOST_NAMED);
  const list = named.map(each).join(', ') + (workers.length > named.length ? ' and more' : '');
  return `${count(workers.length, 'worker')}, ${count(cores, 'core')}${list && ': '}${list}`;
}

export const TERMINAL: OperationCaller = {
  warn,
  notice: printAboveProgress,
  workers: (workers) =>
    showBesideProgress(describeWorkers(workers, (each) => `${each.name} ${rate(each.gamesPerSecond)}`)),
  finished(workers) {
    const each = ({ name, games, gamesPerSecond }: WorkerProgress) =>
      `${name} (${count(games, 'game')}, ${rate(gamesPerSecond)})`;
    printAboveProgress(`Played by ${describeWorkers(workers, each)}`);
  },
};

interface RunStyle {
  /** Trusted teams play in this thread. A class's never do, so its commands leave this out. */
  readonly trust?: boolean;
  /** The length of such a run cannot be estimated. */
  readonly untilDecided?: boolean;
  /** Its progress is too uneven to estimate from, so it gives its own estimates. */
  readonly timesItself?: boolean;
}

type Work<Value> = (
  controls: { signal: AbortSignal; onProgress: (played: number, games: number) => void },
  caller: OperationCaller,
) => Promise<Value>;

/** Also warns of teams that nothing confines. */
export function terminalFor({ trust }: RunStyle, onLoaded?: () => void): OperationCaller {
  return {
    ...TERMINAL,
    loaded(teams) {
      if (!trust && teams.some(isUnconfined)) warn(describeIsolation());
      onLoaded?.();
    },
  };
}

/** For work that reports what it has after Ctrl-C. Loading teams cannot be stopped, so then we exit at once. */
export function runStoppably<Value>(style: RunStyle, work: Work<Value>): Promise<Value> {
  return stoppingOnInterrupt(style.trust, (signal) => {
    const exit = () => process.exit();
    signal.addEventListener('abort', exit);
    const caller = terminalFor(style, () => signal.removeEventListener('abort', exit));
    return withProgress((onProgress) => work({ signal, onProgress }, caller), !style.untilDecided);
  });
}

/** For work that keeps a journal. Resolves to nothing after Ctrl-C. */
export function runResumably<Value>(style: RunStyle, work: Work<Value>): Promise<Value | undefined> {
  return stoppingOnInterrupt(style.trust, (signal) =>
    withProgress((onProgress) => work({ signal, onProgress }, terminalFor(style)), !style.timesItself).catch(
      (error) => {
        if (!signal.aborted) throw error;
        console.error('Stopped. The games played so far are kept: run the same command to go on.');
        return undefined;
      },
    ),
  );
}

// --queue, and how a command shows its workers.
import type { Command } from 'commander';
import type { QueueListener, WorkerProgress } from '../queue/options.ts';
import { type RunOptions, settleQueue } from '../run/runners.ts';
import { count } from '../terminal/wording.ts';
import { printAboveProgress, showBesideProgress } from './progress.ts';

export const QUEUE_VARIABLE = 'GRIDSOCCER_QUEUE';
const MOST_NAMED = 12;

interface QueueFlag {
  readonly queue?: string;
}

/** It has no parser and no default, since Commander would print the URL in an error or in the help. */
export function addQueueFlag(command: Command, about: string): Command {
  return command.option('--queue <url>', `${about} (default: ${QUEUE_VARIABLE})`);
}

export function queueUrlFrom({ queue }: QueueFlag): string | undefined {
  // Any user of a machine can read its processes' arguments. The title is written over them.
  if (queue) process.title = `gridsoccer ${process.argv[2]}`;
  const url = queue ?? (process.env[QUEUE_VARIABLE] || undefined);
  return url === undefined ? undefined : settleQueue(url);
}

const rate = (perSecond: number) =>
  `${perSecond < 10 ? perSecond.toPrecision(2) : Math.round(perSecond).toLocaleString('en-US')}/s`;

function describeWorkers(workers: readonly WorkerProgress[], each: (worker: WorkerProgress) => string) {
  const cores = workers.reduce((sum, worker) => sum + worker.cores, 0);
  const named = workers.toSorted((a, b) => b.gamesPerSecond - a.gamesPerSecond).slice(0, MOST_NAMED);
  const list = named.map(each).join(', ') + (workers.length > named.length ? ' and more' : '');
  return `${count(workers.length, 'worker')}, ${count(cores, 'core')}${list && ': '}${list}`;
}

const ON_TERMINAL: QueueListener = {
  notice: printAboveProgress,
  workers: (workers) =>
    showBesideProgress(describeWorkers(workers, (each) => `${each.name} ${rate(each.gamesPerSecond)}`)),
  finished(workers) {
    const each = ({ name, games, gamesPerSecond }: WorkerProgress) =>
      `${name} (${count(games, 'game')}, ${rate(gamesPerSecond)})`;
    printAboveProgress(`Played by ${describeWorkers(workers, each)}`);
  },
};

export function queueOptionsFrom(flags: QueueFlag): Pick<RunOptions, 'queue' | 'queueListener'> {
  return { queue: queueUrlFrom(flags), queueListener: ON_TERMINAL };
}

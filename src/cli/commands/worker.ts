import { Command } from 'commander';
import { UsageError } from '../../common/errors.ts';
import { bubblewrap } from '../../process/bubblewrap.ts';
import { describeIsolation } from '../../run/isolation.ts';
import { runWorker } from '../../run/serve-queue.ts';
import { stoppingOnInterrupt } from '../interrupts.ts';
import { addExamples, addJobsFlag, type RunFlags } from '../options.ts';
import { warn } from '../output.ts';
import { addQueueFlag, QUEUE_VARIABLE, queueUrlFrom } from '../queue-flag.ts';

interface WorkerFlags extends Pick<RunFlags, 'jobs' | 'queue'> {
  readonly trust?: boolean;
}

async function worker(flags: WorkerFlags): Promise<void> {
  const { jobs, trust } = flags;
  const queue = queueUrlFrom(flags);
  if (!queue) throw new UsageError(`a worker needs the queue's URL, from --queue or ${QUEUE_VARIABLE}`);
  const { problem } = bubblewrap();
  if (problem && trust) warn(describeIsolation());
  else if (problem)
    warn(
      `${problem} Until then, this worker takes no games of Python or other programs, unless you give --trust.`,
    );
  await stoppingOnInterrupt(false, (signal) =>
    runWorker({ queue, jobs, trust, signal, onNotice: console.error }),
  );
}

export const workerCommand = new Command('worker')
  .description("play other machines' games from a queue, until it is stopped")
  .action(worker);

addJobsFlag(addQueueFlag(workerCommand, 'the Valkey or Redis server to take games from'));
workerCommand.option('--trust', 'take Python and other programs even where bubblewrap does not work');
addExamples(workerCommand, [
  'gridsoccer worker --queue redis://:PASSWORD@server',
  `${QUEUE_VARIABLE}=rediss://:PASSWORD@server:6380 gridsoccer worker --jobs 4`,
]);

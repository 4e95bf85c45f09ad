import type { WORKER } from '../../api/operations.ts';
import type { OptionsOf } from '../../api/schema.ts';
import { runWorker } from '../../api/worker.ts';
import { describeIsolation, withoutBubblewrap } from '../../run/isolation.ts';
import { stoppingOnInterrupt } from '../interrupts.ts';
import { warn } from '../output.ts';
import { TERMINAL } from '../terminal.ts';

export default async function worker(_: string[], options: OptionsOf<typeof WORKER>): Promise<void> {
  const warning = withoutBubblewrap(
    'this worker takes no games of Python or other programs, unless you give --trust.',
  );
  if (warning) warn(options.trust ? describeIsolation() : warning);
  await stoppingOnInterrupt(false, (signal) => runWorker({ ...options, signal }, TERMINAL));
}

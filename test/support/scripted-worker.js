// The real worker on one core, with a judge that the parent process can hold up or make misbehave.
import { EventEmitter, once } from 'node:events';
import { MachineError } from '../../dist/common/errors.js';
import { faultOf } from '../../dist/game/fault.js';
import { Judge } from '../../dist/judge/judge.js';
import { Cores } from '../../dist/queue/cores.js';
import { serveQueue } from '../../dist/queue/worker.js';

const forfeit = (kind, words) => (result) => ({
  ...result,
  west: { ...result.west, score: 0 },
  east: { ...result.east, score: 0 },
  winner: 'east',
  ending: 'forfeit',
  fault: faultOf({ side: 'west', kind, tick: result.ticks, words }),
});

/** What becomes of each result. */
const CONDUCT = {
  play: (result) => result,
  // No check could tell this from a true result.
  miscount: (result) => ({ ...result, ticks: result.ticks + 1 }),
  garble: (result) => ({ ...result, winner: 'nobody' }),
  timeOut: forfeit('timeout', 'act took more than 1000 ms'),
  crash: forfeit('crash', 'java: not found'),
  fail() {
    throw new MachineError('the disk is full');
  },
};

const decisions = new EventEmitter();
process.on('message', ({ batch, conduct }) => decisions.emit(batch, conduct));
process.on('disconnect', () => process.exit());
let batches = 0;

function newRunner() {
  const judge = new Judge();
  const closing = new AbortController();
  return {
    concurrency: 1,
    async play(jobs, teams) {
      const recordings = await judge.play(jobs, teams);
      const batch = `batch ${++batches}`;
      process.send({ batch, seeds: jobs.map(({ seed }) => seed) });
      const [conduct] = await once(decisions, batch, { signal: closing.signal });
      return recordings.map((each, index) => ({
        ...each,
        result: CONDUCT[conduct](each.result, jobs[index]),
      }));
    },
    close() {
      closing.abort();
      return judge.close();
    },
  };
}

const stop = new AbortController();
process.on('SIGTERM', () => stop.abort());
const cores = new Cores(1, newRunner);
await serveQueue({
  url: process.env.GRIDSOCCER_QUEUE,
  cores,
  trust: false,
  signal: stop.signal,
  notice() {},
});
process.disconnect();

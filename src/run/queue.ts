// The way into src/queue, which is loaded only when a queue is named.
import type { CodeById, Job, Remote, Runner } from '../judge/job.ts';
import { Cores } from '../queue/cores.ts';
import type { QueueListener } from '../queue/options.ts';
import { Pool } from './pool.ts';

export const coresOfThisMachine = (jobs: number): Cores => new Cores(jobs, () => new Pool(1));

/** Connects when it is first used, so that a run with nothing left to play needs no server. */
export class QueueRunner implements Runner {
  readonly #start: () => Promise<Required<Runner>>;
  #starting: Promise<Required<Runner>> | undefined;
  #started: Runner | undefined;
  #isClosed = false;

  constructor(url: string, jobs: number, listener: QueueListener = { notice: console.warn }) {
    this.#start = async () => {
      const { Coordinator } = await import('../queue/coordinator.ts');
      if (this.#isClosed) throw new Error('the queue was closed');
      const coordinator = new Coordinator(url, coresOfThisMachine(jobs), listener);
      this.#started = coordinator;
      return coordinator;
    };
  }

  get concurrency(): number {
    return this.#started?.concurrency ?? 1;
  }

  async connect(): Promise<Remote | undefined> {
    return (await this.#coordinator()).connect();
  }

  async play(jobs: readonly Job[], teams: CodeById, onTimed?: (ms: number) => void) {
    return (await this.#coordinator()).play(jobs, teams, onTimed);
  }

  async close(): Promise<void> {
    this.#isClosed = true;
    await this.#started?.close();
  }

  #coordinator(): Promise<Required<Runner>> {
    this.#starting ??= this.#start();
    return this.#starting;
  }
}

import { LRUCache } from 'lru-cache';
import type { NamedDriver } from '../../game/driver.ts';
import type { Side } from '../../game/team.ts';
import type { ScriptCode, TeamCode } from '../../pack/team-code.ts';
import { createDriver } from '../../runtime/drivers.ts';
import { TracedTeam } from '../../runtime/script/trace/traced-team.ts';
import { codeOf, instanceKey, type Job } from '../job.ts';
import { collectGarbage } from './memory.ts';

/**
 * The usual limit keeps a class of up to 64 whole. A larger one has to be loaded again anyway, so only 42 are kept:
 * a round robin's block of 32 and their opponents.
 */
const MB_PER_DRIVER = { ofWholeClass: 4, ofLargerClass: 6 };
/** V8 would let a large class's dropped realms fill the whole heap before it collected them. */
const DROPS_BETWEEN_COLLECTIONS = 16;
const MOST_TRACED = 4;

/** The teams in a shared process. Drivers are kept, because a new one has lost its team's optimised code. */
export class SharedTeams {
  readonly code = new Map<string, TeamCode>();
  /** Those whose `create` has outlasted a turn's limit, and so is given a deadline of its own. */
  readonly slowToLoad = new Set<string>();
  readonly #memoryMb: number;
  readonly #drivers: LRUCache<string, NamedDriver, string>;
  readonly #traced = new LRUCache<string, TracedTeam>({
    max: MOST_TRACED,
    memoMethod: (id) => new TracedTeam(codeOf(this.code, id) as ScriptCode),
  });
  #driversDropped = 0;

  constructor(memoryMb: number) {
    this.#memoryMb = memoryMb;
    this.#drivers = new LRUCache({
      max: this.#driversIn(MB_PER_DRIVER.ofWholeClass),
      memoMethod: (_key, _old, { context: id }) => this.#loadToKeep(id),
    });
  }

  /** It takes the place of any that the team had. */
  newDriver(id: string): NamedDriver {
    if (this.#drivers.delete(id)) this.#countDrop();
    return this.#drivers.memo(id, { context: id });
  }

  driverFor(job: Job, side: Side): NamedDriver {
    return this.#drivers.memo(instanceKey(job, side), { context: job[side].id });
  }

  traced(id: string): TracedTeam {
    return this.#traced.memo(id);
  }

  #driversIn(mbPerDriver: number): number {
    return Math.max(2, Math.floor(this.#memoryMb / mbPerDriver));
  }

  #loadToKeep(id: string): NamedDriver {
    const { max } = this.#drivers;
    const most = this.code.size <= max ? max : this.#driversIn(MB_PER_DRIVER.ofLargerClass);
    while (this.#drivers.size >= most) {
      this.#drivers.pop();
      this.#countDrop();
    }
    return createDriver(codeOf(this.code, id), this.#memoryMb);
  }

  #countDrop(): void {
    if (++this.#driversDropped % DROPS_BETWEEN_COLLECTIONS === 0) collectGarbage();
  }
}

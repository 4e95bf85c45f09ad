import { LRUCache } from 'lru-cache';
import type { NamedDriver } from '../../game/driver.ts';
import type { Side } from '../../game/team.ts';
import type { ScriptCode, TeamCode } from '../../pack/team-code.ts';
import { createDriver } from '../../runtime/drivers.ts';
import { TracedTeam } from '../../runtime/script/trace/traced-team.ts';
import { codeOf, instanceKey, type Job } from '../job.ts';
import { collectGarbage } from './memory.ts';

/** The usual limit keeps 42 drivers: a round robin's block of 32 and their opponents. */
const MB_PER_DRIVER = 6;
/** V8 would let a large class's dropped realms fill the whole heap before it collected them. */
const DRIVERS_BETWEEN_COLLECTIONS = 16;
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
  #driversMade = 0;

  constructor(memoryMb: number) {
    this.#memoryMb = memoryMb;
    this.#drivers = new LRUCache({
      max: Math.max(2, Math.floor(memoryMb / MB_PER_DRIVER)),
      memoMethod: (_key, _old, { context: id }) => this.newDriver(id),
    });
  }

  newDriver(id: string): NamedDriver {
    if (++this.#driversMade % DRIVERS_BETWEEN_COLLECTIONS === 0) collectGarbage();
    return createDriver(codeOf(this.code, id), this.#memoryMb);
  }

  driverFor(job: Job, side: Side): NamedDriver {
    return this.#drivers.memo(instanceKey(job, side), { context: job[side].id });
  }

  traced(id: string): TracedTeam {
    return this.#traced.memo(id);
  }
}

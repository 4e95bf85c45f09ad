import type { Driver } from '../game/driver.ts';
import type { Drivers } from '../game/play.ts';
import type { Side } from '../game/team.ts';
import { type Job, type Roster, seatKey, teamIn } from '../judge/job.ts';
import { createDriver } from './drivers.ts';

/** Keeps teams seated from game to game, because a new driver has lost the team's optimised code. */
export class DriverCache {
  readonly #roster: Roster;
  readonly #trusted: boolean;
  readonly #memoryMb: number;
  readonly #capacity: number;
  /** By driver key, the longest unused first. */
  readonly #drivers = new Map<string, Driver>();

  constructor(roster: Roster, trusted: boolean, memoryMb: number, capacity = Infinity) {
    this.#roster = roster;
    this.#trusted = trusted;
    this.#memoryMb = memoryMb;
    this.#capacity = capacity;
  }

  driversFor(job: Job): Drivers {
    return { west: this.#driver(job, 'west'), east: this.#driver(job, 'east') };
  }

  #driver(job: Job, side: Side): Driver {
    const key = seatKey(job, side);
    const driver =
      this.#drivers.get(key) ?? createDriver(teamIn(this.#roster, job[side]), this.#trusted, this.#memoryMb);
    this.#drivers.delete(key);
    this.#drivers.set(key, driver);
    if (this.#drivers.size > this.#capacity)
      this.#drivers.delete(this.#drivers.keys().next().value as string);
    return driver;
  }
}

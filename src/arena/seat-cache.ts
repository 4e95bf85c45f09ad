import type { Seats } from '../game/play.ts';
import type { Seat } from '../game/seat.ts';
import type { Side } from '../game/team.ts';
import { seatTeam } from '../hosts/seats.ts';
import { type Job, type Roster, seatKey, teamIn } from './job.ts';

/** Keeps teams seated from game to game, because a new seat has lost the team's optimised code. */
export class SeatCache {
  readonly #roster: Roster;
  readonly #trusted: boolean;
  readonly #memoryMb: number;
  readonly #capacity: number;
  /** By seat key, the longest unused first. */
  readonly #seats = new Map<string, Seat>();

  constructor(roster: Roster, trusted: boolean, memoryMb: number, capacity = Infinity) {
    this.#roster = roster;
    this.#trusted = trusted;
    this.#memoryMb = memoryMb;
    this.#capacity = capacity;
  }

  seatsFor(job: Job): Seats {
    return { west: this.#seat(job, 'west'), east: this.#seat(job, 'east') };
  }

  #seat(job: Job, side: Side): Seat {
    const key = seatKey(job, side);
    const seat =
      this.#seats.get(key) ?? seatTeam(teamIn(this.#roster, job[side]), this.#trusted, this.#memoryMb);
    this.#seats.delete(key);
    this.#seats.set(key, seat);
    if (this.#seats.size > this.#capacity) this.#seats.delete(this.#seats.keys().next().value as string);
    return seat;
  }
}

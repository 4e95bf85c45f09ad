import { MS_IN } from '../files/times.ts';
import { count } from '../terminal/wording.ts';
import { RequestRefusal } from './refusal.ts';

/** Allows each student so many of one kind of request in any minute. A class shares one address, so that is no key. */
export class RateLimit {
  readonly #most: number;
  readonly #what: string;
  readonly #times = new Map<string, number[]>();

  constructor(most: number, what: string) {
    this.#most = most;
    this.#what = what;
  }

  /** Throws a `RequestRefusal`, and then does not count. */
  take(student: string, now = performance.now()): void {
    const times = (this.#times.get(student) ?? []).filter((at) => at > now - MS_IN.minute);
    if (times.length >= this.#most) {
      const seconds = Math.ceil((times[0] + MS_IN.minute - now) / 1000);
      const message = `you may make ${count(this.#most, this.#what)} in a minute. Try again in ${count(seconds, 'second')}.`;
      throw new RequestRefusal('tooOften', message, seconds);
    }
    this.#times.set(student, [...times, now]);
  }
}

// Runs the ball trackers of a team in Python, where they would be most of its time.
// The other half is runners/python/_gridsoccer/tracking.py.
import { FIELDS } from '../../game/field.ts';
import type { Rules } from '../../game/team.ts';
import { LazyView, type Senses } from '../../game/view.ts';
import { BallFilter } from '../../kit/ball-filter.ts';

const NUMBERS_IN_ANSWER = 4;

/** The answers for one request. */
export class Tracking {
  readonly #answers: Int32Array;
  #length = 0;

  constructor(mostGames: number) {
    this.#answers = new Int32Array(mostGames * NUMBERS_IN_ANSWER);
  }

  /** Returns what to call on each of a game's turns. */
  follow(slot: number, rules: Rules, senses: Senses, seed: number): () => void {
    const filter = new BallFilter(rules, seed);
    const view = new LazyView(senses, FIELDS[rules]);
    const answers = this.#answers;
    let turns = 0;
    return () => {
      answers[this.#length++] = slot;
      answers[this.#length++] = turns++;
      answers[this.#length++] = filter.step(view);
      answers[this.#length++] = filter.cloud.bits;
    };
  }

  /** The answers that have gathered, as the last word of a request with its space, or as nothing. */
  take(): string {
    if (this.#length === 0) return '';
    const bytes = Buffer.from(this.#answers.buffer, 0, this.#length * Int32Array.BYTES_PER_ELEMENT);
    this.#length = 0;
    return ` ${bytes.toString('base64')}`;
  }
}

// Sorts games by what they need. A BullMQ worker cannot pick among a queue's jobs, so each kind has its own queue.
import type { TeamCode } from '../pack/team-code.ts';
import { type Needs, needsOf } from './needs.ts';

/** Equal needs are always the same object. */
export class Kinds {
  readonly #byText = new Map<string, Needs>();
  readonly #ofTeam = new WeakMap<TeamCode, Needs>();
  readonly #ofPair = new Map<Needs, Map<Needs, Needs>>();

  of(west: TeamCode, east: TeamCode): Needs {
    const [first, second] = [this.#ofOne(west), this.#ofOne(east)];
    if (first === second) return first;
    const withFirst = this.#ofPair.get(first) ?? new Map<Needs, Needs>();
    const both = withFirst.get(second) ?? this.#shared({ ...first, ...second });
    this.#ofPair.set(first, withFirst.set(second, both));
    return both;
  }

  #ofOne(code: TeamCode): Needs {
    if (!this.#ofTeam.has(code)) this.#ofTeam.set(code, this.#shared(needsOf(code)));
    return this.#ofTeam.get(code) as Needs;
  }

  #shared(needs: Needs): Needs {
    const text = JSON.stringify(Object.entries(needs).sort());
    if (!this.#byText.has(text)) this.#byText.set(text, needs);
    return this.#byText.get(text) as Needs;
  }
}

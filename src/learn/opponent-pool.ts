import type { TeamHost } from '../judge/team-host.ts';

/** The opponents of an environment, of which each game draws one by weight. With none, the learner plays both sides. */
export class OpponentPool {
  readonly #opponents: TeamHost[] = [];
  /** Running totals. */
  readonly #weights: number[] = [];

  add(opponent: TeamHost, weight: number): void {
    this.#opponents.push(opponent);
    this.#weights.push((this.#weights.at(-1) ?? 0) + weight);
  }

  /** `chance` is in [0, 1). */
  draw(chance: number): TeamHost | undefined {
    const drawn = chance * (this.#weights.at(-1) ?? 0);
    return this.#opponents[this.#weights.findIndex((total) => drawn < total)];
  }

  async flush(): Promise<void> {
    await Promise.all(this.#opponents.map((opponent) => opponent.flush()));
  }

  async close(): Promise<void> {
    await Promise.all(this.#opponents.map((opponent) => opponent.close()));
  }
}

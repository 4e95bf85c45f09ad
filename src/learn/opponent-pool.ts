import type { TeamSource } from './loaded-teams.ts';

/** The opponents of an environment, of which each game draws one by weight. With none, the learner plays both sides. */
export class OpponentPool {
  readonly sources: readonly TeamSource[];
  /** Running totals. */
  readonly #totals: number[] = [];

  constructor(sources: readonly TeamSource[], weights: readonly number[]) {
    this.sources = sources;
    for (const weight of weights) this.#totals.push((this.#totals.at(-1) ?? 0) + weight);
  }

  /** `chance` is in [0, 1). */
  draw(chance: number): TeamSource | undefined {
    const drawn = chance * (this.#totals.at(-1) ?? 0);
    return this.sources[this.#totals.findIndex((total) => drawn < total)];
  }
}

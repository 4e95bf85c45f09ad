import { UsageError } from '../common/errors.ts';
import { whyNeverBatched } from '../judge/batched/batches.ts';
import type { Limits } from '../judge/limits.ts';
import type { PackedTeam } from '../pack/team-code.ts';
import { BatchedOpponent, ONE_ENVIRONMENT_EACH } from './batched-opponent.ts';
import { builtInOpponent, type Opponent } from './opponent.ts';
import { SeparateOpponent } from './separate-opponent.ts';

const MOST_PROCESSES = 32;

function opponentFor(team: PackedTeam, limits: Limits, games: number): Opponent {
  if (team.code.kind === 'built-in') return builtInOpponent(team);
  const whyAlone = whyNeverBatched(team.code);
  if (games > 1 && !whyAlone) return new BatchedOpponent(team, limits, games);
  if (games <= MOST_PROCESSES) return new SeparateOpponent(team, limits);
  throw new UsageError(
    `${team.name} can play at most ${MOST_PROCESSES} games at once, because ${whyAlone}. ${ONE_ENVIRONMENT_EACH}`,
  );
}

/** The opponents of an environment, of which each game draws one by weight. With none, the learner plays both sides. */
export class OpponentPool {
  readonly #opponents: Opponent[] = [];
  /** Running totals. */
  readonly #weights: number[] = [];

  add(team: PackedTeam, weight: number, limits: Limits, games: number): void {
    this.#opponents.push(opponentFor(team, limits, games));
    this.#weights.push((this.#weights.at(-1) ?? 0) + weight);
  }

  /** `chance` is in [0, 1). */
  draw(chance: number): Opponent | undefined {
    const drawn = chance * (this.#weights.at(-1) ?? 0);
    return this.#opponents[this.#weights.findIndex((total) => drawn < total)];
  }

  async flush(): Promise<void> {
    await Promise.all(this.#opponents.map((opponent) => opponent.flush?.()));
  }

  async close(): Promise<void> {
    await Promise.all(this.#opponents.map((opponent) => opponent.close?.()));
  }
}

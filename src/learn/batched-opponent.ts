import { UsageError } from '../common/errors.ts';
import type { AsyncDriver } from '../game/driver.ts';
import { FIELDS } from '../game/field.ts';
import type { Recording } from '../game/match.ts';
import { faultsOf, TeamFault } from '../game/result.ts';
import type { Senses } from '../game/view.ts';
import { BatchedTeam, type Caller, CannotBatch } from '../judge/batched/team.ts';
import { Judge } from '../judge/judge.ts';
import type { Limits } from '../judge/limits.ts';
import { TeamProcess } from '../judge/team-process/team-process.ts';
import { packCallersTeam } from '../pack/callers-team.ts';
import type { PackedTeam } from '../pack/team-code.ts';
import { playOn } from '../run/runners.ts';
import { FAILED } from '../runtime/batch-protocol.ts';
import type { Opponent } from './opponent.ts';

/** What the process gets for each of its games, beyond one game's limits. */
const PER_GAME = { loadMs: 100, memoryMb: 2 };
const FAILED_CODE = FAILED.charCodeAt(0);
const ZERO = '0'.charCodeAt(0);
const UNHEARD: Caller = { answered() {} };
const LEARNER = 'learner';

export const ONE_ENVIRONMENT_EACH =
  'Give each game an environment of its own, with gym.make_vec(…, vectorization_mode="sync").';

/** Plays all its games in one process, with a call from each in one request. */
export class BatchedOpponent implements Opponent {
  readonly team: PackedTeam;
  readonly #limits: Limits;
  readonly #batch: BatchedTeam;
  readonly #judge: Judge;
  #started: Promise<void> | undefined;
  /** Those of the game whose faults are being explained. */
  #actions: Uint8Array = new Uint8Array();

  constructor(team: PackedTeam, limits: Limits, games: number) {
    const shared = {
      ...limits,
      turnMs: limits.turnMs + games * limits.averageMs,
      loadMs: limits.loadMs + games * PER_GAME.loadMs,
      memoryMb: limits.memoryMb + games * PER_GAME.memoryMb,
    };
    this.team = team;
    this.#limits = limits;
    // A game that has just failed may still owe its `gameOver` when the next one begins.
    this.#batch = new BatchedTeam(team.id, new TeamProcess(team.code, shared), shared, 2 * games);
    this.#judge = new Judge({ drivers: new Map([[LEARNER, this.#recordedLearner()]]) });
  }

  newDriver(): AsyncDriver {
    const batch = this.#batch;
    let slot = 0;
    let senses: Senses;
    let field = FIELDS.tcl;
    const ask = (isLast: boolean, queue: (caller: Caller) => void) =>
      new Promise<number>((resolve, reject) => {
        queue({
          answered(answer) {
            if (answer !== FAILED_CODE) return resolve(answer - ZERO);
            if (!isLast) batch.hook(UNHEARD, slot, 'gameOver');
            reject(new TeamFault('crash', 'failed in a batch'));
          },
        });
      });
    return {
      async create(briefing, given) {
        [senses, field] = [given, FIELDS[briefing.rules]];
        await ask(true, (caller) => {
          slot = batch.create(caller, briefing);
        });
      },
      async hook(name) {
        await ask(name === 'gameOver', (caller) => batch.hook(caller, slot, name));
      },
      act: () => ask(false, (caller) => batch.act(caller, slot, senses, field)),
    };
  }

  async flush(): Promise<void> {
    const batch = this.#batch;
    try {
      this.#started ??= batch.process.start().then(() => batch.begin());
      await this.#started;
      for (; batch.hasCalls; batch.deliver()) await batch.exchange();
    } catch (error) {
      if (error instanceof CannotBatch) throw this.#cannotShare(error.message);
      throw error instanceof TeamFault ? this.#cannotShare(`its process failed: ${error.message}`) : error;
    }
  }

  /** Has the judge play the game again alone, against the learner's recorded actions. */
  async explainFaults({ result, actions }: Recording): Promise<Recording> {
    const [{ side }] = faultsOf(result);
    const learner = packCallersTeam(LEARNER, result[side === 'west' ? 'east' : 'west'].name);
    const [west, east] = side === 'west' ? [this.team, learner] : [learner, this.team];
    this.#actions = actions;
    return playOn(this.#judge, { west, east, settings: result }, this.#limits, 'actions');
  }

  async close(): Promise<void> {
    await Promise.all([this.#batch.process.close(), this.#judge.close()]);
  }

  #recordedLearner(): AsyncDriver {
    let senses: Senses;
    return {
      async create(_, given) {
        senses = given;
      },
      async hook() {},
      act: async () => {
        const action = this.#actions[senses.turnId()];
        if (action === undefined) throw this.#cannotShare('it failed in a game that it plays well alone');
        return action;
      },
    };
  }

  #cannotShare(reason: string): UsageError {
    return new UsageError(
      `${this.team.name} cannot play many games at once: ${reason}. ${ONE_ENVIRONMENT_EACH}`,
    );
  }
}

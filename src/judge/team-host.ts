// Hosts one team for games whose loop is the caller's, such as a training environment's, in the judge's own ways.
import { UsageError } from '../common/errors.ts';
import type { AsyncDriver, Driver } from '../game/driver.ts';
import { TeamFault } from '../game/fault.ts';
import type { Recording } from '../game/match.ts';
import { settingsOf } from '../game/options.ts';
import { faultsOf } from '../game/result.ts';
import { SIDES } from '../game/team.ts';
import type { Senses } from '../game/view.ts';
import { packCallersTeam } from '../pack/callers-team.ts';
import type { PackedTeam } from '../pack/team-code.ts';
import { FAILED } from '../runtime/batch-protocol.ts';
import { createDriver } from '../runtime/drivers.ts';
import { networkDrivers } from '../runtime/network/driver.ts';
import { networkIn } from '../runtime/network/recognise.ts';
import { canFork, whyNeverBatched } from './batched/batches.ts';
import { BatchedTeam, CannotBatch } from './batched/team.ts';
import { ENGINE_VERSION, Judge } from './judge.ts';
import type { Limits } from './limits.ts';
import { ProcessDriver } from './separate/process-driver.ts';
import { MOST_KEPT } from './team-process/processes.ts';
import { TeamProcess } from './team-process/team-process.ts';

/** What a batch's process gets for each of its games, beyond one game's limits. */
const PER_GAME = { loadMs: 100, memoryMb: 2 };
const FAILED_CODE = FAILED.charCodeAt(0);
const ZERO = '0'.charCodeAt(0);
const CALLER = 'caller';

export class TeamHost {
  readonly team: PackedTeam;
  readonly #limits: Limits;
  readonly #games: number;
  /** For a team that needs no judging: one that is built in, or is only data. */
  readonly #newDirectDriver: (() => Driver) | undefined;
  readonly #batch: BatchedTeam | undefined;
  readonly #processes = new Set<TeamProcess>();
  readonly #idle: TeamProcess[] = [];
  #started: Promise<void> | undefined;
  #judge: Judge | undefined;
  /** Those of the game whose faults are being explained. */
  #actions: Uint8Array = new Uint8Array();

  /** It plays at most `matches` at once, and `sides` sides of each. */
  constructor(team: PackedTeam, limits: Limits, matches: number, sides: 1 | 2) {
    const games = matches * sides;
    this.team = team;
    this.#limits = limits;
    this.#games = games;
    const network = networkIn(team.code);
    if (network) this.#newDirectDriver = networkDrivers(network);
    else if (team.code.kind === 'built-in') this.#newDirectDriver = () => createDriver(team.code, 0);
    const whyAlone = whyNeverBatched(team.code);
    if (whyAlone && matches > MOST_KEPT.processes)
      throw this.#cannotPlay(`more than ${MOST_KEPT.processes}`, whyAlone);
    if (whyAlone || matches === 1 || this.#newDirectDriver) return;
    const shared = {
      ...limits,
      turnMs: limits.turnMs + games * limits.averageMs,
      loadMs: limits.loadMs + games * PER_GAME.loadMs,
      memoryMb: limits.memoryMb + games * PER_GAME.memoryMb,
    };
    // A game that has just failed may still owe its `gameOver` when the next one begins.
    this.#batch = new BatchedTeam(team.id, this.#spawn(shared), shared, 2 * games);
  }

  /** If so, its calls wait for `flush`, and its faults for `explainFaults`. */
  get isBatched(): boolean {
    return this.#batch !== undefined;
  }

  /** For one game. What it holds is freed by `gameOver`, or by a fault. */
  newDriver(): Driver | AsyncDriver {
    if (this.#newDirectDriver) return this.#newDirectDriver();
    return this.#batch ? batchedDriver(this.#batch) : this.#separateDriver();
  }

  /** Sends the calls that have gathered, and so settles their promises. */
  async flush(): Promise<void> {
    const batch = this.#batch;
    if (!batch?.hasCalls) return;
    try {
      this.#started ??= this.#start(batch);
      await this.#started;
      for (; batch.hasCalls; batch.deliver()) await batch.exchange();
    } catch (error) {
      if (error instanceof CannotBatch) throw this.#cannotPlay('many', error.message);
      throw error instanceof TeamFault
        ? this.#cannotPlay('many', `its process failed: ${error.message}`)
        : error;
    }
  }

  /** Has a judge play the game again alone, against the other side's recorded actions. */
  async explainFaults({ result, actions }: Recording): Promise<Recording> {
    const { id, code } = this.team;
    const [{ side: ownSide }] = faultsOf(result);
    const [west, east] = SIDES.map((side) => ({
      id: side === ownSide ? id : CALLER,
      name: result[side].name,
      limits: this.#limits,
    }));
    const teams = new Map([
      [id, code],
      [CALLER, packCallersTeam(CALLER, CALLER).code],
    ]);
    this.#actions = actions;
    this.#judge ??= new Judge({ drivers: new Map([[CALLER, this.#recordedDriver()]]) });
    const [recording] = await this.#judge.play(
      [
        {
          ...settingsOf(result),
          scenario: result.scenario,
          engine: ENGINE_VERSION,
          west,
          east,
          keep: 'actions',
        },
      ],
      teams,
    );
    return recording;
  }

  async close(): Promise<void> {
    await Promise.all([this.#judge?.close(), ...[...this.#processes].map((process) => process.close())]);
  }

  /** Until a game has been answered, the batch can begin again with a fork for each. */
  async #start(batch: BatchedTeam): Promise<void> {
    await batch.process.start();
    try {
      await batch.begin();
      await batch.exchange();
    } catch (error) {
      if (!(error instanceof CannotBatch && canFork(this.team.code))) throw error;
      await batch.begin(this.#games);
      await batch.exchange();
    }
    batch.deliver();
  }

  #separateDriver(): AsyncDriver {
    let driver: ProcessDriver;
    const stoppingOnFault = <Answer>(call: Promise<Answer>) =>
      call.catch(async (error) => {
        await this.#stop(driver.process);
        throw error;
      });
    return {
      create: async (...given) => {
        driver = new ProcessDriver(await this.#take(), this.#limits);
        await stoppingOnFault(driver.create(...given));
      },
      hook: async (name) => {
        await stoppingOnFault(driver.hook(name));
        if (name !== 'gameOver') return;
        driver.process.meter?.stop();
        this.#idle.push(driver.process);
      },
      act: () => stoppingOnFault(driver.act()),
    };
  }

  #recordedDriver(): AsyncDriver {
    let senses: Senses;
    return {
      async create(_, given) {
        senses = given;
      },
      async hook() {},
      act: async () => {
        const action = this.#actions[senses.turnId()];
        if (action === undefined)
          throw this.#cannotPlay('many', 'it failed in a game that it plays well alone');
        return action;
      },
    };
  }

  async #take(): Promise<TeamProcess> {
    const idle = this.#idle.pop();
    if (idle?.isReusable) return idle;
    const process = this.#spawn(this.#limits);
    if (idle) await this.#stop(idle);
    if (process.program.isOurs) await process.start();
    return process;
  }

  #spawn(limits: Limits): TeamProcess {
    const process = new TeamProcess(this.team.code, limits);
    this.#processes.add(process);
    return process;
  }

  async #stop(process: TeamProcess): Promise<void> {
    await process.close();
    this.#processes.delete(process);
  }

  #cannotPlay(howMany: string, reason: string): UsageError {
    return new UsageError(
      `${this.team.name} cannot play ${howMany} games at once: ${reason}. Give each game an environment of its own, with gym.make_vec(…, vectorization_mode="sync").`,
    );
  }
}

function batchedDriver(batch: BatchedTeam): AsyncDriver {
  let answered = (_answer: number) => {};
  const driver = batch.newDriver({ answered: (answer) => answered(answer) });
  const answer = (isLast: boolean) =>
    new Promise<number>((resolve, reject) => {
      answered = (given) => {
        if (given !== FAILED_CODE) return resolve(given - ZERO);
        answered = () => {};
        if (!isLast) driver.hook('gameOver');
        reject(new TeamFault({ kind: 'crash', words: 'failed in a batch' }));
      };
    });
  return {
    async create(...given) {
      driver.create(...given);
      await answer(true);
    },
    async hook(name) {
      driver.hook(name);
      await answer(name === 'gameOver');
    },
    act() {
      driver.act();
      return answer(false);
    },
  };
}

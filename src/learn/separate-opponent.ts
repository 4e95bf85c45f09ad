import type { AsyncDriver } from '../game/driver.ts';
import type { Limits } from '../judge/limits.ts';
import { ProcessDriver } from '../judge/separate/process-driver.ts';
import { TeamProcess } from '../judge/team-process/team-process.ts';
import type { PackedTeam } from '../pack/team-code.ts';
import type { Opponent } from './opponent.ts';

/** Plays each of its games in a process of its own. */
export class SeparateOpponent implements Opponent {
  readonly team: PackedTeam;
  readonly #limits: Limits;
  readonly #processes = new Set<TeamProcess>();
  readonly #idle: TeamProcess[] = [];

  constructor(team: PackedTeam, limits: Limits) {
    this.team = team;
    this.#limits = limits;
  }

  newDriver(): AsyncDriver {
    let driver: ProcessDriver;
    const releasingOnFault = <Answer>(call: Promise<Answer>) =>
      call.catch(async (error) => {
        await this.#stop(driver.process);
        throw error;
      });
    return {
      create: async (...given) => {
        driver = new ProcessDriver(await this.#take(), this.#limits);
        await releasingOnFault(driver.create(...given));
      },
      hook: async (name) => {
        await releasingOnFault(driver.hook(name));
        if (name !== 'gameOver') return;
        driver.process.meter?.stop();
        this.#idle.push(driver.process);
      },
      act: () => releasingOnFault(driver.act()),
    };
  }

  async close(): Promise<void> {
    await Promise.all([...this.#processes].map((process) => this.#stop(process)));
  }

  async #take(): Promise<TeamProcess> {
    const idle = this.#idle.pop();
    if (idle?.isReusable) return idle;
    const process = new TeamProcess(this.team.code, this.#limits);
    this.#processes.add(process);
    if (idle) await this.#stop(idle);
    if (process.program.isOurs) await process.start();
    return process;
  }

  async #stop(process: TeamProcess): Promise<void> {
    await process.close();
    this.#processes.delete(process);
  }
}

import type { CallName } from '../../game/match.ts';
import { LineDriver } from '../../runtime/program/line-driver.ts';
import type { TeamLimits } from '../limits.ts';
import type { TeamProcess } from '../team-process/team-process.ts';

/** Makes one game's calls to a team's process. */
export class ProcessDriver extends LineDriver<true> {
  readonly process: TeamProcess;
  readonly #limits: TeamLimits;

  constructor(process: TeamProcess, limits: TeamLimits) {
    super();
    this.process = process;
    this.#limits = limits;
    this.turnLine = process.program.turnLine;
  }

  /** A process that has not been started is greeted here, and then its failure to start is the team's fault. */
  protected ask<Value>(call: CallName, request: string, read: (answer: string) => Value): Promise<Value> {
    const { process } = this;
    if (call !== 'create') return process.ask(call, request, read);
    process.connection.notebook = this.notebook;
    process.startMeter(this.#limits);
    return process.greet().then(() => process.ask(call, request, read));
  }
}

import { actionCode, Code } from '../../game/directions.ts';
import { type AsyncDriver, notAnAction } from '../../game/driver.ts';
import { FIELDS } from '../../game/field.ts';
import type { Briefing, Hook } from '../../game/match.ts';
import type { Notebook } from '../../game/notebook.ts';
import type { Senses } from '../../game/view.ts';
import { gameLine } from '../../runtime/program/protocol.ts';
import type { TeamLimits } from '../limits.ts';
import type { TeamProcess } from '../team-process/team-process.ts';

/** Makes one game's calls to a team's process, by the line protocol. */
export class ProcessDriver implements AsyncDriver {
  readonly process: TeamProcess;
  readonly #limits: TeamLimits;
  #senses: Senses | undefined;
  #field = FIELDS.tcl;

  constructor(process: TeamProcess, limits: TeamLimits) {
    this.process = process;
    this.#limits = limits;
  }

  /** A process that has not been started is greeted here, and then its failure to start is the team's fault. */
  async create(briefing: Briefing, senses: Senses, notebook: Notebook | undefined): Promise<void> {
    this.#senses = senses;
    this.#field = FIELDS[briefing.rules];
    this.process.connection.notebook = notebook;
    this.process.startMeter(this.#limits);
    await this.process.greet();
    await this.process.expectOk('create', gameLine(briefing, notebook !== undefined));
  }

  hook(name: Hook): Promise<void> {
    return this.process.expectOk(name, name);
  }

  act(): Promise<number> {
    const { process } = this;
    return process.ask(
      'act',
      process.program.turnLine(this.#senses as Senses, this.#field),
      this.#readAction,
    );
  }

  readonly #readAction = (answer: string): number => {
    const code = actionCode(answer);
    if (code === Code.None) throw this.process.connection.end(notAnAction(answer));
    return code;
  };
}

import { actionCode } from '../../game/directions.ts';
import type { Driver } from '../../game/driver.ts';
import { FIELDS } from '../../game/field.ts';
import type { Briefing, Hook } from '../../game/match.ts';
import type { Notebook } from '../../game/notebook.ts';
import type { Params } from '../../game/team.ts';
import { tidyName } from '../../game/text.ts';
import type { Senses } from '../../game/view.ts';
import { gameLine, turnLine } from '../../runtime/program/protocol.ts';
import type { Entrant } from '../sandbox/games.ts';
import type { Interpreter } from './interpreter.ts';

/** The editor's team in Python, in one game. It is sent the lines that the judge would send. */
export class PythonEntrant implements Entrant, Driver {
  readonly driver = this;
  name = 'team';
  params: Params | undefined;
  unloadable: string | undefined;
  readonly #interpreter: Interpreter;
  #senses: Senses | undefined;
  #field = FIELDS.tcl;

  constructor(interpreter: Interpreter) {
    this.#interpreter = interpreter;
  }

  create(briefing: Briefing, senses: Senses, notebook: Notebook | undefined): void {
    this.#senses = senses;
    this.#field = FIELDS[briefing.rules];
    try {
      const { name, params } = this.#interpreter.teamInfo();
      this.name = tidyName(name, this.name);
      this.params = params;
    } catch (fault) {
      this.unloadable = (fault as Error).message;
      throw fault;
    }
    this.#interpreter.startSession(notebook);
    this.#interpreter.ask('create', gameLine(briefing, notebook !== undefined));
  }

  hook(name: Hook): void {
    this.#interpreter.ask(name, name);
  }

  act(): number {
    return actionCode(this.#interpreter.ask('act', turnLine(this.#senses as Senses, this.#field)));
  }
}

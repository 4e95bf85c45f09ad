import type { Failure, TeamFault } from '../../game/fault.ts';
import type { CallName } from '../../game/match.ts';
import type { Params } from '../../game/team.ts';
import { tidyName } from '../../game/text.ts';
import { LineDriver } from '../../runtime/program/line-driver.ts';
import type { Entrant } from '../sandbox/games.ts';
import type { Interpreter } from './interpreter.ts';

/** The editor's team in Python, in one game. */
export class PythonEntrant extends LineDriver<false> implements Entrant {
  readonly driver = this;
  name = 'team';
  params: Params | undefined;
  unloadable: Failure | undefined;
  readonly #interpreter: Interpreter;

  constructor(interpreter: Interpreter) {
    super();
    this.#interpreter = interpreter;
  }

  protected ask<Value>(call: CallName, request: string, read: (answer: string) => Value): Value {
    if (call === 'create') this.#load();
    return read(this.#interpreter.ask(call, request));
  }

  #load(): void {
    try {
      const { name, params } = this.#interpreter.teamInfo();
      this.name = tidyName(name, this.name);
      this.params = params;
    } catch (fault) {
      this.unloadable = (fault as TeamFault).failure;
      throw fault;
    }
    this.#interpreter.startSession(this.notebook);
  }
}

import { actionCode } from '../game/directions.ts';
import type { AsyncDriver } from '../game/driver.ts';
import { FIELDS } from '../game/field.ts';
import type { Briefing, Hook } from '../game/match.ts';
import type { Notebook } from '../game/notebook.ts';
import { type FaultKind, TeamFault } from '../game/result.ts';
import type { Senses } from '../game/view.ts';
import { gameLine, turnLine } from '../runtime/program/protocol.ts';
import type { Channel } from './channel.ts';

const NOTE_OR_FAULT = /^(log|draw|fault (\S+)) (.*)/;

/** Calls a class in Python's own process. Each request is the line protocol's, after the class's id. */
export class ClassDriver implements AsyncDriver {
  readonly #id: string;
  readonly #channel: Channel;
  #senses: Senses | undefined;
  #notebook: Notebook | undefined;
  #field = FIELDS.tcl;

  constructor(id: string, channel: Channel) {
    this.#id = id;
    this.#channel = channel;
  }

  async create(briefing: Briefing, senses: Senses, notebook: Notebook | undefined): Promise<void> {
    this.#senses = senses;
    this.#notebook = notebook;
    this.#field = FIELDS[briefing.rules];
    await this.#ask(gameLine(briefing, notebook !== undefined));
  }

  async hook(name: Hook): Promise<void> {
    await this.#ask(name);
  }

  async act(): Promise<number> {
    return actionCode(await this.#ask(turnLine(this.#senses as Senses, this.#field)));
  }

  async #ask(request: string): Promise<string> {
    this.#channel.sendLine(`${this.#id} ${request}`);
    for (;;) {
      const line = await this.#channel.nextLine();
      const [, word, faultKind, json] = NOTE_OR_FAULT.exec(line) ?? [];
      if (!word) return line;
      const value = JSON.parse(json);
      if (faultKind) throw new TeamFault(faultKind as FaultKind, value);
      if (word === 'log') this.#notebook?.log(value);
      else this.#notebook?.copy(value);
    }
  }
}

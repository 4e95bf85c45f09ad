import { describeFailure, TeamFault } from '../game/fault.ts';
import type { CallName } from '../game/match.ts';
import { failureIn, fileNote, jsonAfter, LineDriver } from '../runtime/program/line-driver.ts';
import { reportedFailure } from '../runtime/reported-failure.ts';
import type { Channel } from './channel.ts';

/** With this and a record, Python asks for the words of a failure that it will raise and not forfeit by. */
const RAISE = 'raise ';

/** Calls a class in Python's own process. Each request is the line protocol's, after the class's id. */
export class ClassDriver extends LineDriver<true> {
  readonly #id: string;
  readonly #channel: Channel;

  constructor(id: string, channel: Channel) {
    super();
    this.#id = id;
    this.#channel = channel;
  }

  protected async ask<Value>(
    call: CallName,
    request: string,
    read: (answer: string) => Value,
  ): Promise<Value> {
    this.#channel.sendLine(`${this.#id} ${request}`);
    let answer: string;
    do answer = await this.#channel.nextLine();
    while (fileNote(answer, this.notebook));
    if (answer.startsWith(RAISE)) {
      const message = describeFailure(reportedFailure(jsonAfter(RAISE, answer)));
      return this.ask(call, RAISE + JSON.stringify(message), read);
    }
    const failure = failureIn(answer, true);
    if (failure) throw new TeamFault(failure);
    return read(answer);
  }
}

// The caller's end of the line protocol, whatever carries the lines: a pipe, the bridge or a call into Pyodide.
import { parseJson } from '../../formats/json.ts';
import { actionCode, Code } from '../../game/directions.ts';
import { notAnAction } from '../../game/driver.ts';
import { FAULT_KINDS, type Failure, TeamFault } from '../../game/fault.ts';
import { FIELDS } from '../../game/field.ts';
import type { Briefing, CallName, Hook } from '../../game/match.ts';
import type { Notebook } from '../../game/notebook.ts';
import { describeValue } from '../../game/text.ts';
import type { Senses } from '../../game/view.ts';
import { reportedFailure } from '../reported-failure.ts';
import { gameLine, turnLine } from './protocol.ts';

export const jsonAfter = (start: string, message: string): unknown =>
  parseJson(message.slice(start.length), message.length);

/** Text comes bare, or as a JSON string. */
export const unquote = (text: string): string =>
  ((text.startsWith('"') ? parseJson(text) : text) as string) ?? text;

/** Files a message that is a line of the log or a mark. Returns false for any other, which is an answer. */
export function fileNote(message: string, notebook: Notebook | undefined): boolean {
  if (message.startsWith('log ')) notebook?.log(unquote(message.slice('log '.length)));
  else if (message.startsWith('draw ')) notebook?.copy(jsonAfter('draw ', message));
  else return false;
  return true;
}

/** The failure that an answer reports, if it does. Only our own runners send records. */
export function failureIn(answer: string, isOurs: boolean): Failure | undefined {
  if (!answer.startsWith('fault ')) return undefined;
  if (isOurs && answer.startsWith('fault {')) return reportedFailure(jsonAfter('fault ', answer));
  const [, first, ...rest] = answer.split(' ');
  const kind = FAULT_KINDS.find((known) => known === first);
  return { kind: kind ?? 'crash', words: unquote((kind ? rest : [first, ...rest]).join(' ')) };
}

function readAction(answer: string): number {
  const code = actionCode(answer);
  if (code === Code.None) throw notAnAction(answer);
  return code;
}

export const readOkTo = (call: string) => (answer: string) => {
  if (answer === 'ok') return;
  throw new TeamFault({ kind: 'crash', cause: 'not-ok', call, words: describeValue(answer) });
};

type Returned<Waits extends boolean, Value> = Waits extends true ? Promise<Value> : Value;

/** Makes a game's calls as requests. It is an `AsyncDriver` if it `Waits`, and otherwise a `Driver`. */
export abstract class LineDriver<Waits extends boolean> {
  protected notebook: Notebook | undefined;
  protected turnLine = turnLine;
  #senses: Senses | undefined;
  #field = FIELDS.tcl;

  /** Sends a request and gives its answer to `read`. Throws a `TeamFault` if the team fails. */
  protected abstract ask<Value>(
    call: CallName,
    request: string,
    read: (answer: string) => Value,
  ): Returned<Waits, Value>;

  create(briefing: Briefing, senses: Senses, notebook: Notebook | undefined): Returned<Waits, void> {
    this.#senses = senses;
    this.#field = FIELDS[briefing.rules];
    this.notebook = notebook;
    return this.ask('create', gameLine(briefing, notebook !== undefined), readOkTo('game'));
  }

  hook(name: Hook): Returned<Waits, void> {
    return this.ask(name, name, readOkTo(name));
  }

  act(): Returned<Waits, number> {
    return this.ask('act', this.turnLine(this.#senses as Senses, this.#field), readAction);
  }
}

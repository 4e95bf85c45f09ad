import type { PyodideAPI } from 'pyodide';
import type { Notebook } from '../../game/notebook.ts';
import { type FaultKind, TeamFault } from '../../game/result.ts';
import { DEFAULT_LIMITS, tooBig, tooSlow } from '../../judge/limits.ts';
import { limitMs } from '../sandbox/games.ts';
import { LANGUAGES } from '../sandbox/languages.ts';
import { CallTimer } from './call-timer.ts';
import { Machine } from './machine.ts';
import type { PythonFiles } from './messages.ts';
import { startPyodide } from './pyodide.ts';

const ENTRY = LANGUAGES.python.fileName;

/** The functions that `start` returns in runners/python/studio.py. */
type Runner = [
  answer: (request: string) => string,
  check: (source: string) => string,
  preload: (source: string) => void,
];

function faultIn(answer: string): TeamFault | undefined {
  if (!answer.startsWith('fault ')) return undefined;
  const [, kind, ...message] = answer.split(' ');
  return new TeamFault(kind as FaultKind, JSON.parse(message.join(' ')));
}

/** One Python, for one side. Where the command line forks for each game, this restores a snapshot. */
export class Interpreter {
  /** Set once Pyodide has had an error that it cannot survive. */
  broken = false;
  readonly #timer = new CallTimer();
  readonly #answer: Runner[0];
  readonly #check: Runner[1];
  readonly #preload: Runner[2];
  readonly #machine: Machine;
  readonly #withoutTeam: Uint8Array;
  /** The snapshot has the libraries that the team imports, and none of its own code. */
  #team: { readonly source: string; readonly snapshot: Uint8Array; name?: string } | undefined;
  #notebook: Notebook | undefined;

  static async start(files: PythonFiles): Promise<Interpreter> {
    return new Interpreter(await startPyodide(files));
  }

  private constructor(pyodide: PyodideAPI) {
    const output = { batched: (line: string) => this.#notebook?.log(line) };
    pyodide.setStdout(output);
    pyodide.setStderr(output);
    pyodide.setInterruptBuffer(this.#timer.interruptBuffer);
    const note = (kind: string, json: string) => this.#note(kind, json);
    [this.#answer, this.#check, this.#preload] = pyodide.pyimport('studio').start(ENTRY, note) as Runner;
    this.#machine = new Machine(pyodide, DEFAULT_LIMITS.memoryMb);
    this.#withoutTeam = this.#machine.snapshot();
  }

  syntaxError(source: string): string | undefined {
    this.#machine.restore(this.#withoutTeam);
    return faultIn(this.#check(source))?.message;
  }

  setTeam(source: string): void {
    if (this.#team?.source === source) return;
    this.#notebook = undefined;
    this.#machine.restore(this.#withoutTeam);
    this.#machine.writeTeamFile(ENTRY, source);
    this.#preload(source);
    this.#team = { source, snapshot: this.#machine.snapshot() };
  }

  /** Empty if the team gives none. Throws a `TeamFault` if it cannot be loaded. */
  teamName(): string {
    const team = this.#requireTeam();
    if (team.name !== undefined) return team.name;
    this.startSession(undefined);
    const answer = this.ask('create', 'name');
    team.name = answer.startsWith('name ') ? String(JSON.parse(answer.slice('name '.length))) : '';
    return team.name;
  }

  /** Forgets all that the team has done. */
  startSession(notebook: Notebook | undefined): void {
    this.#machine.restore(this.#requireTeam().snapshot);
    this.#notebook = notebook;
  }

  /** Answers one request of the line protocol, within the limits of that call, or throws a `TeamFault`. */
  ask(call: string, request: string): string {
    let answer = '';
    let fault: TeamFault | undefined;
    this.#timer.start(limitMs(call));
    try {
      answer = this.#answer(request);
      fault = faultIn(answer);
    } catch (error) {
      this.broken = true;
      fault = this.#machine.outOfMemory
        ? new TeamFault('memory', tooBig(DEFAULT_LIMITS))
        : new TeamFault('crash', `its Python stopped: ${(error as Error).message}`);
    }
    this.#timer.stop();
    if (this.#timer.expired) throw timeout(call, fault);
    if (fault) throw fault;
    return answer;
  }

  #requireTeam() {
    if (!this.#team) throw new Error('the interpreter has no team');
    return this.#team;
  }

  #note(kind: string, json: string): void {
    // A mark with NaN in it is not JSON. The runner catches the error, and leaves the mark out.
    const value = JSON.parse(json);
    if (kind === 'log') this.#notebook?.log(value);
    else this.#notebook?.copy(value);
  }
}

/** Keeps the lines at which the team was interrupted, unless it caught the interrupt. */
function timeout(call: string, interrupted: TeamFault | undefined): TeamFault {
  const reason = tooSlow(call, DEFAULT_LIMITS);
  const [place, callers] = interrupted?.message.split(': KeyboardInterrupt') ?? [];
  return new TeamFault('timeout', callers === undefined ? reason : `${place}: ${reason}${callers}`);
}

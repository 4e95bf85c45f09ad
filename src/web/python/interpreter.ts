import type { PyodideAPI } from 'pyodide';
import type { Notebook } from '../../game/notebook.ts';
import type { TeamInfo } from '../../game/params.ts';
import { type FaultKind, TeamFault } from '../../game/result.ts';
import { DEFAULT_LIMITS, tooBig, tooSlow } from '../../judge/limits.ts';
import { readTeamAnswer } from '../../runtime/program/protocol.ts';
import { limitMs } from '../sandbox/games.ts';
import { LANGUAGES } from '../sandbox/languages.ts';
import { CallTimer } from './call-timer.ts';
import { EmscriptenRuntime } from './emscripten.ts';
import type { PythonFiles } from './messages.ts';
import { startPyodide, TEAM_FOLDER } from './pyodide.ts';

const ENTRY = LANGUAGES.python.fileName;
const TEAM_FRAME = new RegExp(`File "${TEAM_FOLDER}/${ENTRY}", line (\\d+)`, 'g');
/** As in the runner's own faults. */
const MOST_PLACES = 4;
const MOST_WRITTEN = 100_000;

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
  readonly #timer = new CallTimer();
  readonly #answer: Runner[0];
  readonly #check: Runner[1];
  readonly #preload: Runner[2];
  readonly #runtime: EmscriptenRuntime;
  readonly #withoutTeam: Uint8Array;
  /** The snapshot has the libraries that the team imports, and none of its own code. */
  #team: { readonly source: string; readonly snapshot: Uint8Array; info?: TeamInfo } | undefined;
  #notebook: Notebook | undefined;
  /** What has been written to the standard streams' file descriptors in this call. `print` goes by `#note`. */
  #written = '';
  /** Where the team was when this call passed its time limit. */
  #stuckAt = '';

  static async start(files: PythonFiles): Promise<Interpreter> {
    return new Interpreter(await startPyodide(files));
  }

  private constructor(pyodide: PyodideAPI) {
    const decoder = new TextDecoder();
    const output = {
      write: (bytes: Uint8Array) => {
        if (this.#written.length < MOST_WRITTEN) this.#written += decoder.decode(bytes);
        return bytes.length;
      },
    };
    pyodide.setStdout(output);
    pyodide.setStderr(output);
    pyodide.setInterruptBuffer(this.#timer.interruptBuffer);
    const note = (kind: string, json: string) => this.#note(kind, json);
    [this.#answer, this.#check, this.#preload] = pyodide.pyimport('studio').start(ENTRY, note) as Runner;
    this.#runtime = new EmscriptenRuntime(pyodide, DEFAULT_LIMITS.memoryMb);
    this.#withoutTeam = this.#runtime.snapshot();
  }

  problemsIn(source: string): string | undefined {
    this.#runtime.restore(this.#withoutTeam);
    return faultIn(this.#check(source))?.message;
  }

  setTeam(source: string): void {
    if (this.#team?.source === source) return;
    this.#runtime.restore(this.#withoutTeam);
    this.#runtime.writeTeamFile(ENTRY, source);
    this.#preload(source);
    this.#team = { source, snapshot: this.#runtime.snapshot() };
  }

  /** Throws a `TeamFault` if the team cannot be loaded. */
  teamInfo(): TeamInfo {
    const team = this.#requireTeam();
    if (team.info) return team.info;
    this.startSession(undefined);
    team.info = readTeamAnswer(this.ask('create', 'name'));
    return team.info;
  }

  /** Forgets all that the team has done. */
  startSession(notebook: Notebook | undefined): void {
    this.#runtime.restore(this.#requireTeam().snapshot);
    this.#notebook = notebook;
  }

  /** Answers one request of the line protocol, within the limits of that call, or throws a `TeamFault`. */
  ask(call: string, request: string): string {
    let answer: string;
    this.#written = this.#stuckAt = '';
    this.#timer.start(limitMs(call));
    try {
      answer = this.#answer(request);
    } catch (error) {
      this.#logWritten();
      throw this.#timer.expired ? this.#timeout(call) : this.#faultOfStop(error as Error);
    } finally {
      this.#timer.stop();
    }
    this.#logWritten();
    if (this.#timer.expired) throw this.#timeout(call);
    const fault = faultIn(answer);
    if (fault?.kind === 'memory' && this.#runtime.outOfMemory)
      throw new TeamFault(
        'memory',
        fault.message.replace('MemoryError', new TeamFault(tooBig(DEFAULT_LIMITS)).message),
      );
    if (fault) throw fault;
    return answer;
  }

  #timeout(call: string): TeamFault {
    return new TeamFault(
      'timeout',
      `${this.#stuckAt || ENTRY}: ${new TeamFault(tooSlow(call, DEFAULT_LIMITS)).message}`,
    );
  }

  /** Python has stopped in the middle of a call, so the runner cannot say where. */
  #faultOfStop(error: Error): TeamFault {
    this.#written = '';
    this.#runtime.printStack();
    const places = new Set(Array.from(this.#written.matchAll(TEAM_FRAME), ([, line]) => `${ENTRY}:${line}`));
    const [where = ENTRY, ...callers] = [...places].slice(0, MOST_PLACES);
    const fault = (kind: FaultKind, reason: string) =>
      new TeamFault(kind, [`${where}: ${reason}`, ...callers].join('\n  called from '));
    if (this.#runtime.outOfMemory) return fault('memory', new TeamFault(tooBig(DEFAULT_LIMITS)).message);
    return fault('crash', error.message);
  }

  #logWritten(): void {
    if (this.#written === '') return;
    for (const line of this.#written.trimEnd().split('\n')) this.#notebook?.log(line);
  }

  #requireTeam() {
    if (!this.#team) throw new Error('the interpreter has no team');
    return this.#team;
  }

  #note(kind: string, json: string): void {
    // A mark with NaN in it is not JSON. The runner catches the error, and leaves the mark out.
    const value = JSON.parse(json);
    if (kind === 'at') this.#stuckAt = value;
    else if (kind === 'log') this.#notebook?.log(value);
    else this.#notebook?.copy(value);
  }
}

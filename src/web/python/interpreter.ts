import type { PyodideAPI } from 'pyodide';
import { type Failure, type SourcePlace, TeamFault } from '../../game/fault.ts';
import type { Notebook } from '../../game/notebook.ts';
import type { TeamInfo } from '../../game/params.ts';
import { DEFAULT_LIMITS, tooBig, tooSlow } from '../../judge/limits.ts';
import { failureIn, fileNote, jsonAfter } from '../../runtime/program/line-driver.ts';
import { readTeamAnswer } from '../../runtime/program/protocol.ts';
import { reportedPlace } from '../../runtime/reported-failure.ts';
import { limitMs } from '../sandbox/games.ts';
import { STUDIO_LANGUAGES } from '../sandbox/languages.ts';
import { CallTimer } from './call-timer.ts';
import { EmscriptenRuntime } from './emscripten.ts';
import type { PythonFiles } from './messages.ts';
import { startPyodide, TEAM_FOLDER } from './pyodide.ts';

const ENTRY = STUDIO_LANGUAGES.python.fileName;
const TEAM_FRAME = new RegExp(`File "${TEAM_FOLDER}/${ENTRY}", line (\\d+)`, 'g');
const MOST_WRITTEN = 100_000;

/** The functions that `start` returns in runners/python/studio.py. */
type StudioFunctions = [
  answer: (request: string) => string,
  check: (source: string) => string,
  preload: (source: string) => void,
];

/** One Python, for one side. Where the command line forks for each game, this restores a snapshot. */
export class Interpreter {
  readonly #timer = new CallTimer();
  readonly #answer: StudioFunctions[0];
  readonly #check: StudioFunctions[1];
  readonly #preload: StudioFunctions[2];
  readonly #runtime: EmscriptenRuntime;
  readonly #withoutTeam: Uint8Array;
  /** The snapshot has the libraries that the team imports, and none of its own code. */
  #team: { readonly source: string; readonly snapshot: Uint8Array; info?: TeamInfo } | undefined;
  #notebook: Notebook | undefined;
  /** What has been written to the standard streams' file descriptors in this call. `print` goes by `#note`. */
  #written = '';
  /** Where the team was when this call passed its time limit. */
  #stuckAt: SourcePlace | undefined;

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
    const note = (message: string) => this.#note(message);
    [this.#answer, this.#check, this.#preload] = pyodide
      .pyimport('studio')
      .start(ENTRY, note) as StudioFunctions;
    this.#runtime = new EmscriptenRuntime(pyodide, DEFAULT_LIMITS.memoryMb);
    this.#withoutTeam = this.#runtime.snapshot();
  }

  problemsIn(source: string): Failure[] {
    this.#runtime.restore(this.#withoutTeam);
    return JSON.parse(this.#check(source));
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
    this.#written = '';
    this.#stuckAt = undefined;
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
    const failure = failureIn(answer, true);
    if (!failure) return answer;
    const isOverLimit = failure.kind === 'memory' && this.#runtime.outOfMemory;
    throw new TeamFault(isOverLimit ? { ...failure, ...tooBig(DEFAULT_LIMITS) } : failure);
  }

  #timeout(call: string): TeamFault {
    const { file = ENTRY, line } = this.#stuckAt ?? {};
    return new TeamFault({ ...tooSlow(call, DEFAULT_LIMITS), file, line });
  }

  /** Python has stopped in the middle of a call, so the runner cannot say where. */
  #faultOfStop(error: Error): TeamFault {
    this.#written = '';
    this.#runtime.printStack();
    const lines = new Set(Array.from(this.#written.matchAll(TEAM_FRAME), ([, line]) => Number(line)));
    const [where = { file: ENTRY }, ...callers] = Array.from(lines, (line) => ({ file: ENTRY, line }));
    const failure: Failure = this.#runtime.outOfMemory
      ? tooBig(DEFAULT_LIMITS)
      : { kind: 'crash', words: error.message };
    return new TeamFault({ ...failure, ...where, callers });
  }

  #logWritten(): void {
    if (this.#written === '') return;
    for (const line of this.#written.trimEnd().split('\n')) this.#notebook?.log(line);
  }

  #requireTeam() {
    if (!this.#team) throw new Error('the interpreter has no team');
    return this.#team;
  }

  #note(message: string): void {
    if (!fileNote(message, this.#notebook)) this.#stuckAt = reportedPlace(jsonAfter('at ', message));
  }
}

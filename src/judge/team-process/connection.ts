import { type Failure, TeamFault } from '../../game/fault.ts';
import type { Notebook } from '../../game/notebook.ts';
import { describeValue, shorten } from '../../game/text.ts';
import { MARKER } from '../../pack/team-code.ts';
import { ConfinedProcess } from '../../process/confined.ts';
import { PROFILE, type Profile, reportedProfile } from '../../runtime/profile.ts';
import { failureIn, fileNote, jsonAfter } from '../../runtime/program/line-driver.ts';
import type { Program } from '../../runtime/program/protocol.ts';
import { reportedPlace } from '../../runtime/reported-failure.ts';
import { type Limits, tooBig } from '../limits.ts';

/** Enough for a heat map of the whole field, several times over. */
const LONGEST_LINE = 250_000;
const ERROR_LINES_KEPT = 5;
/** A process that hangs outside its interpreter never answers. */
const WAIT_FOR_PLACE_MS = 2000;

type OnAnswer = (answer: string | TeamFault) => void;

/** The judge's end of the line protocol: one request at a time, and all else to the team's notebook. */
export class TeamConnection {
  readonly process: ConfinedProcess;
  notebook: Notebook | undefined;
  profile: Profile | undefined;
  readonly #program: Program;
  /** Set while the process is being asked where it hangs. */
  #timeout: TeamFault | undefined;
  #waiting: OnAnswer | undefined;
  #fault: TeamFault | undefined;
  #lastErrors: string[] = [];
  #ranOutOfMemory = false;

  constructor(program: Program, limits: Limits) {
    this.#program = program;
    const listener = {
      line: (text: string) => this.#readOutput(text),
      errorLine: (text: string) => this.#readError(text),
      unwanted: (chunk: string) => (this.notebook?.capped ?? true) && !chunk.includes(MARKER),
      end: (how: string) =>
        this.end(
          new TeamFault(
            this.#ranOutOfMemory ? tooBig(limits) : { kind: 'crash', cause: 'process-ended', words: how },
          ),
        ),
    };
    this.process = new ConfinedProcess(program, listener, LONGEST_LINE);
    for (const line of program.preamble ?? []) this.process.send(line);
  }

  get over(): boolean {
    return this.#fault !== undefined;
  }

  /** The end of its standard error. That may quote its source, so it stays out of faults. */
  get lastErrors(): string[] {
    return this.#lastErrors.map((line) => shorten(line, 200));
  }

  /** Takes a callback, because a second promise at every turn costs a measurable part of the turn. */
  ask(request: string, onAnswer: OnAnswer): void {
    this.#waiting = onAnswer;
    if (this.#fault) this.#deliver(this.#fault);
    else this.process.send(request);
  }

  /** Kills the process. The request in hand and all later ones fail with the first fault, which is returned. */
  end(fault: TeamFault): TeamFault {
    this.#fault ??= this.#timeout ?? fault;
    this.process.kill();
    this.#deliver(this.#fault);
    return this.#fault;
  }

  /** As `end`, but a process that can say where it hangs is asked first. */
  endWithPlace(timeout: TeamFault): void {
    if (this.#timeout) return;
    this.#timeout = timeout;
    if (!this.#program.saysWhereItHangs) return void this.end(timeout);
    this.process.nudge();
    setTimeout(() => this.end(timeout), WAIT_FOR_PLACE_MS).unref();
  }

  #deliver(answer: string | TeamFault): void {
    const waiting = this.#waiting;
    this.#waiting = undefined;
    waiting?.(answer);
  }

  #readOutput(line: string): void {
    const start = line.indexOf(MARKER);
    if (start !== 0) this.notebook?.log(start < 0 ? line.trimEnd() : line.slice(0, start));
    if (start < 0) return;
    const message = line.slice(start + MARKER.length).trim();
    if (this.#program.isOurs && message.startsWith(`${PROFILE} `))
      this.profile = reportedProfile(jsonAfter(`${PROFILE} `, message));
    else if (!fileNote(message, this.notebook)) this.#answer(message);
  }

  #answer(message: string): void {
    if (this.#timeout) {
      const place = message.startsWith('at ') ? reportedPlace(jsonAfter('at ', message)) : undefined;
      this.#timeout = this.#faultOf({ ...this.#timeout.failure, ...place });
      this.end(this.#timeout);
      return;
    }
    const failure = failureIn(message, this.#program.isOurs);
    if (this.#waiting && failure?.kind !== 'memory')
      this.#deliver(failure ? this.#faultOf(failure) : message);
    else
      this.end(
        this.#faultOf(
          failure ?? { kind: 'invalid-action', cause: 'unasked-answer', words: describeValue(message) },
        ),
      );
  }

  #faultOf(failure: Failure): TeamFault {
    return new TeamFault(this.#program.asWritten?.(failure) ?? failure);
  }

  #readError(line: string): void {
    this.notebook?.log(line.trimEnd());
    this.#ranOutOfMemory ||= this.#program.outOfMemory?.test(line) ?? false;
    if (line.trim() && this.#lastErrors.push(line) > ERROR_LINES_KEPT) this.#lastErrors.shift();
  }
}

import { LoadError } from '../../common/errors.ts';
import { actionCode, Code } from '../../game/directions.ts';
import { type AsyncDriver, notAnAction } from '../../game/driver.ts';
import { FIELDS } from '../../game/field.ts';
import type { Briefing, Hook } from '../../game/match.ts';
import type { Notebook } from '../../game/notebook.ts';
import { TeamFault } from '../../game/result.ts';
import { describeValue } from '../../game/text.ts';
import type { Senses } from '../../game/view.ts';
import { MARKER } from '../../pack/team-code.ts';
import type { Usage } from '../../process/usage.ts';
import { gameLine, PROTOCOL_VERSION, type Program } from '../../runtime/program/protocol.ts';
import { hasPlaceWorthFinding, limitOn, type TeamLimits } from '../limits.ts';
import { Connection, unquote } from './connection.ts';
import { Meter } from './meter.ts';

const GREETING = `hello ${PROTOCOL_VERSION}`;
/** Starting an interpreter is not the team's doing, so it gets this much whatever the limits. */
const START_LIMITS = { loadMs: 10_000, memoryMb: 512 };

/** Calls a team that is a process of its own, and judges it by that process's own time and memory. */
export class ProcessDriver implements AsyncDriver {
  /** For its next game. */
  limits: TeamLimits;
  /** The longest calls that it has answered in this game, by the clock. */
  slowest = { loadMs: 0, turnMs: 0 };
  readonly #program: Program;
  readonly #connection: Connection;
  #greeted = false;
  /** What it used before it ran any of the team's code. */
  #idle: Pick<Usage, 'residentMb' | 'processes'> = { residentMb: 0, processes: 0 };
  #meter: Meter | undefined;
  #senses: Senses | undefined;
  #field = FIELDS.tcl;

  constructor(program: Program, limits: TeamLimits) {
    this.#program = program;
    this.limits = limits;
    this.#connection = new Connection(program, limits);
  }

  /** Whether the process runs our own program, which starts before any of the team's code. */
  get isOurs(): boolean {
    return this.#program.isOurs;
  }

  /** Waits until the process answers. One that never does is a `LoadError`, and never a result. */
  async start(): Promise<void> {
    const { isOurs } = this;
    const limits = isOurs ? { ...this.limits, ...START_LIMITS } : this.limits;
    this.#startMeter(limits);
    try {
      await this.#greet();
    } catch (error) {
      await this.close();
      if (!(error instanceof TeamFault)) throw error;
      const { kind, message } = error;
      const silence = `no "${MARKER}ok" in answer to "${GREETING}" within ${limits.loadMs} ms. Is its output flushed?`;
      throw this.#loadError(`its process never started: ${kind === 'timeout' ? silence : message}`);
    }
    this.#meter?.stop();
    if (isOurs) this.#idle = this.#connection.process.tree.usage();
  }

  /** Empty if the team gives none. Rejects with a `TeamFault`, or with a `LoadError` if the process dies. */
  async teamName(): Promise<string> {
    this.#startMeter(this.limits);
    const answer = await this.#ask('create', 'name', String).catch((fault: TeamFault) => {
      throw fault.kind === 'crash' && this.#connection.over ? this.#loadError(fault.message) : fault;
    });
    return answer.startsWith('name ') ? unquote(answer.slice('name '.length)) : '';
  }

  /** Greets the process first if `start` has not, and then a failure to start is the team's fault. */
  async create(briefing: Briefing, senses: Senses, notebook: Notebook | undefined): Promise<void> {
    this.#senses = senses;
    this.#field = FIELDS[briefing.rules];
    this.#connection.notebook = notebook;
    this.slowest = { loadMs: 0, turnMs: 0 };
    this.#startMeter(this.limits);
    if (!this.#greeted) await this.#greet();
    await this.#expectOk('create', gameLine(briefing, notebook !== undefined));
  }

  hook(name: Hook): Promise<void> {
    return this.#expectOk(name, name);
  }

  act(): Promise<number> {
    return this.#ask('act', this.#program.turnLine(this.#senses as Senses, this.#field), this.#readAction);
  }

  finishGame(): void {
    this.#meter?.stop();
    this.#connection.notebook = undefined;
  }

  /** Whether the process can play another game with nothing left of the last, and nothing held against it. */
  get isReusable(): boolean {
    if (this.#connection.over || !this.#program.reusable) return false;
    const { residentMb, processes } = this.#connection.process.tree.usage();
    return (
      processes === this.#idle.processes && residentMb - this.#idle.residentMb < this.limits.memoryMb / 4
    );
  }

  close(): Promise<void> {
    this.#meter?.stop();
    this.#connection.end(new TeamFault('crash', 'was stopped'));
    return this.#connection.process.ended;
  }

  #loadError(message: string): LoadError {
    return new LoadError(message, {
      excerpt: this.#connection.lastErrors.map((line) => `  ${line}`).join('\n'),
    });
  }

  #startMeter(limits: TeamLimits): void {
    this.#meter?.stop();
    const mostResidentMb = this.#idle.residentMb + limits.memoryMb + (this.#program.slackMb ?? 0);
    const meter = new Meter(this.#connection.process, limits, mostResidentMb, (fault) => {
      // Nothing of the team's has run before the greeting.
      if (this.#greeted && hasPlaceWorthFinding(fault, limits)) this.#connection.endWithPlace(fault);
      else this.#connection.end(fault);
    });
    this.#meter = meter;
    if (this.#connection.over) meter.stop();
  }

  async #greet(): Promise<void> {
    await this.#expectOk('create', GREETING);
    this.#greeted = true;
  }

  readonly #readAction = (answer: string): number => {
    const code = actionCode(answer);
    if (code === Code.None) throw this.#connection.end(notAnAction(answer));
    return code;
  };

  #expectOk(call: string, request: string): Promise<void> {
    return this.#ask(call, request, (answer) => {
      const [asked] = request.split(' ');
      const fault =
        answer === 'ok'
          ? this.#meter?.checkMemory()
          : new TeamFault('crash', `answered ${describeValue(answer)} to ${asked}, not ok`);
      if (fault) throw this.#connection.end(fault);
    });
  }

  #ask<Value>(call: string, request: string, read: (answer: string) => Value): Promise<Value> {
    const meter = this.#meter as Meter;
    const asked = performance.now();
    meter.begin(call);
    return new Promise((resolve, reject) => {
      this.#connection.ask(request, (answer) => {
        meter.end();
        if (answer instanceof TeamFault) return reject(this.#connection.process.shortage ?? answer);
        const limit = limitOn(call);
        this.slowest[limit] = Math.max(this.slowest[limit], performance.now() - asked);
        try {
          resolve(read(answer));
        } catch (fault) {
          reject(fault);
        }
      });
    });
  }
}

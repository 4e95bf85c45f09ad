import { LoadError } from '../../common/errors.ts';
import { actionCode, Code } from '../../game/directions.ts';
import { notAnAction } from '../../game/driver.ts';
import { FIELDS } from '../../game/field.ts';
import type { Briefing, Hook } from '../../game/match.ts';
import type { Notebook } from '../../game/notebook.ts';
import { TeamFault } from '../../game/result.ts';
import { describeValue } from '../../game/text.ts';
import type { Senses } from '../../game/view.ts';
import type { Usage } from '../../process/usage.ts';
import type { Slowest } from '../../run/probation.ts';
import { gameLine, MARKER, PROTOCOL_VERSION, type Program } from '../../runtime/program/protocol.ts';
import type { Limits, TeamLimits } from '../limits.ts';
import { Conversation, unquote } from './connection.ts';
import { Meter } from './meter.ts';

const GREETING = `hello ${PROTOCOL_VERSION}`;
/** Starting a runner is not the team's doing, so it gets this much whatever the limits. */
const RUNNER_START = { loadMs: 10_000, memoryMb: 512 };

/** Calls a team that is a process of its own, and judges it by that process's own time and memory. */
export class ProcessDriver {
  readonly #program: Program;
  readonly #usual: Limits;
  readonly #talk: Conversation;
  readonly #slowest: Slowest;
  #greeted = false;
  /** What a runner used before it ran any of the team's code. */
  #idle: Pick<Usage, 'residentMb' | 'processes'> = { residentMb: 0, processes: 0 };
  #meter: Meter | undefined;
  #senses: Senses | undefined;
  #field = FIELDS.tcl;

  constructor(program: Program, limits: Limits, slowest: Slowest = { loadMs: 0, turnMs: 0 }) {
    this.#program = program;
    this.#usual = limits;
    this.#slowest = slowest;
    this.#talk = new Conversation(program, limits);
  }

  /** Waits until the process answers. One that never does is a `LoadError`, and never a result. */
  async start(): Promise<void> {
    const { runner } = this.#program;
    const limits = runner ? { ...this.#usual, ...RUNNER_START } : this.#usual;
    this.#startMeter(limits);
    try {
      await this.#greet();
    } catch (error) {
      await this.close();
      const { kind, message } = error as TeamFault;
      const silence = `no "${MARKER}ok" in answer to "${GREETING}" within ${limits.loadMs} ms. Is its output flushed?`;
      throw this.#loadError(`its process never started: ${kind === 'timeout' ? silence : message}`);
    }
    this.#meter?.stop();
    if (runner) this.#idle = this.#talk.process.tree.usage();
  }

  /** Empty if the team gives none. Rejects with a `TeamFault`, or with a `LoadError` if the process dies. */
  async teamName(): Promise<string> {
    this.#startMeter(this.#usual);
    const answer = await this.#ask('create', 'name', String).catch((fault: TeamFault) => {
      throw fault.kind === 'crash' && this.#talk.over ? this.#loadError(fault.message) : fault;
    });
    return answer.startsWith('name ') ? unquote(answer.slice('name '.length)) : '';
  }

  /** Greets the process first if `start` has not, and then a failure to start is the team's fault. */
  async create(
    briefing: Briefing,
    senses: Senses,
    notebook: Notebook | undefined,
    limits: TeamLimits,
  ): Promise<void> {
    this.#senses = senses;
    this.#field = FIELDS[briefing.rules];
    this.#talk.notebook = notebook;
    this.#startMeter(limits);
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
    this.#talk.notebook = undefined;
  }

  /** Whether the process can play another game with nothing left of the last, and nothing held against it. */
  get fresh(): boolean {
    if (this.#talk.over || !this.#program.reusable) return false;
    const { residentMb, processes } = this.#talk.process.tree.usage();
    return (
      processes === this.#idle.processes && residentMb - this.#idle.residentMb < this.#usual.memoryMb / 4
    );
  }

  close(): Promise<void> {
    this.#meter?.stop();
    this.#talk.end(new TeamFault('crash', 'was stopped'));
    return this.#talk.process.ended;
  }

  #loadError(message: string): LoadError {
    return new LoadError(message, { excerpt: this.#talk.lastWords.map((line) => `  ${line}`).join('\n') });
  }

  #startMeter(limits: TeamLimits): void {
    this.#meter?.stop();
    const mostResidentMb = this.#idle.residentMb + limits.memoryMb + (this.#program.slackMb ?? 0);
    const meter = new Meter(this.#talk.process, limits, mostResidentMb, (fault) => this.#talk.end(fault));
    this.#meter = meter;
    if (this.#talk.over) meter.stop();
  }

  async #greet(): Promise<void> {
    await this.#expectOk('create', GREETING);
    this.#greeted = true;
  }

  readonly #readAction = (answer: string): number => {
    const code = actionCode(answer);
    if (code === Code.None) throw this.#talk.end(notAnAction(answer));
    return code;
  };

  #expectOk(call: string, request: string): Promise<void> {
    return this.#ask(call, request, (answer) => {
      const [asked] = request.split(' ');
      const fault =
        answer === 'ok'
          ? this.#meter?.checkMemory()
          : new TeamFault('crash', `answered ${describeValue(answer)} to ${asked}, not ok`);
      if (fault) throw this.#talk.end(fault);
    });
  }

  #ask<Value>(call: string, request: string, read: (answer: string) => Value): Promise<Value> {
    const meter = this.#meter as Meter;
    const asked = performance.now();
    meter.begin(call);
    return new Promise((resolve, reject) => {
      this.#talk.ask(request, (answer) => {
        meter.end();
        if (answer instanceof TeamFault) return reject(answer);
        this.#noteTime(call, performance.now() - asked);
        try {
          resolve(read(answer));
        } catch (fault) {
          reject(fault);
        }
      });
    });
  }

  #noteTime(call: string, ms: number): void {
    const slowest = this.#slowest;
    if (call !== 'create') slowest.turnMs = Math.max(slowest.turnMs, ms);
    else if (this.#greeted || !this.#program.runner) slowest.loadMs = Math.max(slowest.loadMs, ms);
  }
}

import { actionCode, NO_ACTION } from '../game/directions.ts';
import type { Briefing, Hook } from '../game/match.ts';
import type { Notebook } from '../game/notebook.ts';
import { FAULT_KINDS, TeamFault } from '../game/result.ts';
import { notAnAction } from '../game/seat.ts';
import { describeValue, shorten } from '../game/text.ts';
import type { Senses } from '../game/view.ts';
import { LoadError } from '../hosts/errors.ts';
import { gameLine, MARKER, PROTOCOL_VERSION, type Program } from '../hosts/program/protocol.ts';
import { ConfinedProcess } from './confined.ts';
import { type Limits, type TeamLimits, tooBig } from './limits.ts';
import { Meter } from './meter.ts';
import type { Slowest } from './probation.ts';

const LONGEST_LINE = 1_000_000;
/** Starting a runtime is not the team's doing, so it gets this long whatever the limits. */
const LEAST_START_MS = 5000;
const LAST_WORDS = 5;

/** Seats a team that is a process of its own, and judges it by that process's own time and memory. */
export class RemoteSeat {
  readonly #program: Program;
  readonly #usual: Limits;
  readonly #process: ConfinedProcess;
  readonly #slowest: Slowest;
  #startingMb = 0;
  #meter: Meter | undefined;
  #senses: Senses | undefined;
  #notebook: Notebook | undefined;
  #waiting: { resolve(answer: string): void; reject(fault: TeamFault): void } | undefined;
  /** Once set, the process is gone and every call fails with this. */
  #fault: TeamFault | undefined;
  #errorLines: string[] = [];
  #heapExhausted = false;

  constructor(program: Program, limits: Limits, slowest: Slowest = { loadMs: 0, turnMs: 0 }) {
    this.#program = program;
    this.#usual = limits;
    this.#slowest = slowest;
    const listener = {
      line: (text: string) => this.#hear(text),
      errorLine: (text: string) => this.#overhear(text),
      end: (how: string) => this.#convict(this.#faultOfExit(how)),
    };
    this.#process = new ConfinedProcess(program, listener, LONGEST_LINE);
  }

  /** Waits until the process answers. One that never does is a `LoadError`, and never a result. */
  async start(): Promise<void> {
    for (const line of this.#program.preamble ?? []) this.#process.send(line);
    const loadMs = Math.max(this.#usual.loadMs, LEAST_START_MS);
    this.#startMeter({ ...this.#usual, loadMs, memoryMb: this.#usual.memoryMb * 2 });
    try {
      await this.#expectOk('create', `hello ${PROTOCOL_VERSION}`);
    } catch (error) {
      this.#process.kill();
      const { kind, message } = error as TeamFault;
      const reason = kind === 'timeout' ? `no answer to the greeting in ${loadMs} ms` : message;
      throw new LoadError(`its process never started: ${reason}`);
    }
    this.#meter?.stop();
    this.#process.tree.census();
    this.#startingMb = this.#process.tree.usage().residentMb;
  }

  async teamName(): Promise<string> {
    this.#startMeter(this.#usual);
    return (await this.#ask('create', 'name')).replace(/^name\b/, '');
  }

  async create(
    briefing: Briefing,
    senses: Senses,
    notebook: Notebook | undefined,
    limits: TeamLimits,
  ): Promise<void> {
    this.#senses = senses;
    this.#notebook = notebook;
    this.#errorLines = [];
    this.#startMeter(limits);
    await this.#expectOk('create', gameLine(briefing, notebook !== undefined));
  }

  hook(name: Hook): Promise<void> {
    return this.#expectOk(name, name);
  }

  async act(): Promise<number> {
    const answer = await this.#ask('act', this.#program.turnLine(this.#senses as Senses));
    const code = actionCode(answer);
    if (code === NO_ACTION) throw this.#convict(notAnAction(answer));
    return code;
  }

  /** Ends a game. Returns whether the process can play another with nothing held against it. */
  finishGame(): boolean {
    this.#meter?.stop();
    this.#notebook = undefined;
    if (this.#fault || !this.#program.reusable) return false;
    return this.#process.tree.usage().residentMb - this.#startingMb < this.#usual.memoryMb / 4;
  }

  close(): Promise<void> {
    this.#convict(new TeamFault('crash', 'was stopped'));
    return this.#process.ended;
  }

  #startMeter(limits: TeamLimits): void {
    this.#meter?.stop();
    if (this.#fault) return;
    const mostResidentMb = this.#startingMb + limits.memoryMb + (this.#program.slackMb ?? 0);
    this.#meter = new Meter(this.#process.tree, limits, mostResidentMb, (fault) => this.#convict(fault));
  }

  async #expectOk(call: string, line: string): Promise<void> {
    const answer = await this.#ask(call, line);
    const request = line.split(' ')[0];
    if (answer !== 'ok')
      throw this.#convict(new TeamFault('crash', `answered ${describeValue(answer)} to ${request}, not ok`));
    const hoard = this.#meter?.checkMemory();
    if (hoard) throw this.#convict(hoard);
  }

  async #ask(call: string, line: string): Promise<string> {
    if (this.#fault) throw this.#fault;
    const meter = this.#meter as Meter;
    const asked = performance.now();
    meter.begin(call);
    try {
      const answer = await new Promise<string>((resolve, reject) => {
        this.#waiting = { resolve, reject };
        this.#process.send(line);
      });
      const kind = call === 'create' ? 'loadMs' : 'turnMs';
      if (!line.startsWith('hello'))
        this.#slowest[kind] = Math.max(this.#slowest[kind], performance.now() - asked);
      return answer;
    } finally {
      meter.end();
    }
  }

  #hear(line: string): void {
    const start = line.indexOf(MARKER);
    if (start !== 0) this.#notebook?.log(start < 0 ? line.trimEnd() : line.slice(0, start));
    if (start < 0) return;
    const message = line.slice(start + MARKER.length).trim();
    if (message.startsWith('log ')) this.#notebook?.log(unquote(message.slice(4)));
    else if (message.startsWith('draw ')) this.#notebook?.copy(parseOr(message.slice(5), undefined));
    else this.#answer(message);
  }

  #answer(message: string): void {
    const waiting = this.#waiting;
    this.#waiting = undefined;
    if (!waiting) {
      this.#convict(
        new TeamFault('invalid-action', `answered ${describeValue(message)} when nothing was asked`),
      );
      return;
    }
    if (!message.startsWith('fault ')) {
      waiting.resolve(message);
      return;
    }
    const [, word, ...rest] = message.split(' ');
    const fault = new TeamFault(
      FAULT_KINDS.find((kind) => kind === word) ?? 'crash',
      unquote(rest.join(' ')),
    );
    waiting.reject(fault.kind === 'memory' ? this.#convict(fault) : fault);
  }

  #overhear(line: string): void {
    this.#notebook?.log(line.trimEnd());
    this.#heapExhausted ||= /heap out of memory|Fatal JavaScript (invalid size|out of memory)/.test(line);
    if (line.trim()) this.#errorLines = [...this.#errorLines.slice(1 - LAST_WORDS), shorten(line, 200)];
  }

  #faultOfExit(how: string): TeamFault {
    if (this.#heapExhausted) return new TeamFault('memory', tooBig(this.#usual));
    return new TeamFault('crash', [`its process ${how}`, ...this.#errorLines].join('\n  '));
  }

  #convict(fault: TeamFault): TeamFault {
    this.#fault ??= fault;
    this.#meter?.stop();
    this.#process.kill();
    this.#waiting?.reject(this.#fault);
    this.#waiting = undefined;
    return this.#fault;
  }
}

function parseOr<Value>(json: string, fallback: Value) {
  try {
    return JSON.parse(json);
  } catch {
    return fallback;
  }
}

/** Text with line breaks comes as a JSON string. */
function unquote(text: string): string {
  return text.startsWith('"') ? parseOr(text, text) : text;
}

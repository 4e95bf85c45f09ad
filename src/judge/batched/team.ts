// The judge's end of one team's process in a batch: it gathers calls from many games, and sends them together.
import type { Driver } from '../../game/driver.ts';
import { type Failure, TeamFault } from '../../game/fault.ts';
import { FIELDS } from '../../game/field.ts';
import { LATER } from '../../game/play.ts';
import type { Senses } from '../../game/view.ts';
import { Column } from '../../runtime/batch-columns.ts';
import { FAILED, writeHook, writeTurn } from '../../runtime/batch-protocol.ts';
import { unquote } from '../../runtime/program/line-driver.ts';
import { gameLine } from '../../runtime/program/protocol.ts';
import { reportedFailure } from '../../runtime/reported-failure.ts';
import { type Limits, limitOn, tooBig, tooSlow } from '../limits.ts';
import type { TeamProcess } from '../team-process/team-process.ts';
import { Tracking } from './tracking.ts';

/** A batch watches many processes, and only for doubts, so it looks less often than a single game does. */
const METER_PERIOD_MS = 200;
/** A request should take this share of a limit, so that being charged for all of it puts no game in doubt. */
const SHARE_OF_LIMIT = 1 / 4;
const FIRST_GAMES = 4;
const FAILED_CODE = FAILED.charCodeAt(0);
/** More forks at once would save little time, and each takes megabytes. */
export const MOST_FORKS = 8;

/** A team uses something that its games would share. The message says what, as a clause. */
export class CannotBatch extends Error {}

/** One side of one game. */
export interface Caller {
  /** Is given a character of the reply, and what went wrong if the team's runner is sure of that. */
  answered(answer: number, failure?: Failure): void;
}

interface Create {
  readonly slot: number;
  readonly request: string;
  readonly caller: Caller;
  /** Is called if the game has made a ball tracker. */
  track(seed: number): void;
}

/** What a reply may hold after its answers. */
interface Extras {
  readonly seeds?: Readonly<Record<number, unknown>>;
  readonly faults?: unknown;
}

function extrasIn(words: readonly string[]): Extras | undefined {
  try {
    return JSON.parse(words.join(' ') || '{}');
  } catch {
    return undefined;
  }
}

export class BatchedTeam {
  readonly id: string;
  readonly process: TeamProcess;
  /** Its games that have begun and not ended. */
  games = 0;
  readonly #limits: Limits;
  readonly #records: Int32Array;
  readonly #tracking: Tracking;
  #callers: Caller[] = [];
  #creates: Create[] = [];
  #answered: { callers: readonly Caller[]; answers: string; faults?: unknown } = { callers: [], answers: '' };
  #slots = 0;
  #forks = 0;
  #beginMs = 0;
  readonly #spent = { calls: 0, callsMs: 0, creates: 0, createsMs: 0 };

  constructor(id: string, process: TeamProcess, limits: Limits, mostGames: number) {
    this.id = id;
    this.process = process;
    this.#limits = limits;
    this.#records = new Int32Array(mostGames * Column.Count);
    this.#tracking = new Tracking(mostGames);
  }

  get hasCalls(): boolean {
    return this.#callers.length > 0 || this.#creates.length > 0;
  }

  /** The time that the process has been charged for all its games' turns. */
  get chargedMs(): number {
    return this.process.meter?.totalMs ?? 0;
  }

  /** How many more games it can take now. It starts with few, in case each needs much time or memory. */
  get room(): number {
    const { calls, callsMs, creates, createsMs } = this.#spent;
    if (calls === 0) return Math.max(Math.min(FIRST_GAMES, creates + 1) - this.games, 0);
    const { averageMs, turnMs, loadMs, memoryMb } = this.#limits;
    const byTurns = (SHARE_OF_LIMIT * Math.min(averageMs, turnMs) * calls) / callsMs - this.games;
    const byLoading = Math.max((SHARE_OF_LIMIT * loadMs * creates) / createsMs, 1);
    const byForks = this.#forks > 0 ? this.#forks - this.games : Infinity;
    const most = Math.floor(Math.min(byTurns, byLoading, byForks, this.games + 1));
    // Each fork is charged again for what its parent holds, which is half of the base.
    const baseMb = this.process.baseMb * (this.#forks > 0 ? 1 + this.games / 2 : 1);
    const room = most >= 1 && this.process.residentMb - baseMb > memoryMb / 3 ? 0 : most;
    return Math.max(room, this.games === 0 ? 1 : 0);
  }

  /** With `forks`, which is for a program that can, up to so many games at once each have a process. */
  async begin(forks = 0): Promise<void> {
    const { memoryMb } = this.#limits;
    const asked = performance.now();
    this.#forks = forks;
    // The average is checked for each game, and not by the meter. So is a fork's memory.
    const limits = { ...this.#limits, averageMs: Infinity, memoryMb: memoryMb + forks * this.process.baseMb };
    this.process.startMeter(limits, METER_PERIOD_MS + forks).folders = 1 + forks;
    await this.#ask('create', forks > 0 ? `batch ${memoryMb}` : 'batch');
    this.#beginMs = performance.now() - asked;
  }

  /** For one game. Each call is queued, and its answer goes to the caller. */
  newDriver(caller: Caller): Driver {
    const slot = this.#slots++;
    let senses: Senses;
    let field = FIELDS.tcl;
    let trackTurn: (() => void) | undefined;
    return {
      create: (briefing, given) => {
        [senses, field] = [given, FIELDS[briefing.rules]];
        const track = (seed: number) => {
          trackTurn = this.#tracking.follow(slot, briefing.rules, senses, seed);
        };
        this.#creates.push({ slot, request: `${slot} ${gameLine(briefing, false)}`, caller, track });
        return LATER;
      },
      hook: (name) => {
        writeHook(this.#records, this.#add(caller, slot), name);
        return LATER;
      },
      act: () => {
        writeTurn(this.#records, this.#add(caller, slot), senses, field);
        trackTurn?.();
        return LATER;
      },
    };
  }

  /** Sends the calls that have gathered, and keeps the answers. Loading has its own limit, so it goes apart. */
  async exchange(): Promise<void> {
    if (this.#creates.length > 0) {
      const creates = this.#creates;
      const request = `games ${creates.map((create) => create.request).join(';')}`;
      const { ms, answers, seeds, faults } = await this.#askMany('create', request, creates.length);
      for (const { slot, track } of creates) if (typeof seeds?.[slot] === 'number') track(seeds[slot]);
      this.#spent.creates += creates.length;
      this.#spent.createsMs += ms;
      this.#creates = [];
      this.#answered = { callers: creates.map(({ caller }) => caller), answers, faults };
      return;
    }
    const callers = this.#callers;
    const bytes = Buffer.from(
      this.#records.buffer,
      0,
      callers.length * Column.Count * Int32Array.BYTES_PER_ELEMENT,
    );
    const request = `calls ${bytes.toString('base64')}${this.#tracking.take()}`;
    const { ms, answers, faults } = await this.#askMany('act', request, callers.length);
    this.#spent.calls += callers.length;
    this.#spent.callsMs += ms;
    this.#callers = [];
    this.#answered = { callers, answers, faults };
  }

  /** Gives each game its answer. That brings new calls to other teams, so no exchange may be under way. */
  deliver(): void {
    const { callers, answers, faults } = this.#answered;
    for (let index = 0; index < callers.length; index++) {
      const answer = answers.charCodeAt(index);
      const reported = answer === FAILED_CODE && Array.isArray(faults) && faults.shift();
      callers[index].answered(answer, reported ? this.#failureOf(reported) : undefined);
    }
  }

  /** A game may have passed the limit on memory between two looks of the meter, and then the peak shows it. */
  async end(): Promise<void> {
    const { meter, connection } = this.process;
    const usage = connection.process.tree.usage();
    if (this.#forks === 0 && meter?.checkSpace({ ...usage, residentMb: usage.peakMb }))
      throw new TeamFault(tooBig(this.#limits));
    await this.#ask('gameOver', 'end');
  }

  #failureOf(reported: unknown): Failure {
    const failure = reportedFailure(reported);
    return this.process.program.asWritten?.(failure) ?? failure;
  }

  #add(caller: Caller, slot: number): number {
    const at = (this.#callers.push(caller) - 1) * Column.Count;
    this.#records[at + Column.Slot] = slot;
    return at;
  }

  async #askMany(
    call: string,
    request: string,
    count: number,
  ): Promise<Extras & { ms: number; answers: string }> {
    const asked = performance.now();
    const [micros, answers, ...rest] = (await this.#ask(call, request)).split(' ');
    const extras = extrasIn(rest);
    // The meter looks too seldom to be sure that no one of these calls passed its limit.
    // Alone, a game's loading includes what a batch does once, as it begins.
    const ms = performance.now() - asked + (call === 'create' ? this.#beginMs : 0);
    if (ms > this.#limits[limitOn(call)]) throw new TeamFault(tooSlow(call, this.#limits));
    if (answers?.length !== count || !(Number(micros) >= 0) || !extras)
      throw new TeamFault({ kind: 'crash', words: 'broke the protocol' });
    return { seeds: extras.seeds, faults: extras.faults, ms: Number(micros) / 1000, answers };
  }

  #ask(call: string, request: string): Promise<string> {
    return this.process.ask(call, request, (answer) => {
      if (answer.startsWith('alone ')) throw new CannotBatch(unquote(answer.slice('alone '.length)));
      return answer;
    });
  }
}

// The judge's end of one team's process in a batch: it gathers calls from many games, and sends them together.
import type { Briefing, Hook } from '../../game/match.ts';
import { TeamFault } from '../../game/result.ts';
import type { Field } from '../../game/team.ts';
import type { Senses } from '../../game/view.ts';
import { Column } from '../../runtime/batch-columns.ts';
import { DONE, writeHook, writeTurn } from '../../runtime/batch-protocol.ts';
import { gameLine } from '../../runtime/program/protocol.ts';
import { type Limits, limitOn } from '../limits.ts';
import { unquote } from '../team-process/connection.ts';
import type { TeamProcess } from '../team-process/team-process.ts';

/** A batch watches many processes, and only for doubts, so it looks less often than a single game does. */
const METER_PERIOD_MS = 200;
const MOST_SAMPLED_CALLS = 20_000;
/** A request should take this share of a limit, so that being charged for all of it puts no game in doubt. */
const SHARE_OF_LIMIT = 1 / 4;
const FIRST_GAMES = 4;

/** A team keeps state where its games would share it. The message says where, as a clause. */
export class CannotBatch extends Error {}

/** One side of one game. */
export interface Caller {
  /** Is given a character of the reply. */
  answered(answer: number): void;
}

/** What one game asked of the team, and what it answered. */
interface Sample {
  readonly slot: number;
  readonly create: string;
  readonly records: number[];
  answers: string;
}

export class BatchedTeam {
  readonly id: string;
  readonly process: TeamProcess;
  /** Its games that have begun and not ended. */
  games = 0;
  readonly #limits: Limits;
  readonly #records: Int32Array;
  #callers: Caller[] = [];
  #creates: { readonly request: string; readonly caller: Caller }[] = [];
  #answered: { callers: readonly Caller[]; answers: string } = { callers: [], answers: '' };
  #slots = 0;
  #sample: Sample | undefined;
  readonly #spent = { calls: 0, callsMs: 0, creates: 0, createsMs: 0 };

  constructor(id: string, process: TeamProcess, limits: Limits, mostGames: number) {
    this.id = id;
    this.process = process;
    this.#limits = limits;
    this.#records = new Int32Array(mostGames * Column.Count);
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
    const isNearlyFull = byTurns >= 1 && this.process.residentMb - this.process.baseMb > memoryMb / 3;
    const room = isNearlyFull ? 0 : Math.floor(Math.min(byTurns, byLoading, this.games + 1));
    return Math.max(room, this.games === 0 ? 1 : 0);
  }

  async begin(): Promise<void> {
    // The average is checked for each game, and not by the meter.
    this.process.startMeter({ ...this.#limits, averageMs: Infinity }, METER_PERIOD_MS);
    await this.#ask('create', 'batch');
  }

  /** Returns the game's slot. The latest game is the sample, since most has gone before it. */
  create(caller: Caller, briefing: Briefing): number {
    const slot = this.#slots++;
    const request = `${slot} ${gameLine(briefing, false)}`;
    this.#creates.push({ request, caller });
    this.#sample = { slot, create: request, records: [], answers: '' };
    return slot;
  }

  hook(caller: Caller, slot: number, name: Hook): void {
    writeHook(this.#records, this.#add(caller, slot), name);
  }

  act(caller: Caller, slot: number, senses: Senses, field: Field): void {
    writeTurn(this.#records, this.#add(caller, slot), senses, field);
  }

  /** Sends the calls that have gathered, and keeps the answers. Loading has its own limit, so it goes apart. */
  async exchange(): Promise<void> {
    const creates = this.#creates.splice(0);
    if (creates.length > 0) {
      const request = `games ${creates.map((create) => create.request).join(';')}`;
      const { ms, answers } = await this.#askMany('create', request, creates.length);
      this.#spent.creates += creates.length;
      this.#spent.createsMs += ms;
      this.#answered = { callers: creates.map(({ caller }) => caller), answers };
      return;
    }
    const callers = this.#callers;
    const { ms, answers } = await this.#askCalls(this.#records.subarray(0, callers.length * Column.Count));
    this.#spent.calls += callers.length;
    this.#spent.callsMs += ms;
    this.#noteSample(answers);
    this.#callers = [];
    this.#answered = { callers, answers };
  }

  /** Gives each game its answer. That brings new calls to other teams, so no exchange may be under way. */
  deliver(): void {
    const { callers, answers } = this.#answered;
    for (let index = 0; index < callers.length; index++) callers[index].answered(answers.charCodeAt(index));
  }

  /** Ends the batch, and then makes the sample's calls again with no other game. Says whether it answered the same. */
  async end(): Promise<boolean> {
    await this.#ask('gameOver', 'end');
    const sample = this.#sample;
    if (!sample || this.#slots === 1 || sample.answers === '') return true;
    await this.begin();
    let { answers } = await this.#askMany('create', `games ${sample.create}`, 1);
    const { calls, callsMs } = this.#spent;
    const step = Math.ceil((SHARE_OF_LIMIT * this.#limits.turnMs * calls) / (callsMs + 1)) * Column.Count;
    const records = Int32Array.from(sample.records);
    for (let at = 0; at < records.length && answers[0] === DONE; at += step)
      answers += (await this.#askCalls(records.subarray(at, at + step))).answers;
    await this.#ask('gameOver', 'end');
    return answers === DONE + sample.answers;
  }

  #add(caller: Caller, slot: number): number {
    const at = (this.#callers.push(caller) - 1) * Column.Count;
    this.#records[at + Column.Slot] = slot;
    return at;
  }

  #noteSample(answers: string): void {
    const sample = this.#sample as Sample;
    for (let index = 0; index < answers.length && sample.answers.length < MOST_SAMPLED_CALLS; index++) {
      const at = index * Column.Count;
      if (this.#records[at + Column.Slot] !== sample.slot) continue;
      for (let column = 0; column < Column.Count; column++) sample.records.push(this.#records[at + column]);
      sample.answers += answers[index];
    }
  }

  #askCalls(records: Int32Array): Promise<{ ms: number; answers: string }> {
    const base64 = Buffer.from(records.buffer, records.byteOffset, records.byteLength).toString('base64');
    return this.#askMany('act', `calls ${base64}`, records.length / Column.Count);
  }

  async #askMany(call: string, request: string, count: number): Promise<{ ms: number; answers: string }> {
    const asked = performance.now();
    const [micros, answers] = (await this.#ask(call, request)).split(' ');
    // The meter looks too seldom to be sure that no one of these calls passed its limit.
    if (performance.now() - asked > this.#limits[limitOn(call)]) throw new TeamFault('timeout', 'was slow');
    if (answers?.length !== count || !(Number(micros) >= 0))
      throw new TeamFault('crash', 'broke the protocol');
    return { ms: Number(micros) / 1000, answers };
  }

  #ask(call: string, request: string): Promise<string> {
    return this.process.ask(call, request, (answer) => {
      if (answer.startsWith('alone ')) throw new CannotBatch(unquote(answer.slice('alone '.length)));
      const tooBig = call === 'act' ? undefined : this.process.meter?.checkMemory();
      if (tooBig) throw tooBig;
      return answer;
    });
  }
}

// Plays jobs under rules 98 and 99, each in the fastest way that is safe, and decides which faults count.
import { setImmediate as yieldToEvents } from 'node:timers/promises';
import { manifest } from '../common/paths.ts';
import { keepsActions, keepsNotes, NO_ACTIONS, type Recording } from '../game/match.ts';
import { type Fault, faultsOf, tidyMessage } from '../game/result.ts';
import { otherSide, SIDES } from '../game/team.ts';
import type { TeamCode } from '../pack/team-code.ts';
import { InProcess, type Trusted } from './in-process.ts';
import { type CodeById, codeOf, type Job, mayChangeLimits, type Runner } from './job.ts';
import { hasPlaceWorthFinding, type Limits } from './limits.ts';
import { type CallTimes, SeparateProcesses } from './separate/games.ts';
import { SharedProcess } from './shared/process.ts';

export const ENGINE_VERSION: string = manifest().version;

/** A fault that has been seen once. In a shared process its side is not known. */
type Suspicion = Pick<Fault, 'kind'> & Partial<Pick<Fault, 'side'>>;

export class Judge implements Runner {
  readonly concurrency = 1;
  readonly #closing = new AbortController();
  readonly #inProcess: InProcess;
  readonly #separate: SeparateProcesses;
  #shared: SharedProcess | undefined;

  constructor(trusted: Trusted = {}) {
    this.#inProcess = new InProcess(trusted);
    this.#separate = new SeparateProcesses(this.#inProcess, this.#closing.signal);
  }

  async play(jobs: readonly Job[], teams: CodeById): Promise<Recording[]> {
    const foreign = jobs.find(({ engine }) => engine !== ENGINE_VERSION);
    if (foreign) throw new Error(`a job is for gridsoccer ${foreign.engine}, and this is ${ENGINE_VERSION}`);
    // Games in this thread would otherwise keep a signal from being heard.
    await yieldToEvents();
    const recordings: Recording[] = [];
    while (recordings.length < jobs.length) {
      this.#closing.signal.throwIfAborted();
      for (const played of await this.#playSome(jobs, recordings.length, teams)) {
        const job = jobs[recordings.length];
        const recording = played.result.fault ? await this.#withFaultLocated(job, teams, played) : played;
        recordings.push(keepsActions(job.keep) ? recording : { ...recording, actions: NO_ACTIONS });
        if (mayChangeLimits(job, played.result)) return recordings;
      }
    }
    return recordings;
  }

  /** Runs a team's top-level code, and returns its name or nothing. Rejects with a `TeamFault` or a `LoadError`. */
  async teamName(id: string, code: TeamCode, limits: Limits): Promise<string> {
    if (this.#inProcess.accepts(id, code))
      return this.#inProcess.createDriver(id, code, limits.memoryMb).teamName();
    const name =
      code.kind === 'program' ? undefined : await this.#sharedProcess(limits).teamName(id, code, limits);
    return name ?? this.#separate.teamName(code, limits);
  }

  /** Plays a job with each team in a process of its own, and says how long its slowest calls took. */
  async time(job: Job, teams: CodeById): Promise<{ recording: Recording; slowest: CallTimes }> {
    const played = await this.#playSeparately(job, teams);
    return { recording: await this.#withFaultLocated(job, teams, played), slowest: this.#separate.slowest };
  }

  async close(): Promise<void> {
    this.#closing.abort(new Error('the judge was closed'));
    await Promise.all([this.#shared?.close(), this.#separate.close()]);
  }

  #wayToPlay(job: Job, teams: CodeById): 'in process' | 'shared' | 'separate' {
    const codes = SIDES.map((side) => codeOf(teams, job[side].id));
    if (codes.some(({ kind }) => kind === 'program')) return 'separate';
    const inProcess = SIDES.every((side, index) => this.#inProcess.accepts(job[side].id, codes[index]));
    if (inProcess) return 'in process';
    return job.west.limits.memoryMb === job.east.limits.memoryMb ? 'shared' : 'separate';
  }

  /** Plays the job at `from`, and any after it that can be sent with it. */
  async #playSome(jobs: readonly Job[], from: number, teams: CodeById): Promise<Recording[]> {
    const first = jobs[from];
    const way = this.#wayToPlay(first, teams);
    if (way === 'in process') return [await this.#inProcess.play(first, teams, this.#closing.signal)];
    if (way === 'separate') return [await this.#playSeparately(first, teams)];

    const { limits } = first.west;
    const canJoin = (job: Job) =>
      job.keep === 'result' &&
      job.west.limits.memoryMb === limits.memoryMb &&
      this.#wayToPlay(job, teams) === way;
    let to = from + 1;
    while (first.keep === 'result' && to < jobs.length && canJoin(jobs[to])) to++;
    const { recordings, trouble } = await this.#sharedProcess(limits).play(jobs.slice(from, to), teams);
    if (!trouble) return recordings;
    // Games are deterministic, so the teams play the same one again, where each can be measured.
    const suspicions: Suspicion[] = trouble === 'time' ? [{ kind: 'timeout' }] : [];
    return [...recordings, await this.#playSeparately(jobs[from + recordings.length], teams, suspicions)];
  }

  /** A process can be killed or held up from outside, so a fault counts only when it has happened twice. */
  async #playSeparately(
    job: Job,
    teams: CodeById,
    suspicions: readonly Suspicion[] = [],
  ): Promise<Recording> {
    const recording = await this.#separate.play(job, teams);
    const inProcess = ({ side }: Fault) => this.#inProcess.accepts(job[side].id, codeOf(teams, job[side].id));
    const unconfirmed = faultsOf(recording.result)
      .filter((fault) => !inProcess(fault))
      .filter(
        (fault) =>
          !suspicions.some(({ kind, side = fault.side }) => kind === fault.kind && side === fault.side),
      );
    if (unconfirmed.length === 0) return recording;
    // If the fault does count, its line is found with the opponent's actions.
    const keep = keepsNotes(job.keep) ? 'notes' : 'actions';
    return this.#playSeparately({ ...job, keep }, teams, [...suspicions, ...unconfirmed]);
  }

  /** Adds the line, and the name that was probably meant, to a script's fault that has no stack to show them. */
  async #withFaultLocated(job: Job, teams: CodeById, recording: Recording): Promise<Recording> {
    const { result, actions } = recording;
    const { fault } = result;
    if (!fault || codeOf(teams, job[fault.side].id).kind !== 'script' || !isWorthLocating(fault, job))
      return recording;
    const againstProgram = codeOf(teams, job[otherSide(fault.side)].id).kind === 'program';
    const shared = this.#sharedProcess(job[fault.side].limits);
    const found = await shared.locate(job, teams, fault, againstProgram ? actions : undefined);
    this.#closing.signal.throwIfAborted();
    if (!found) return recording;
    const notes = [...recording.notes, ...found.notes];
    return {
      result: { ...result, fault: { ...fault, message: tidyMessage(found.message) } },
      actions,
      notes,
    };
  }

  #sharedProcess({ memoryMb }: Limits): SharedProcess {
    this.#closing.signal.throwIfAborted();
    if (this.#shared?.isOpen && this.#shared.memoryMb === memoryMb) return this.#shared;
    void this.#shared?.close();
    this.#shared = new SharedProcess(memoryMb);
    return this.#shared;
  }
}

function isWorthLocating(fault: Fault, job: Job): boolean {
  const { kind, message, side } = fault;
  if (kind === 'timeout') return hasPlaceWorthFinding(fault, job[side].limits);
  return (
    kind === 'invalid-action' ||
    (kind === 'crash' && (!/^.+?:\d+:\d+: /.test(message) || message.includes('undefined')))
  );
}

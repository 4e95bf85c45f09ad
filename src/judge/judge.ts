// Plays jobs under rules 98 and 99, each in the fastest way that is safe, and decides which faults count.
import { setImmediate as yieldToEvents } from 'node:timers/promises';
import { manifest } from '../common/paths.ts';
import type { Fault } from '../game/fault.ts';
import { keepsActions, keepsNotes, NO_ACTIONS, type Recording } from '../game/match.ts';
import type { TeamInfo } from '../game/params.ts';
import { faultsOf } from '../game/result.ts';
import { otherSide, SIDES } from '../game/team.ts';
import type { TeamCode } from '../pack/team-code.ts';
import { Batches, whyNeverBatched } from './batched/batches.ts';
import { InProcess, type Trusted } from './in-process.ts';
import { type CodeById, codeOf, type Job, mayChangeLimits, type Runner } from './job.ts';
import type { Limits } from './limits.ts';
import { type Hosts, playSeparately, type TimedRecording } from './separate/game.ts';
import { isWorthLocating, SharedProcess } from './shared/process.ts';
import { TeamProcesses } from './team-process/processes.ts';

export const ENGINE_VERSION: string = manifest().version;

type Way = 'in process' | 'shared' | 'batched' | 'separate';

/** A fault that has been seen once. In a shared process its side is not known. */
type Suspicion = Pick<Fault, 'kind'> & Partial<Pick<Fault, 'side'>>;

export class Judge implements Runner {
  readonly concurrency = 1;
  readonly #closing = new AbortController();
  readonly #inProcess: InProcess;
  readonly #hosts: Hosts;
  readonly #batches: Batches;
  #shared: SharedProcess | undefined;

  constructor(trusted: Trusted = {}) {
    const closing = this.#closing.signal;
    this.#inProcess = new InProcess(trusted);
    this.#hosts = { inProcess: this.#inProcess, processes: new TeamProcesses(closing), closing };
    this.#batches = new Batches(this.#hosts);
  }

  async play(jobs: readonly Job[], teams: CodeById): Promise<Recording[]> {
    const foreign = jobs.find(({ engine }) => engine !== ENGINE_VERSION);
    if (foreign) throw new Error(`a job is for gridsoccer ${foreign.engine}, and this is ${ENGINE_VERSION}`);
    // Games in this thread would otherwise keep a signal from being heard.
    await yieldToEvents();
    const recordings: Recording[] = [];
    for await (const played of this.#playSome(jobs, teams)) {
      const job = jobs[recordings.length];
      const { result, actions, notes } = await this.#withFaultLocated(job, teams, played);
      const kept = { result, actions: keepsActions(job.keep) ? actions : NO_ACTIONS, notes };
      recordings.push(job.measure ? { ...kept, measures: played.measures } : kept);
      if (mayChangeLimits(result)) break;
    }
    return recordings;
  }

  /** Why a team's games get a process each, if it is known that they must. */
  whyAlone(id: string, code: TeamCode): string | undefined {
    return whyNeverBatched(code) ?? this.#batches.whyAlone.get(id);
  }

  /** Runs a team's top-level code, and returns what it declares. Rejects with a `TeamFault` or a `LoadError`. */
  async teamInfo(id: string, code: TeamCode, limits: Limits): Promise<TeamInfo> {
    if (this.#inProcess.accepts(id, code))
      return this.#inProcess.createDriver(id, code, limits.memoryMb).teamInfo();
    const info =
      code.kind === 'program' ? undefined : await this.#sharedProcess(limits).teamInfo(id, code, limits);
    return info ?? this.#hosts.processes.teamInfo(code, limits);
  }

  /** Plays a job with each team in a process of its own, and says how long its slowest calls took. */
  async time(job: Job, teams: CodeById): Promise<TimedRecording> {
    const played = await this.#playSeparately(job, teams);
    return { ...played, ...(await this.#withFaultLocated(job, teams, played)) };
  }

  /** The same, with its teams' functions timed. Only our own runners can, and their processes are then spent. */
  profile(job: Job, teams: CodeById): Promise<TimedRecording> {
    return playSeparately(job, teams, this.#hosts, true);
  }

  async close(): Promise<void> {
    this.#closing.abort(new Error('the judge was closed'));
    await Promise.all([this.#shared?.close(), this.#hosts.processes.close()]);
  }

  #wayToPlay(job: Job, teams: CodeById): Way {
    const codes = SIDES.map((side) => codeOf(teams, job[side].id));
    if (codes.some(({ kind }) => kind === 'program'))
      return this.#batches.accepts(job, teams) ? 'batched' : 'separate';
    if (SIDES.every((side, index) => this.#inProcess.accepts(job[side].id, codes[index])))
      return 'in process';
    // A shared process would only wait for the same timeout first.
    if (SIDES.some((side) => job[side].limits.timeoutExpected && !job[side].limits.cutShort))
      return 'separate';
    return job.west.limits.memoryMb === job.east.limits.memoryMb ? 'shared' : 'separate';
  }

  /** Whether a job can be played together with another, in that one's way. */
  #canJoin(job: Job, first: Job, teams: CodeById): boolean {
    const isAlike =
      job.keep === first.keep &&
      (job.keep === 'result' || job.keep === 'actions') &&
      job.rules === first.rules &&
      job.kickerFollows === first.kickerFollows &&
      job.points === first.points &&
      job.west.limits.memoryMb === first.west.limits.memoryMb;
    return job === first || (isAlike && this.#wayToPlay(job, teams) === this.#wayToPlay(first, teams));
  }

  /** Games are deterministic, so one that a fast way leaves in doubt is the same game in separate processes. */
  async *#playSome(jobs: readonly Job[], teams: CodeById): AsyncGenerator<Recording> {
    const way = this.#wayToPlay(jobs[0], teams);
    const joins = jobs.map((job) => this.#canJoin(job, jobs[0], teams));
    const leading = joins.includes(false) ? jobs.slice(0, joins.indexOf(false)) : jobs;
    if (way === 'in process') {
      for (const job of leading) yield this.#inProcess.play(job, teams, this.#closing.signal);
    } else if (way === 'shared') {
      const { recordings, trouble } = await this.#sharedProcess(jobs[0].west.limits).play(leading, teams);
      yield* recordings;
      const suspicions: Suspicion[] = trouble === 'time' ? [{ kind: 'timeout' }] : [];
      if (trouble && recordings.length < leading.length)
        yield this.#playSeparately(jobs[recordings.length], teams, suspicions);
    } else if (way === 'batched' && joins.lastIndexOf(true) > 0) {
      yield* this.#playBatch(jobs, joins, teams);
    } else {
      yield this.#playSeparately(jobs[0], teams);
    }
  }

  /** A batch needs many games, so it takes all that can join it. Those between are played as their turn comes. */
  async *#playBatch(
    jobs: readonly Job[],
    joins: readonly boolean[],
    teams: CodeById,
  ): AsyncGenerator<Recording> {
    const recordings = await this.#batches.play(
      jobs.filter((_, index) => joins[index]),
      teams,
    );
    let next = 0;
    for (const batched of recordings) {
      while (!joins[next]) {
        for await (const recording of this.#playSome(jobs.slice(next, joins.indexOf(true, next)), teams)) {
          next++;
          yield recording;
        }
      }
      const job = jobs[next++];
      yield this.#batches.settle(job, teams, batched, () => this.#playSeparately(job, teams));
    }
  }

  /** A process can be killed or held up from outside, so a fault counts only when it has happened twice. */
  async #playSeparately(
    job: Job,
    teams: CodeById,
    suspicions: readonly Suspicion[] = [],
  ): Promise<TimedRecording> {
    const recording = await playSeparately(job, teams, this.#hosts);
    const inProcess = ({ side }: Fault) => this.#inProcess.accepts(job[side].id, codeOf(teams, job[side].id));
    const unconfirmed = faultsOf(recording.result)
      .filter((fault) => !inProcess(fault))
      .filter(({ kind, side }) => !(kind === 'timeout' && job[side].limits.timeoutExpected))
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
    if (!fault || codeOf(teams, job[fault.side].id).kind !== 'script' || !isWorthLocating(fault))
      return recording;
    const againstProgram = codeOf(teams, job[otherSide(fault.side)].id).kind === 'program';
    const shared = this.#sharedProcess(job[fault.side].limits);
    const found = await shared.locate(job, teams, fault, againstProgram ? actions : undefined);
    this.#closing.signal.throwIfAborted();
    if (!found) return recording;
    const notes = [...recording.notes, ...found.notes];
    return { result: { ...result, fault: found.fault }, actions, notes };
  }

  #sharedProcess({ memoryMb }: Limits): SharedProcess {
    this.#closing.signal.throwIfAborted();
    if (this.#shared?.isOpen && this.#shared.memoryMb === memoryMb) return this.#shared;
    void this.#shared?.close();
    this.#shared = new SharedProcess(memoryMb);
    return this.#shared;
  }
}

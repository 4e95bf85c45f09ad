import { type Fault, faultOf, TeamFault } from '../../game/fault.ts';
import type { Recording } from '../../game/match.ts';
import type { Note } from '../../game/notebook.ts';
import type { TeamInfo } from '../../game/params.ts';
import { SIDES } from '../../game/team.ts';
import type { TeamCode } from '../../pack/team-code.ts';
import { ConfinedProcess } from '../../process/confined.ts';
import { type CodeById, codeOf, idsIn, type Job, unsentCode } from '../job.ts';
import { hasPlaceWorthFinding, type Limits } from '../limits.ts';
import { sandboxLaunch } from '../sandbox/launch.ts';
import type { DoubtedLimit, SharedReport, SharedRequest, Task } from '../sandbox/messages.ts';

const LONGEST_REPORT = 200_000_000;
const CHECK_EVERY_MS = 50;
/** The process stops its own slow calls. If it stays silent this much longer, it is stuck where it cannot. */
const EXTRA_SILENCE_MS = 5000;

/** Whether tracing a script may add a line to its fault, or the name that it probably meant. */
export function isWorthLocating(fault: Fault): boolean {
  const { kind, line, words = '' } = fault;
  if (kind === 'timeout') return hasPlaceWorthFinding(fault);
  return kind === 'invalid-action' || (kind === 'crash' && (!line || words.includes('undefined')));
}

/** The judge's end of the sandbox process in which script and WebAssembly teams play together. */
export class SharedProcess {
  readonly memoryMb: number;
  isOpen = true;
  readonly #process: ConfinedProcess;
  readonly #mostResidentMb: number;
  readonly #sent = new Set<string>();
  /** Is given nothing when the process has ended. */
  #onReport: (report: SharedReport | undefined) => void = () => {};

  constructor(memoryMb: number) {
    const launch = sandboxLaunch('shared', memoryMb);
    const listener = {
      line: (text: string) => this.#read(text),
      errorLine: () => {},
      end: () => {
        this.isOpen = false;
        this.#onReport(undefined);
      },
    };
    this.#process = new ConfinedProcess(launch, listener, LONGEST_REPORT);
    this.memoryMb = memoryMb;
    this.#mostResidentMb = memoryMb + launch.slackMb;
  }

  /** Plays the first of the jobs, or all. With `trouble`, the next one must be judged elsewhere. */
  async play(
    jobs: readonly Job[],
    teams: CodeById,
  ): Promise<{ recordings: Recording[]; trouble?: DoubtedLimit | 'ended' }> {
    const limits = jobs.flatMap(({ west, east }) => [west.limits, east.limits]);
    const reports = await this.#ask({ kind: 'play', jobs }, idsIn(jobs), teams, limits);
    const last = reports.at(-1);
    return { recordings: recordingsIn(reports), trouble: last?.done ? last.trouble : 'ended' };
  }

  /** Rejects with a `TeamFault`. Resolves to nothing if the team must be loaded elsewhere. */
  async teamInfo(id: string, code: TeamCode, limits: Limits): Promise<TeamInfo | undefined> {
    const [report] = await this.#ask({ kind: 'name', id, limits }, [id], new Map([[id, code]]), [limits]);
    if (report?.failure) throw new TeamFault(report.failure);
    return report?.info;
  }

  /** A script's fault with its line, and the notes of a call that was stopped. Nothing if the fault does not repeat. */
  async locate(
    job: Job,
    teams: CodeById,
    fault: Fault,
    opponentsActions: Uint8Array | undefined,
  ): Promise<{ fault: Fault; notes: readonly Note[] } | undefined> {
    const actions = opponentsActions && Buffer.from(opponentsActions).toString('base64');
    const ids = idsIn([job]).filter((id) => codeOf(teams, id).kind !== 'program');
    const limits = SIDES.map((side) => job[side].limits);
    const last = (await this.#ask({ kind: 'locate', job, fault, actions }, ids, teams, limits)).at(-1);
    return last?.failure && { fault: faultOf({ ...fault, ...last.failure }), notes: last.notes ?? [] };
  }

  close(): Promise<void> {
    this.isOpen = false;
    this.#process.kill();
    return this.#process.ended;
  }

  #read(line: string): void {
    try {
      this.#onReport(JSON.parse(line));
    } catch {
      // A process that is killed may leave half a line. Its end is what gets reported.
      this.close();
    }
  }

  /** Resolves to the task's reports. Unless the last is `done`, the process has ended. */
  #ask(
    task: Task,
    ids: readonly string[],
    teams: CodeById,
    limits: readonly Limits[],
  ): Promise<SharedReport[]> {
    this.#process.send(
      JSON.stringify({ teams: unsentCode(ids, teams, this.#sent), task } satisfies SharedRequest),
    );
    const longestCallMs = Math.max(...limits.map(({ turnMs, loadMs }) => Math.max(turnMs, loadMs)));
    // Counted in checks and not by the clock, so that a judge that was paused blames nothing.
    let silentMs = 0;
    const timer = setInterval(() => {
      silentMs += CHECK_EVERY_MS;
      const isStuck = silentMs > longestCallMs + EXTRA_SILENCE_MS;
      if (isStuck || this.#process.tree.usage().residentMb > this.#mostResidentMb) this.close();
    }, CHECK_EVERY_MS);

    const reports: SharedReport[] = [];
    return new Promise((resolve) => {
      this.#onReport = (report) => {
        silentMs = 0;
        if (report && !isEmpty(report)) reports.push(report);
        if (report && !report.done) return;
        if (report?.trouble === 'memory') this.close();
        clearInterval(timer);
        this.#onReport = () => {};
        resolve(reports);
      };
    });
  }
}

function recordingsIn(reports: readonly SharedReport[]): Recording[] {
  const recordings: Recording[] = [];
  let ofGame: SharedReport[] = [];
  for (const report of reports) {
    const { restarted, results = [], measures } = report;
    if (restarted) ofGame = [];
    ofGame.push(report);
    if (results.length === 0) continue;
    const actions = new Uint8Array(
      Buffer.concat(ofGame.map(({ actions = '' }) => Buffer.from(actions, 'base64'))),
    );
    const notes = ofGame.flatMap((each) => each.notes ?? []);
    for (const [index, result] of results.entries())
      recordings.push({ result, actions, notes, measures: measures?.[index] ?? undefined });
    ofGame = [];
  }
  return recordings;
}

/** Most reports of a long game only say that the process is alive. */
const isEmpty = ({ done, restarted, results, actions, notes }: SharedReport) =>
  !done && !restarted && !results?.length && !actions && !notes?.length;

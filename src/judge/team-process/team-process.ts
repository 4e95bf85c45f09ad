import { LoadError, MissingProgramError } from '../../common/errors.ts';
import { TeamFault } from '../../game/fault.ts';
import type { TeamInfo } from '../../game/params.ts';
import { MARKER, type TeamCode } from '../../pack/team-code.ts';
import type { Usage } from '../../process/usage.ts';
import { fullDisk } from '../../process/work-folder.ts';
import { readOkTo, unquote } from '../../runtime/program/line-driver.ts';
import {
  PROTOCOL_VERSION,
  type Program,
  readTeamAnswer,
  TEAM_ANSWER,
} from '../../runtime/program/protocol.ts';
import { hasPlaceWorthFinding, type Limits, type TeamLimits } from '../limits.ts';
import { TeamConnection } from './connection.ts';
import { Meter } from './meter.ts';
import { programFor } from './programs.ts';

const GREETING = `hello ${PROTOCOL_VERSION}`;
/** Starting an interpreter, and importing installed libraries, gets this much whatever the limits. */
const START_LIMITS = { loadMs: 60_000, memoryMb: 2048 };

/** A process that holds one team, and is held to limits by its own time and memory. */
export class TeamProcess {
  readonly program: Program;
  readonly connection: TeamConnection;
  meter: Meter | undefined;
  readonly #limits: Limits;
  #greeted = false;
  /** What it used before it ran any of the team's code. */
  #idle: Pick<Usage, 'residentMb' | 'processes'> = { residentMb: 0, processes: 0 };

  /** Throws a `LoadError` if the team's interpreter is missing. */
  constructor(code: TeamCode, limits: Limits) {
    this.program = programFor(code, limits);
    this.#limits = limits;
    this.connection = new TeamConnection(this.program, limits);
  }

  /** Waits until the process answers. One that never does is a `LoadError`, and never a result. */
  async start(): Promise<void> {
    const { isOurs } = this.program;
    const limits = isOurs ? { ...this.#limits, ...START_LIMITS } : this.#limits;
    this.startMeter(limits);
    try {
      await this.greet();
    } catch (error) {
      await this.close();
      if (!(error instanceof TeamFault)) throw error;
      const silence = `no "${MARKER}ok" in answer to "${GREETING}" within ${limits.loadMs} ms. Is its output flushed?`;
      const failed = this.#loadError(
        `its process never started: ${error.failure.kind === 'timeout' ? silence : error.message}`,
      );
      // None of the team's code has run, so the cause is in this machine's interpreter or its packages.
      throw isOurs ? new MissingProgramError(failed.message, { excerpt: failed.excerpt }) : failed;
    }
    this.meter?.stop();
    if (isOurs) this.#idle = this.#usage();
  }

  async greet(): Promise<void> {
    if (!this.#greeted) await this.ask('create', GREETING, readOkTo('hello'));
    this.#greeted = true;
  }

  /** Rejects with a `TeamFault`, or with a `LoadError` if the process dies. */
  async teamInfo(): Promise<TeamInfo> {
    this.startMeter(this.#limits);
    const answer = await this.ask('create', 'name', String).catch((fault: TeamFault) => {
      throw fault.failure.kind === 'crash' && this.connection.over ? this.#loadError(fault.message) : fault;
    });
    if (this.program.isOurs && answer.startsWith(TEAM_ANSWER)) return readTeamAnswer(answer);
    return { name: answer.startsWith('name ') ? unquote(answer.slice('name '.length)) : '' };
  }

  /** What it held before it ran any of the team's code, in MB, with the copy that a fork is charged for. */
  get baseMb(): number {
    return this.#idle.residentMb * (this.program.forks ? 2 : 1);
  }

  get residentMb(): number {
    return this.#usage().residentMb;
  }

  /** Whether it can play again with nothing left of the last game, and nothing held against it. */
  get isReusable(): boolean {
    if (this.connection.over || !this.program.reusable) return false;
    const { residentMb, processes } = this.#usage();
    return (
      processes === this.#idle.processes && residentMb - this.#idle.residentMb < this.#limits.memoryMb / 4
    );
  }

  /** `periodMs` is for a batch, whose faults are no more than doubts, and so need no place. */
  startMeter(limits: TeamLimits, periodMs?: number): Meter {
    this.meter?.stop();
    const { connection } = this;
    const mostResidentMb = this.baseMb + limits.memoryMb + (this.program.slackMb ?? 0);
    const onFault = (fault: TeamFault) => {
      if (!periodMs && this.#greeted && hasPlaceWorthFinding(fault.failure)) connection.endWithPlace(fault);
      else connection.end(fault);
    };
    this.meter = new Meter(connection.process, limits, mostResidentMb, onFault, periodMs);
    if (connection.over) this.meter.stop();
    return this.meter;
  }

  /** Sends a request, which is charged as that call. Rejects with a `TeamFault`, or with what `read` throws. */
  ask<Value>(call: string, request: string, read: (answer: string) => Value): Promise<Value> {
    const meter = this.meter as Meter;
    meter.begin(call);
    return new Promise((resolve, reject) => {
      this.connection.ask(request, (answer) => {
        meter.end();
        if (answer instanceof TeamFault) return reject(this.#troubleWithMachine(answer) ?? answer);
        try {
          const tooBig = answer === 'ok' && meter.checkSpace();
          if (tooBig) throw tooBig;
          resolve(read(answer));
        } catch (error) {
          reject(error instanceof TeamFault ? this.connection.end(error) : error);
        }
      });
    });
  }

  close(): Promise<void> {
    this.meter?.stop();
    this.connection.end(new TeamFault({ kind: 'crash', words: 'was stopped' }));
    return this.connection.process.ended;
  }

  #troubleWithMachine({ failure }: TeamFault): Error | undefined {
    const mayHaveWritten = this.program.files && failure.kind === 'crash';
    return this.connection.process.shortage ?? (mayHaveWritten ? fullDisk() : undefined);
  }

  #usage(): Usage {
    return this.connection.process.tree.usage();
  }

  #loadError(message: string): LoadError {
    return new LoadError(message, {
      excerpt: this.connection.lastErrors.map((line) => `  ${line}`).join('\n'),
    });
  }
}

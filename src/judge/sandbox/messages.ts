// What passes, as lines of JSON, between a judge and its shared process.

import type { Failure, Fault } from '../../game/fault.ts';
import type { Measures } from '../../game/measures/counts.ts';
import type { Note } from '../../game/notebook.ts';
import type { TeamInfo } from '../../game/params.ts';
import type { GameResult } from '../../game/result.ts';
import type { TeamCode } from '../../pack/team-code.ts';
import type { Job } from '../job.ts';
import type { Limits } from '../limits.ts';

/** A limit that may have been passed. In a shared process that convicts nobody. */
export type DoubtedLimit = 'time' | 'memory';

export interface PlayTask {
  readonly kind: 'play';
  /** They all keep the same. If that is more than the result, a report is of one game only. */
  readonly jobs: readonly Job[];
}

export interface NameTask {
  readonly kind: 'name';
  readonly id: string;
  readonly limits: Limits;
}

export interface LocateTask {
  readonly kind: 'locate';
  readonly job: Job;
  readonly fault: Fault;
  /** In base64, to stand in for an opponent that cannot run here. */
  readonly actions?: string;
}

export type Task = PlayTask | NameTask | LocateTask;

export interface SharedRequest {
  /** Those that the process has not been sent before, by id. */
  readonly teams: readonly (readonly [string, TeamCode])[];
  readonly task: Task;
}

/** Sent many times a second, so that silence means a hang. Each holds what has happened since the last. */
export interface SharedReport {
  readonly done?: boolean;
  readonly trouble?: DoubtedLimit;
  readonly results?: readonly GameResult[];
  /** For each result. JSON makes null of those that were not measured. */
  readonly measures?: readonly (Measures | null | undefined)[];
  /** Whether the game has been started again, so that its actions and notes so far are void. */
  readonly restarted?: boolean;
  /** In base64. */
  readonly actions?: string;
  readonly notes?: readonly Note[];
  readonly info?: TeamInfo;
  readonly failure?: Failure;
}

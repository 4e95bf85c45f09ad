// What passes, as lines of JSON, between a judge and the sandbox process in which both teams play.
import type { Keep } from '../../game/match.ts';
import type { Note } from '../../game/notebook.ts';
import type { GameResult } from '../../game/result.ts';
import type { PackedTeam } from '../../pack/team-code.ts';
import type { Job } from '../job.ts';
import type { TeamLimits } from '../limits.ts';

export interface TableRequest {
  /** Those that the process has not been sent before. */
  readonly teams: readonly PackedTeam[];
  readonly jobs: readonly Job[];
  /** By hash, for each team in the jobs. */
  readonly limits: Readonly<Record<string, TeamLimits>>;
  /** Anything but 'result' goes with a single job. */
  readonly keep: Keep;
}

/** Sent many times a second. Each holds what has happened since the last. */
export interface TableReport {
  readonly results: readonly GameResult[];
  readonly actions: readonly number[];
  readonly notes: readonly Note[];
  /** Set if the next job may have broken a limit. It and the jobs after it are not played. */
  readonly trouble?: 'time' | 'memory';
}

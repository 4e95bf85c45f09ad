// What passes between those who want games and those who play them. All of it is plain data.

import type { EventEmitter } from 'node:events';
import type { GameSettings } from '../game/game-settings.ts';
import type { Keep, Recording } from '../game/match.ts';
import type { Measure } from '../game/measures/counts.ts';
import type { ValuesByTeam } from '../game/params.ts';
import type { Position } from '../game/position.ts';
import type { GameResult } from '../game/result.ts';
import type { Side } from '../game/team.ts';
import type { TeamCode } from '../pack/team-code.ts';
import { callLimitOf, type TeamLimits } from './limits.ts';

export interface JobTeam {
  /** The digest of its code. */
  readonly id: string;
  readonly name: string;
  readonly limits: TeamLimits;
}

/** One game. Its result depends on this and on the two teams' code, and on nothing else. */
export interface Job extends GameSettings {
  /** The version of gridsoccer that must play it. */
  readonly engine: string;
  readonly west: JobTeam;
  readonly east: JobTeam;
  readonly position?: Position;
  readonly params?: ValuesByTeam<Side>;
  readonly keep: Keep;
  readonly measure?: Measure;
}

/** Teams' code, by id. It is apart from the jobs so that it need be sent only once. */
export type CodeById = ReadonlyMap<string, TeamCode>;

/** How to batch games for a runner that plays on other machines. */
export interface Remote {
  /** How long a batch of script teams' games should take. */
  readonly batchMs: number;
  /** Tells when the runner's concurrency has changed. */
  readonly events: EventEmitter<{ resize: [] }>;
  /** Games can share a batch only if this gives the same value for them. */
  kindOf(west: TeamCode, east: TeamCode): unknown;
}

/** Plays jobs: in this thread, on this machine's cores, or anywhere else. */
export interface Runner {
  /** How many calls of `play` may be under way at once. */
  readonly concurrency: number;
  /** A runner that plays on other machines knows its concurrency once this has resolved. */
  connect?(): Promise<Remote | undefined>;
  /**
   * Plays the first job, and as many after it as it chooses. The recordings are in the jobs' order. If the
   * call's time is not all play, `onTimed` is told how much was.
   */
  play(jobs: readonly Job[], teams: CodeById, onTimed?: (ms: number) => void): Promise<Recording[]>;
  /** Stops every process. Calls of `play` that are under way reject. */
  close(): Promise<void>;
}

export function codeOf(teams: CodeById, id: string): TeamCode {
  const code = teams.get(id);
  if (!code) throw new Error(`no team has the id ${id}`);
  return code;
}

/** The code of those teams that are not yet in `sent`, to which they are added. */
export function unsentCode(ids: Iterable<string>, teams: CodeById, sent: Set<string>): [string, TeamCode][] {
  const unsent = [...new Set(ids)].filter((id) => !sent.has(id));
  for (const id of unsent) sent.add(id);
  return unsent.map((id) => [id, codeOf(teams, id)]);
}

export const idsIn = (jobs: readonly Job[]): string[] => jobs.flatMap(({ west, east }) => [west.id, east.id]);

export const namesIn = ({ west, east }: Job): Record<Side, string> => ({ west: west.name, east: east.name });

/** Names the running copy of a team that a side needs. A team that plays itself needs two. */
export function instanceKey(job: Job, side: Side): string {
  return side === 'east' && job.west.id === job.east.id ? `${job.east.id} again` : job[side].id;
}

/** Whether later jobs' limits may now be wrong, because a team has timed out. */
export const mayChangeLimits = ({ fault }: GameResult): boolean =>
  fault !== undefined && callLimitOf(fault) !== undefined;

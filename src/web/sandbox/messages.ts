// What the page and a worker say to each other.
import type { Failure } from '../../game/fault.ts';
import type { Keep, Recording } from '../../game/match.ts';
import type { Measure } from '../../game/measures/counts.ts';
import type { Settings } from '../../game/options.ts';
import type { ValuesByTeam } from '../../game/params.ts';
import type { Scenario } from '../../game/scenario.ts';
import type { Params, Side } from '../../game/team.ts';
import type { Trace } from '../../runtime/script/trace/tracer.ts';

/** The id of the team in the editor, among the ids of the built-in teams. */
export const MINE = 'mine';

export interface StudioFixture extends Settings {
  readonly west: string;
  readonly east: string;
  readonly params?: ValuesByTeam<Side>;
  readonly scenario?: Scenario;
  readonly measure?: Measure;
}

/** A worker's recording also has the parameters that the editor's team declares. */
export interface SandboxRecording extends Recording {
  readonly declared?: Params;
}

/** What is known of the calls that hang in one game. Calls to teams are counted from 0. */
export interface HangSearch {
  /** Report each call from this one on, to find the one that hangs. */
  readonly traceFrom?: number;
  /** These calls hang, so they fail without being made. */
  readonly hanging?: readonly number[];
}

/** Games for a worker to play in order. It stops after one in which a team runs out of time. */
export interface GameBatch {
  readonly fixtures: readonly StudioFixture[];
  readonly keep: Keep;
  /** For the first game. */
  readonly search?: HangSearch;
}

/** This call is about to be made. If it is `traced`, the next call will be reported too. */
export interface Calling {
  readonly kind: 'calling';
  readonly call: number;
  readonly traced: boolean;
  /** With no further report in this time, the editor's team hangs. A built-in team has no limit. */
  readonly limitMs?: number;
}

/** `trace` says where a script team had been when it forfeited or failed to load. */
export type GameReport = { readonly trace?: Trace } & (
  | { readonly kind: 'played'; readonly recording: SandboxRecording }
  | { readonly kind: 'unloadable'; readonly failure: Failure }
);

/** The last report about a request is `done`, `unloadable` or `failed`. */
export type WorkerReport =
  | Calling
  /** No team is running, so no time limit applies. */
  | { readonly kind: 'idle' }
  | GameReport
  | { readonly kind: 'checked'; readonly failures: readonly Failure[] }
  | { readonly kind: 'done' }
  /** The worker itself has failed, and not the team. */
  | { readonly kind: 'failed'; readonly message: string };

export const timedOut = ({ result }: Recording): boolean => result.fault?.kind === 'timeout';

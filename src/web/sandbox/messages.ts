// What the page and the worker say to each other.
import type { Cue, Keep, Recording } from '../../game/match.ts';
import type { Settings } from '../../game/options.ts';

/** The id of the team in the editor, among the ids of the built-in teams. */
export const MINE = 'mine';

export interface Fixture extends Settings {
  readonly west: string;
  readonly east: string;
}

/** Calls to teams are counted from 0 in each game. */
export interface Job {
  readonly fixtures: readonly Fixture[];
  readonly keep: Keep;
  /** In the first game: report each call from this one on, to find the one that hangs. */
  readonly traceFrom?: number;
  /** In the first game: these calls hang, so they fail without being made. */
  readonly hanging?: readonly number[];
}

export type Report =
  /** This call is about to be made. If it is `traced`, the next call will be reported too. */
  | {
      readonly kind: 'calling';
      readonly call: number;
      readonly name: Cue['call'] | 'act';
      readonly traced: boolean;
      /** Whether silence from here on may be the editor's team's. A built-in team never loses on time. */
      readonly suspect: boolean;
    }
  /** No team is running, so silence is nobody's fault. */
  | { readonly kind: 'resting' }
  | { readonly kind: 'played'; readonly recording: Recording }
  | { readonly kind: 'unloadable'; readonly message: string; readonly line?: number };

import type { GameSettings } from './game-settings.ts';
import type { ParamValues, Side } from './team.ts';
import { printableLines, shorten } from './text.ts';

export const FAULT_KINDS = ['crash', 'invalid-action', 'timeout', 'memory', 'violation'] as const;
export type FaultKind = (typeof FAULT_KINDS)[number];
const MAX_FAULT_LENGTH = 2000;

/** A fault's message as results hold it. */
export const tidyMessage = (text: string): string => printableLines(shorten(text, MAX_FAULT_LENGTH));

export interface Fault {
  readonly side: Side;
  readonly kind: FaultKind;
  /** The number of ticks played before the fault. */
  readonly tick: number;
  readonly message: string;
}

interface TeamResult {
  readonly name: string;
  readonly score: number;
  /** The parameters that were set, if any were. */
  readonly params?: ParamValues;
}

export interface GameResult extends GameSettings {
  readonly west: TeamResult;
  readonly east: TeamResult;
  readonly winner: Side | null;
  readonly ending: 'points' | 'stalemate' | 'tick-limit' | 'forfeit';
  readonly ticks: number;
  /** Why the game was forfeited. */
  readonly fault?: Fault;
  /** Faults in `gameOver`, which change no result. */
  readonly gameOverFaults?: readonly Fault[];
}

export function faultsOf({
  fault,
  gameOverFaults = [],
}: Pick<GameResult, 'fault' | 'gameOverFaults'>): readonly Fault[] {
  return fault ? [fault, ...gameOverFaults] : gameOverFaults;
}

/** Thrown by a driver whose team has failed. Any other error is ours, and never becomes a result. */
export class TeamFault extends Error {
  readonly kind: FaultKind;

  constructor(kind: FaultKind, message: string) {
    super(message);
    this.kind = kind;
  }
}

import type { Side, Square } from './team.ts';

/** What came of one tick. Reports are immutable, so they can be kept. */
export interface Step {
  /**
   * What the player did: `'block'` is a step that failed, and `'stuck'` is a push or a kick that
   * could not move the ball.
   */
  readonly outcome: 'stay' | 'move' | 'block' | 'push' | 'kick' | 'stuck';
  /** What was in the player's way, for a block, or in the ball's way, when it was stuck. */
  readonly blockedBy?: 'teammate' | 'opponent' | 'edge';
  /** The ball left a scrum along its column: the jump of `tcl`, or the nudge of `classic`. */
  readonly jump: boolean;
  /** The ball went back to the centre column. */
  readonly teleport: boolean;
  /** The side that scored, and the square of the real field that the ball entered. */
  readonly goal?: Square & { readonly side: Side };
}

/** The rules report a tick as a few bits: one outcome, plus any obstacle and flags. */
export const enum StepBits {
  Stayed,
  Moved,
  Blocked,
  Pushed,
  Kicked,
  Stuck,
  ByTeammate = 1 << 3,
  ByOpponent = 2 << 3,
  ByEdge = 3 << 3,
  Jumped = 1 << 5,
  Teleported = 1 << 6,
}

const OUTCOMES = ['stay', 'move', 'block', 'push', 'kick', 'stuck'] as const;
const OBSTACLES = [undefined, 'teammate', 'opponent', 'edge'] as const;

export const outcomeOf = (report: number): number => report & 7;

/** Every report but a goal, by its bits, made in advance so that a tick allocates nothing. */
const STEPS: readonly Step[] = Array.from({ length: StepBits.Teleported * 2 }, (_, report) => {
  const blockedBy = OBSTACLES[(report >> 3) & 3];
  return Object.freeze({
    outcome: OUTCOMES[outcomeOf(report)],
    blockedBy,
    jump: (report & StepBits.Jumped) !== 0,
    teleport: (report & StepBits.Teleported) !== 0,
    goal: undefined,
  });
});

export const stepFor = (report: number): Step => STEPS[report];

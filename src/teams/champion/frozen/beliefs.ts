// Where the ball and all eight players are thought to be, kept up to date by our senses and our own moves.
import type { Action, Setup, Square, View } from 'gridsoccer';
import { DIRECTIONS } from 'gridsoccer/kit';
import { type BallTracker, createBallTracker } from './ball.ts';
import { cellAt, DX, DY } from './grid.ts';
import { type Ground, groundOf, kickOffSeenFrom } from './ground.ts';
import { guessRivals } from './guessed-rivals.ts';
import type { Rivals } from './rivals.ts';
import { readSenses, type Senses } from './senses.ts';
import type { Tactics } from './tactics.ts';
import { trackRivals } from './tracked-rivals.ts';

/** The moves of a player: a step in each direction, from 0 to 7, and then these. */
export const STAY = 8;
export const KICK = 9;
export const PUSH = 10;
export const MOVES = 11;

const TELEPORT_TICKS = 3000;

export interface Beliefs {
  readonly ground: Ground;
  readonly squad: readonly Square[];
  readonly rivals: Rivals;
  readonly tracker: BallTracker;
  /** Starts a turn. */
  look(view: View): Senses;
  /** Whether the adjacent ball will stay where it is if we play it. A rival must be likelier than `chance`. */
  isBallBlocked(senses: Senses, chance: number): boolean;
  /** Ends the turn. A kick that is known to be blocked leaves the kicker where it is. */
  make(move: number, senses: Senses, isBlocked?: boolean): Action;
}

export function createBeliefs(setup: Setup, tactics: Tactics): Beliefs {
  const ground = groundOf(setup);
  const squad = [0, 1, 2, 3].map(() => ({ x: 0, y: 0 }));
  const rivals = setup.rules === 'tcl' ? trackRivals(setup) : guessRivals(tactics);
  const tracker = createBallTracker(ground, squad, rivals);
  let ballColumn = 0;

  function kickOff(view: View): void {
    const start = kickOffSeenFrom(view, setup);
    for (const [player, square] of start.ours.entries()) Object.assign(squad[player], square);
    rivals.lineUp(start.theirs);
    ballColumn = start.ballColumn;
  }

  function look(view: View): Senses {
    const senses = readSenses(view);
    // We are on turn every other tick, so our first sight of anything is at its tick or the next.
    if (senses.tick < 2) kickOff(view);
    if (senses.tick % TELEPORT_TICKS < 2) tracker.drop(ballColumn);
    squad[senses.me].x = senses.x;
    squad[senses.me].y = senses.y;
    tracker.watch(senses);
    rivals.watch(view, senses, tracker.likeliest, tracker.clue());
    return senses;
  }

  function isBallBlocked({ ballDirection }: Senses, chance: number): boolean {
    const x = tracker.likeliest.x + DX[ballDirection];
    const y = tracker.likeliest.y + DY[ballDirection];
    if (y < 1 || y > ground.height - 2 || squad.some((spot) => spot.x === x && spot.y === y)) return true;
    return rivals.blockChance(cellAt(x, y)) > chance;
  }

  function noteStep(me: number, direction: number): void {
    squad[me].x += DX[direction];
    squad[me].y += DY[direction];
  }

  function make(move: number, { me, ballDirection }: Senses, isBlocked = false): Action {
    if (move < KICK) {
      if (move !== STAY) noteStep(me, move);
      tracker.leave();
      return move === STAY ? 'STAY' : DIRECTIONS[move];
    }
    if (move === PUSH || (ground.kickerFollows && !isBlocked)) noteStep(me, ballDirection);
    tracker.touch(ballDirection, move === PUSH);
    return move === PUSH ? DIRECTIONS[ballDirection] : 'KICK';
  }

  return { ground, squad, rivals, tracker, look, isBallBlocked, make };
}

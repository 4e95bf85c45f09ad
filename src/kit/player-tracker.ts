import type { Action } from '../game/directions.ts';
import { inFrameOf, terrainAt } from '../game/field.ts';
import {
  otherSide,
  type PlayerNumber,
  type Rules,
  type Setup,
  type Side,
  type Square,
  type View,
} from '../game/team.ts';
import { OpponentFilter } from './opponent-filter.ts';
import { opponentGuess } from './opponent-guess.ts';
import { fitToView, nearestOpen } from './placing.ts';
import { checkSetup } from './setup.ts';
import { type Flight, isSame, type State } from './state.ts';
import { ruleSetOf, type Transition, transitionWithoutChance } from './transition.ts';

export interface PlayerTracker {
  /** Our players 1 to 4. The list changes with every turn, and its squares can be kept. */
  readonly teammates: readonly Square[];
  /** The likeliest square of each opponent, likewise. Opponent 1 is whoever moves just after our player 1. */
  readonly opponents: readonly Square[];
  /** Takes in what the player on turn senses, and where the team believes the ball to be. */
  update(view: View, ball: Square): void;
  /** Moves the player on turn as this action will, and returns the action. */
  noteAction(action: Action): Action;
  /** The chance that an opponent stands on a square: any of them, or this one. */
  opponentChance(square: Square, opponent?: PlayerNumber): number;
  /** This turn as a state for the forward model. Guesses that clash are moved apart. */
  state(flight?: Flight): State;
}

/** Where one side's players 1 to 4 kick off, as the players of `frame` see it. */
function kickOffOf(rules: Rules, side: Side, frame: Side): Square[] {
  const { kickOff, field } = ruleSetOf(rules);
  const squares = side === 'west' ? kickOff.slice(0, 4) : kickOff.slice(4);
  return squares.map((square) => inFrameOf(frame, field, square));
}

function rounded(ball: Square): Square {
  if (!Number.isFinite(ball?.x) || !Number.isFinite(ball.y))
    throw new TypeError("update needs the ball's square too: update(view, tracker.locate(view))");
  return { x: Math.round(ball.x), y: Math.round(ball.y) };
}

/** Follows all eight players by the senses of our four. Make one in `create`, and update it every turn. */
export function playerTracker(setup: Setup): PlayerTracker {
  checkSetup('playerTracker', setup);
  const { rules, field } = setup;
  let side: Side = 'east';
  const estimate = rules === 'tcl' ? new OpponentFilter() : opponentGuess(() => side);
  const teammates: Square[] = [];
  let latestView: View | undefined;
  let latestBall: Square;
  let lastTick = Infinity;
  let advance: Transition | undefined;

  function lineUp(): void {
    teammates.splice(0, 4, ...kickOffOf(rules, side, side));
    estimate.lineUp(kickOffOf(rules, otherSide(side), side));
  }

  /** Only the kick-off of `classic` differs between the sides, and so tells which one is ours. */
  function sideShownBy(view: View): Side {
    return rules === 'classic' && isSame(view, kickOffOf(rules, 'west', 'west')[view.player - 1])
      ? 'west'
      : 'east';
  }

  function state(flight?: Flight): State {
    const view = latestView;
    if (!view) throw new Error('call update(view, ball) first, on every turn');
    const { x, y, player, tick } = view;
    const mover = { x, y };
    const isInPlay = (square: Square) =>
      terrainAt(field, square.x, square.y) === 'field' && !isSame(square, mover);
    const ball = nearestOpen(rules, latestBall, isInPlay);
    const others = fitToView(rules, view, 'teammate', teammates.toSpliced(player - 1, 1), [ball]);
    return {
      ball,
      flight,
      teammates: others.toSpliced(player - 1, 0, mover),
      opponents: fitToView(rules, view, 'opponent', estimate.squares, [ball, ...others]),
      ourTurn: true,
      player,
      tick,
      stuckCount: 0,
      side,
      goal: undefined,
    };
  }

  lineUp();
  return {
    teammates,
    opponents: estimate.squares,
    update(view, guess) {
      const ball = Number.isInteger(guess?.x) && Number.isInteger(guess.y) ? guess : rounded(guess);
      const { tick } = view;
      // We are on turn every other tick, so our first view of a point is at tick 0 or 1.
      if (tick < 2) side = sideShownBy(view);
      const isNewPoint = tick < 2 || tick < lastTick;
      if (isNewPoint) lineUp();
      estimate.observe(view, ball, isNewPoint ? (tick + 1) >> 1 : (tick - lastTick) >> 1);
      teammates[view.player - 1] = { x: view.x, y: view.y };
      latestView = view;
      latestBall = ball;
      lastTick = tick;
    },
    noteAction(action) {
      const before = state();
      advance ??= transitionWithoutChance(setup);
      teammates[before.player - 1] = advance({ ...before, tick: 0 }, action).teammates[before.player - 1];
      return action;
    },
    opponentChance: (square, opponent) => estimate.chance(square, opponent),
    state,
  };
}

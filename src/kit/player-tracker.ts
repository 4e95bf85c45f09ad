import { cellAt, squareOf } from '../game/cells.ts';
import type { Action } from '../game/directions.ts';
import { terrainAt } from '../game/field.ts';
import type { PlayerNumber, Setup, Square, View } from '../game/team.ts';
import { FIRST_OPPONENT } from './opponent-estimate.ts';
import { fitToView, nearestOpen } from './placing.ts';
import { PlayerFilter } from './player-filter.ts';
import { Sensed } from './sensed.ts';
import { checkSetup } from './setup.ts';
import { type Flight, isSame, type State } from './state.ts';
import { type Transition, transitionWithoutChance } from './transition.ts';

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

function rounded(ball: Square): Square {
  if (!Number.isFinite(ball?.x) || !Number.isFinite(ball.y))
    throw new TypeError("update needs the ball's square too: update(view, tracker.locate(view))");
  return { x: Math.round(ball.x), y: Math.round(ball.y) };
}

/** Follows all eight players by the senses of our four. Make one in `create`, and update it every turn. */
export function playerTracker(setup: Setup): PlayerTracker {
  checkSetup('playerTracker', setup);
  const { rules, field } = setup;
  const filter = new PlayerFilter(rules);
  const { cells } = filter;
  const sensed = new Sensed();
  const teammates = cells.slice(0, FIRST_OPPONENT).map(squareOf);
  const opponents = cells.slice(FIRST_OPPONENT).map(squareOf);
  let latestView: View | undefined;
  let latestBall: Square;
  let advance: Transition | undefined;

  /** Replaces only the squares of those who have moved, so that a turn allocates little. */
  function show(squares: Square[], first: number): void {
    for (let index = 0; index < 4; index++) {
      const { x, y } = squares[index];
      if (cellAt(x, y) !== cells[first + index]) squares[index] = squareOf(cells[first + index]);
    }
  }

  function state(flight?: Flight): State {
    const view = latestView;
    if (!view) throw new Error('call update(view, ball) first, on every turn');
    const { x, y, player, tick } = view;
    sensed.readPlayer(view).readAround(view);
    const mover = { x, y };
    const isInPlay = (square: Square) =>
      terrainAt(field, square.x, square.y) === 'field' && !isSame(square, mover);
    const ball = nearestOpen(rules, latestBall, isInPlay);
    const others = fitToView(rules, sensed, 'teammate', teammates.toSpliced(player - 1, 1), [ball]);
    return {
      ball,
      flight,
      teammates: others.toSpliced(player - 1, 0, mover),
      opponents: fitToView(rules, sensed, 'opponent', opponents, [ball, ...others]),
      ourTurn: true,
      player,
      tick,
      stuckCount: 0,
      side: filter.side,
      goal: undefined,
    };
  }

  return {
    teammates,
    opponents,
    update(view, guess) {
      const ball = Number.isInteger(guess?.x) && Number.isInteger(guess.y) ? guess : rounded(guess);
      sensed.readPlayer(view);
      filter.step(rules === 'tcl' ? sensed.readOpponents(view) : sensed.readAround(view), ball);
      show(teammates, 0);
      show(opponents, FIRST_OPPONENT);
      latestView = view;
      latestBall = ball;
    },
    noteAction(action) {
      const before = state();
      advance ??= transitionWithoutChance(setup);
      const { x, y } = advance({ ...before, tick: 0 }, action).teammates[before.player - 1];
      cells[before.player - 1] = cellAt(x, y);
      show(teammates, 0);
      return action;
    },
    opponentChance: (square, opponent) => filter.estimate.chance(square, opponent),
    state,
  };
}

// Checking a doubtful move: the network plays on for both teams, and then says what the position is worth.
import type { PlayerNumber, Setup, Square } from 'gridsoccer';
import { DIRECTIONS, distance, forwardModel, type State } from 'gridsoccer/kit';
import { featuresUnder, type Position } from './features.ts';
import { canStand, groundOf } from './frozen/ground.ts';
import { readSenses } from './frozen/senses.ts';
import { ACTIONS } from './observer.ts';
import type { Policy } from './policy.ts';
import { STAY } from './tracking/tracker.ts';

/** Training's reward for moving the ball the length of the field, where a goal is worth 1. */
const SHAPING = 2;
/**
 * The most that a goal still to come is worth. In a position that it never met, a network may promise more than
 * a goal, and the team would then put off scoring for ever.
 */
const LIKELY_GOAL = 0.85;
/** Long enough for a kicked ball to stop. */
const PLAYOUT_TICKS = 14;
/** A player who is farther than this from the ball and its flight stands still. That saves time and loses little. */
const PLAYOUT_REACH = 4;
const NO_SPREAD = { x: 0, y: 0 };

export interface Search {
  /** Undefined if the beliefs are not a position that the rules allow. */
  stateOf(position: Position): State | undefined;
  /** The reward that we can expect after this action. */
  playOut(policy: Policy, from: State, stillFor: number, action: number): number;
}

function isMoverNearBall({ ourTurn, player, teammates, opponents, ball, flight }: State): boolean {
  const mover = (ourTurn ? teammates : opponents)[player - 1];
  return distance(mover, ball) <= PLAYOUT_REACH + (flight?.squares ?? 0);
}

export function createSearch(setup: Setup): Search {
  const ground = groundOf(setup);
  const { width, height } = ground;
  const model = forwardModel(setup);
  const describe = featuresUnder(setup);
  const scores = new Float64Array(ACTIONS.length);
  const turned = ({ x, y }: Square): Square => ({ x: width - 1 - x, y: height - 1 - y });

  /** In the frame of the team on turn. */
  function positionOf(state: State, stillFor: number): Position {
    const { ourTurn, teammates, opponents, flight } = state;
    const { x, y } = ourTurn ? state.ball : turned(state.ball);
    const direction = flight ? DIRECTIONS.indexOf(flight.direction) ^ (ourTurn ? 0 : 4) : 0;
    return {
      me: state.player - 1,
      squad: ourTurn ? teammates : opponents.map(turned),
      // After their first player comes our second.
      rivals: ourTurn ? opponents : teammates.map((_, rival) => turned(teammates[(rival + 1) & 3])),
      ball: { x, y, direction, left: flight?.squares ?? 0 },
      around: readSenses(model.view(state)).around,
      certainty: 1,
      spread: NO_SPREAD,
      stillFor,
    };
  }

  /** Keeps our value of a position between those of a goal at either end. */
  function bounded(value: number, ball: Square): number {
    const toTheirGoal = (SHAPING * ball.x) / (width - 1);
    return Math.max(toTheirGoal - SHAPING - LIKELY_GOAL, Math.min(value, toTheirGoal + LIKELY_GOAL));
  }

  return {
    stateOf({ me, squad, rivals, ball }) {
      const pieces = [ball, ...squad, ...rivals];
      const isClear = ({ x, y }: Square, index: number) =>
        canStand(ground, x, y) && pieces.findIndex((other) => other.x === x && other.y === y) === index;
      if (!pieces.every(isClear)) return undefined;
      const [{ x, y }, player] = [ball, (me + 1) as PlayerNumber];
      const flight =
        ball.left > 0 ? { direction: DIRECTIONS[ball.direction], squares: ball.left } : undefined;
      return { ball: { x, y }, flight, teammates: squad, opponents: rivals, ourTurn: true, player, tick: 0 };
    },
    playOut(policy, from, stillAtFirst, first) {
      let [state, action, stillFor] = [from, first, stillAtFirst];
      for (let tick = 1; ; tick++) {
        const { ball } = state;
        state = model.step(state, ACTIONS[action]);
        const progress = (SHAPING * (from.ball.x - state.ball.x)) / (width - 1);
        if (state.goal) return progress + (state.goal === 'for' ? 1 : -1);
        stillFor = ball.x === state.ball.x && ball.y === state.ball.y ? stillFor + 1 : 0;
        action = STAY;
        if (tick < PLAYOUT_TICKS && !isMoverNearBall(state)) continue;
        const position = positionOf(state, stillFor);
        const value = policy(position.around, describe(position), scores);
        if (tick === PLAYOUT_TICKS) return progress + bounded(state.ourTurn ? value : -value, state.ball);
        action = scores.indexOf(Math.max(...scores));
      }
    },
  };
}

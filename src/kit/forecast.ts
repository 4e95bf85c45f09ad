// Where the ball will stop if nobody gets in its way, and the race to it.
import { COMPASS, type Direction } from '../game/directions.ts';
import { type PlayerNumber, type Square, TICKS_PER_ROUND } from '../game/team.ts';
import { describeValue } from '../game/text.ts';
import { step } from './compass.ts';
import { isSame, type State } from './state.ts';
import type { Transition } from './transition.ts';

export type Touch = 'kick' | 'push';

/** When one player could first kick the ball towards the goal that it attacks. */
export interface Arrival {
  readonly ours: boolean;
  readonly player: PlayerNumber;
  /** From now until that turn. */
  readonly ticks: number;
}

export interface Forecast {
  /** Where the ball stops. */
  readonly ball: Square;
  /** From now until it is there. 0 if it does not move. */
  readonly ticks: number;
  readonly goal: State['goal'];
  /** All eight players, the soonest first. */
  readonly arrivals: readonly Arrival[];
}

/** The state with the player on turn where it must stand to send the ball in a direction of its own frame. */
function behindBall(state: State, direction: Direction): State {
  const { ourTurn, player, teammates, opponents } = state;
  const behind = step(state.ball, direction, ourTurn ? -1 : 1);
  if (ourTurn) return { ...state, teammates: teammates.with(player - 1, behind) };
  return { ...state, opponents: opponents.with(player - 1, behind) };
}

/** Each player runs straight from where it stands in `end` to one of the three squares behind the ball. */
function arrivalsAt(end: State, start: State, stopTicks: number, isTurnSpent: boolean): Arrival[] {
  const arrivals: Arrival[] = [];
  const first = (start.player - 1) * 2 + (start.ourTurn ? 0 : 1);
  for (let wait = 0; wait < TICKS_PER_ROUND; wait++) {
    const turn = (first + wait) % TICKS_PER_ROUND;
    const ours = turn % 2 === 0;
    const { x, y } = (ours ? end.teammates : end.opponents)[turn >> 1];
    const steps = Math.max(Math.abs(end.ball.x + (ours ? 1 : -1) - x), Math.abs(end.ball.y - y) - 1);
    const turnsBefore = Math.max(
      steps + (wait === 0 && isTurnSpent ? 1 : 0),
      Math.ceil((stopTicks - wait) / TICKS_PER_ROUND),
    );
    const player = ((turn >> 1) + 1) as PlayerNumber;
    arrivals.push({ ours, player, ticks: wait + turnsBefore * TICKS_PER_ROUND });
  }
  return arrivals.sort((one, other) => one.ticks - other.ticks);
}

function checkTouch(touch: unknown, direction: unknown): void {
  if (touch === undefined && direction === undefined) return;
  if (touch !== 'kick' && touch !== 'push')
    throw new TypeError(`a forecast is of a 'kick' or a 'push', not ${describeValue(touch)}`);
  if (!COMPASS.includes(direction as Direction))
    throw new TypeError(`a ${touch} needs a direction, not ${describeValue(direction)}`);
}

export function forecastOf(
  advance: Transition,
  start: State,
  touch?: Touch,
  direction?: Direction,
): Forecast {
  checkTouch(touch, direction);
  let state: State = { ...start, tick: 0, stuckCount: 0 };
  let ticks = 0;
  if (direction) {
    state = advance(behindBall(state, direction), touch === 'kick' ? 'KICK' : direction);
    if (!isSame(state.ball, start.ball)) ticks = 1;
  }
  while (state.flight) {
    const { ball } = state;
    state = advance(state, 'STAY');
    if (!isSame(state.ball, ball)) ticks = state.tick;
  }
  const arrivals = arrivalsAt(state, start, ticks, direction !== undefined);
  return { ball: state.ball, ticks, goal: state.goal, arrivals };
}

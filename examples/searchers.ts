// A team that searches. Away from the ball it takes up posts. At the ball it tries each action in its
// head, plays on for two rounds, and picks the one that turns out best.
import type { Action, Team, View } from 'gridsoccer';
import {
  adjacentBall,
  ballTracker,
  DIRECTIONS,
  dx,
  type ForwardModel,
  forwardModel,
  isFree,
  playerTracker,
  type State,
  step,
  TICKS_PER_ROUND,
  walkTo,
} from 'gridsoccer/kit';

/** Long enough for everyone near the ball to take a step and then kick. */
const LOOK_AHEAD = 2 * TICKS_PER_ROUND;

// A position's worth is counted in squares of ground gained.
const GOAL = 1000;
const TICK_OF_LEAD = 0.3;
/** Winning the race to the ball by more than this is no better. */
const SAFE_LEAD = 16;

/** Where each player waits while a teammate chases: on the lines along which an opponent can kick. */
const POSTS = [
  { behind: 5, aside: -5 },
  { behind: 3, aside: 0 },
  { behind: 8, aside: 0 },
  { behind: 5, aside: 5 },
];

/** What we expect of any player, ours or theirs: run to the ball, get behind it, and kick. */
function usualAction(view: View): Action {
  const ball = adjacentBall(view);
  if (!ball) return view.ballDirection;
  return dx(ball) < 0 ? 'KICK' : walkTo(view, step(step(view, ball), 'E'));
}

/** We want the ball far to the west, and to be the first there. */
function worthOf(model: ForwardModel, state: State): number {
  if (state.goal) return state.goal === 'for' ? GOAL : -GOAL;
  const { ball, goal, arrivals } = model.forecast(state);
  if (goal) return goal === 'for' ? GOAL : -GOAL;
  const [ourFirst] = arrivals.filter(({ ours }) => ours);
  const [theirFirst] = arrivals.filter(({ ours }) => !ours);
  const lead = Math.max(-SAFE_LEAD, Math.min(theirFirst.ticks - ourFirst.ticks, SAFE_LEAD));
  return TICK_OF_LEAD * lead - ball.x;
}

function tryOut(model: ForwardModel, now: State, action: Action): number {
  let state = model.step(now, action);
  for (let tick = 1; tick < LOOK_AHEAD && !state.goal; tick++)
    state = model.step(state, usualAction(model.view(state)));
  return worthOf(model, state);
}

function playBall(model: ForwardModel, state: State, view: View): Action {
  const push = view.ballDirection;
  const steps = DIRECTIONS.filter((way) => isFree(view, way));
  // The usual action comes first, and so wins a tie.
  const actions = [...new Set<Action>([usualAction(view), 'KICK', push, ...steps, 'STAY'])];
  const worths = actions.map((action) => tryOut(model, state, action));
  return actions[worths.indexOf(Math.max(...worths))];
}

export default {
  name: 'Searchers',
  create(setup) {
    const tracker = ballTracker(setup);
    const players = playerTracker(setup);
    const model = forwardModel(setup);

    /** Go by where the ball will stop, not by where it is. Whoever can be there first chases it. */
    function takeUpPost(state: State, view: View): Action {
      const { ball, arrivals } = model.forecast(state);
      const chasing = arrivals.find(({ ours }) => ours)?.player === view.player;
      const { behind, aside } = chasing ? { behind: 1, aside: 0 } : POSTS[view.player - 1];
      const target = { x: Math.min(ball.x + behind, setup.field.width - 2), y: ball.y + aside };
      setup.draw.line(view, target, chasing ? 'red' : 'blue');
      return walkTo(view, target);
    }

    return {
      act(view) {
        players.update(view, tracker.locate(view));
        const state = players.state(tracker.flight());
        return players.noteAction(
          adjacentBall(view) ? playBall(model, state, view) : takeUpPost(state, view),
        );
      },
    };
  },
} satisfies Team;

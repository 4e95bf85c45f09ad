// A turn, from start to finish: look, think, and play the ball or take a step.
import type { Action, Players, Setup, Square, View } from 'gridsoccer';
import { DIRECTIONS } from 'gridsoccer/kit';
import { createBallTracker } from './ball.ts';
import { drawBeliefs, drawIntentions } from './chalkboard.ts';
import { type Lane, stepTowards } from './footwork.ts';
import { cellAt, DX, DY, ROUND, STEP, xAfter, yAfter } from './grid.ts';
import { groundOf, kickOffSeenFrom } from './ground.ts';
import { createHunch } from './hunch.ts';
import { createLookahead, type Touch } from './lookahead.ts';
import { createOrders } from './orders.ts';
import { readSenses, type Senses } from './senses.ts';
import type { Tactics } from './tactics.ts';
import { trackRivals } from './tracked-rivals.ts';

const TELEPORT_TICKS = 3000;
/** When the ball has lain still for this many ticks, we stop waiting for a better moment. */
const PATIENCE = 200;

export function coach(setup: Setup, tactics: Tactics): Players {
  const ground = groundOf(setup);
  const squad = [0, 1, 2, 3].map(() => ({ x: 0, y: 0 }));
  const rivals = setup.rules === 'tcl' ? trackRivals(setup) : createHunch(tactics);
  const tracker = createBallTracker(ground, squad, rivals);
  const ball = tracker.likeliest;
  const bestPlan = createLookahead(ground, tactics, squad, rivals.spots);
  const giveOrders = createOrders(ground, tactics, squad, rivals.spots);
  let ballColumn = 0;
  let plan: Touch | undefined;
  let targets: readonly Square[] = [];
  let plannedAt = 0;
  /** The cell where the ball was going to stop when we last looked, and since when it has been that one. */
  let destination = 0;
  let stillSince = 0;

  const isPatient = (tick: number) => tick - stillSince < PATIENCE;

  function kickOff(view: View): void {
    const start = kickOffSeenFrom(view, setup);
    for (const [player, square] of start.ours.entries()) Object.assign(squad[player], square);
    rivals.lineUp(start.theirs);
    ballColumn = start.ballColumn;
    destination = 0;
  }

  function look(view: View): Senses {
    const senses = readSenses(view);
    // We are on turn every other tick, so our first sight of anything is at its tick or the next.
    if (senses.tick < 2) kickOff(view);
    if (senses.tick % TELEPORT_TICKS < 2) tracker.drop(ballColumn);
    squad[senses.me].x = senses.x;
    squad[senses.me].y = senses.y;
    tracker.watch(senses);
    rivals.watch(view, senses, ball, tracker.clue());
    return senses;
  }

  /** Thinking is dear, so a plan is kept until the ball is at our feet, or changes course, or it grows old. */
  function think({ me, tick, ballDistance }: Senses): void {
    const heading = cellAt(
      xAfter(ball.x, ball.direction, ball.left),
      yAfter(ball.y, ball.direction, ball.left),
    );
    const shelfLife = Math.max(ROUND + 2, (plan?.tick ?? 0) / 3);
    if (ballDistance !== 1 && heading === destination && tick - plannedAt < shelfLife) return;
    if (heading !== destination) stillSince = tick;
    destination = heading;
    plannedAt = tick;
    plan = bestPlan(ball, me, isPatient(tick));
    targets = plan ? giveOrders(plan, tracker.dribbled()) : squad.map(() => ({ x: ball.x + 1, y: ball.y }));
  }

  function shouldPlayBall({ tick, ballDistance, ballDirection }: Senses): boolean {
    if (ballDistance !== 1) return false;
    // A ball that is shut in on every side may be made to jump.
    if (plan === undefined) return ball.left === 0 && DX[ballDirection] <= 0;
    // In a stand-off, whoever makes the ball jump gives the other the first chance at it.
    const isStandOff = rivals.blockChance(cellAt(ball.x, ball.y) + STEP[ballDirection]) > 0.9;
    return plan.tick === 0 && !(isStandOff && isPatient(tick));
  }

  function noteStep(me: number, direction: number): void {
    squad[me].x += DX[direction];
    squad[me].y += DY[direction];
  }

  function playBall({ me, ballDirection }: Senses): Action {
    const isPush = plan?.isPush ?? false;
    if (isPush || ground.kickerFollows) noteStep(me, ballDirection);
    tracker.touch(ballDirection, isPush);
    return isPush ? DIRECTIONS[ballDirection] : 'KICK';
  }

  function lanesToKeepClear(now: number): Lane[] {
    const lanes: Lane[] = [];
    for (let touch = plan; touch && plannedAt + touch.tick < now + ROUND; touch = touch.next) {
      const { x, y, direction, isPush } = touch;
      lanes.push({ x, y, direction, left: isPush ? 1 : ground.kickLength });
    }
    if (ball.left > 0 && DX[ball.direction] < 0) lanes.push(ball);
    return lanes;
  }

  function run(senses: Senses): Action {
    const direction = stepTowards(senses, targets[senses.me], lanesToKeepClear(senses.tick));
    if (direction !== undefined) noteStep(senses.me, direction);
    tracker.leave();
    return direction === undefined ? 'STAY' : DIRECTIONS[direction];
  }

  return {
    act(view) {
      const senses = look(view);
      think(senses);
      if (setup.draw.active) {
        drawBeliefs(setup.draw, tracker.stories(), rivals.spots);
        drawIntentions(setup.draw, plan, targets);
      }
      return shouldPlayBall(senses) ? playBall(senses) : run(senses);
    },
  };
}

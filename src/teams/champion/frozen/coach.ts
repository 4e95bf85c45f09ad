// Keeps a plan and everybody's orders up to date, and says which move they call for.
import type { Draw, Square } from 'gridsoccer';
import type { Flight } from './ball.ts';
import { type Beliefs, KICK, PUSH, STAY } from './beliefs.ts';
import { drawBeliefs, drawIntentions } from './drawing.ts';
import { type Lane, stepTowards } from './footwork.ts';
import { cellAt, DX, ROUND, STEP, xAfter, yAfter } from './grid.ts';
import type { Touch } from './lookahead.ts';
import { createOrders } from './orders.ts';
import type { Senses } from './senses.ts';
import type { Tactics } from './tactics.ts';

/** When the ball has lain still for this many ticks, we stop waiting for a better moment. */
const PATIENCE = 200;

/** Undefined if we cannot play the ball at all. Without `patience`, no plan waits. */
export type Planner = (ball: Flight, playerOnTurn: number, patience: boolean) => Touch | undefined;

export interface Intentions {
  plan: Touch | undefined;
  plannedAt: number;
  /** The square that each player is to make for. */
  targets: readonly Square[];
  /** The cell where the ball was going to stop when we last looked, and since when it has been that one. */
  destination: number;
  stillSince: number;
}

export interface Coach {
  readonly intentions: Intentions;
  think(senses: Senses): void;
  suggest(senses: Senses): number;
}

/** A plan that nothing upsets is kept for at least `roundsPerPlan`. */
export function createCoach(
  beliefs: Beliefs,
  tactics: Tactics,
  draw: Draw,
  bestPlan: Planner,
  roundsPerPlan: number,
): Coach {
  const { ground, squad, rivals, tracker } = beliefs;
  const ball = tracker.likeliest;
  const giveOrders = createOrders(ground, tactics, squad, rivals.spots);
  const planLife = roundsPerPlan * ROUND + 2;
  const intentions: Intentions = {
    plan: undefined,
    plannedAt: 0,
    targets: [],
    destination: 0,
    stillSince: 0,
  };

  const isPatient = (tick: number) => tick - intentions.stillSince < PATIENCE;

  /** Planning is dear, so a plan is kept until the ball is at our feet, or changes course, or it grows old. */
  function replan({ me, tick, ballDistance }: Senses): void {
    const destination = cellAt(
      xAfter(ball.x, ball.direction, ball.left),
      yAfter(ball.y, ball.direction, ball.left),
    );
    const hasMoved = tick < 2 || destination !== intentions.destination;
    const isOld = tick - intentions.plannedAt >= Math.max(planLife, (intentions.plan?.tick ?? 0) / 3);
    if (ballDistance !== 1 && !hasMoved && !isOld) return;
    if (hasMoved) intentions.stillSince = tick;
    const plan = bestPlan(ball, me, isPatient(tick));
    intentions.destination = destination;
    intentions.plannedAt = tick;
    intentions.plan = plan;
    intentions.targets = plan
      ? giveOrders(plan, tracker.dribbled())
      : squad.map(() => ({ x: ball.x + 1, y: ball.y }));
  }

  function shouldPlayBall({ tick, ballDistance, ballDirection }: Senses): boolean {
    if (ballDistance !== 1) return false;
    // A ball that is shut in on every side may be made to jump.
    if (intentions.plan === undefined) return ball.left === 0 && DX[ballDirection] <= 0;
    // In a stand-off, whoever makes the ball jump gives the other the first chance at it.
    const isStandOff = rivals.blockChance(cellAt(ball.x, ball.y) + STEP[ballDirection]) > 0.9;
    return intentions.plan.tick === 0 && !(isStandOff && isPatient(tick));
  }

  function lanesToKeepClear(now: number): Lane[] {
    const { plan, plannedAt } = intentions;
    const lanes: Lane[] = [];
    for (let touch = plan; touch && plannedAt + touch.tick < now + ROUND; touch = touch.next) {
      const { x, y, direction, isPush } = touch;
      lanes.push({ x, y, direction, left: isPush ? 1 : ground.kickLength });
    }
    if (ball.left > 0 && DX[ball.direction] < 0) lanes.push(ball);
    return lanes;
  }

  return {
    intentions,
    think(senses) {
      replan(senses);
      if (!draw.active) return;
      drawBeliefs(draw, tracker.hypotheses(), rivals.spots);
      drawIntentions(draw, intentions.plan, intentions.targets);
    },
    suggest(senses) {
      if (shouldPlayBall(senses)) return intentions.plan?.isPush ? PUSH : KICK;
      return stepTowards(senses, intentions.targets[senses.me], lanesToKeepClear(senses.tick)) ?? STAY;
    },
  };
}

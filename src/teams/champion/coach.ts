// A turn, from start to finish: look, think, give orders, and take a step or a kick.
import type { Action, Players, Setup, Square, View } from 'gridsoccer';
import { DIRECTIONS } from 'gridsoccer/kit';
import { createBallTracker } from './ball.ts';
import { drawBeliefs, drawIntentions } from './chalkboard.ts';
import { type Lane, STAY, stepTowards } from './footwork.ts';
import { cellAt, DX, DY, STEP } from './grid.ts';
import { groundOf, kickOffSeenFrom } from './ground.ts';
import { createHunch } from './hunch.ts';
import { createLookahead, type Touch } from './lookahead.ts';
import { createOrders } from './orders.ts';
import { createRadar } from './radar.ts';
import { readSenses, type Senses } from './senses.ts';
import type { Tactics } from './tactics.ts';

const TELEPORT_TICKS = 3000;
const ROUND = 8;
const PATIENCE = 160;

export function coach(setup: Setup, tactics: Tactics): Players {
  const ground = groundOf(setup);
  const squad = [0, 1, 2, 3].map(() => ({ x: 0, y: 0 }));
  const rivals = setup.rules === 'tcl' ? createRadar(ground) : createHunch(tactics);
  const tracker = createBallTracker(ground, squad, rivals);
  const ball = tracker.likeliest;
  const bestPlan = createLookahead(ground, tactics, squad, rivals.spots);
  const giveOrders = createOrders(ground, tactics, squad, rivals.spots);
  let ballColumn = 0;

  let plan: Touch | undefined;
  let targets: readonly Square[] = [];
  let plannedAt = 0;
  let plannedFor = 0;
  let lastKickAt = 0;

  function look(view: View): Senses {
    const senses = readSenses(view);
    if (senses.tick < 2) {
      const kickOff = kickOffSeenFrom(view, setup);
      for (const [player, square] of kickOff.ours.entries()) Object.assign(squad[player], square);
      rivals.lineUp(kickOff.theirs);
      ballColumn = kickOff.ballColumn;
      plannedAt = -Infinity;
      lastKickAt = 0;
    }
    if (senses.tick % TELEPORT_TICKS < 2) tracker.drop(ballColumn);
    squad[senses.me].x = senses.x;
    squad[senses.me].y = senses.y;
    tracker.watch(senses);
    rivals.watch(view, senses, ball, tracker.clue());
    return senses;
  }

  function think({ me, tick, ballDistance }: Senses): void {
    const heading = cellAt(ball.x, ball.y) + Math.imul(STEP[ball.direction], ball.left);
    const shelfLife = Math.max(ROUND + 2, (plan?.tick ?? 0) / 3);
    if (ballDistance !== 1 && heading === plannedFor && tick - plannedAt < shelfLife) return;
    plannedAt = tick;

    plannedFor = heading;
    plan = bestPlan(ball, me, tick - lastKickAt < PATIENCE);
    targets = plan ? giveOrders(plan, tracker.dribbled()) : squad.map(() => ({ x: ball.x + 1, y: ball.y }));
  }

  function lanesToKeepClear(now: number): Lane[] {
    const lanes: Lane[] = [];
    for (let touch = plan; touch && plannedAt + touch.tick < now + ROUND; touch = touch.next) {
      lanes.push({ x: touch.x, y: touch.y, direction: touch.direction, left: ground.kickLength });
    }
    if (ball.left > 0 && DX[ball.direction] < 0) lanes.push(ball);
    return lanes;
  }

  function move(senses: Senses): Action {
    const { me, tick, ballDistance, ballDirection } = senses;
    // In a stand-off, whoever makes the ball jump gives the other the first chance at it.
    const holds =
      rivals.blockChance(cellAt(ball.x, ball.y) + STEP[ballDirection]) > 0.9 && tick - lastKickAt < PATIENCE;
    const kicks = ballDistance === 1 && plan?.tick === 0 && !holds;
    const step = kicks ? ballDirection : stepTowards(senses, targets[me], lanesToKeepClear(tick));
    const isPush = plan?.isPush ?? false;
    if (kicks ? ground.kickerFollows || isPush : step !== STAY) {
      squad[me].x += DX[step];
      squad[me].y += DY[step];
    }
    if (kicks) {
      lastKickAt = tick;
      tracker.kick(ballDirection, isPush);
      return isPush ? DIRECTIONS[ballDirection] : 'KICK';
    }
    tracker.leave();
    return step === STAY ? 'STAY' : DIRECTIONS[step];
  }

  return {
    act(view) {
      const senses = look(view);
      think(senses);
      if (setup.draw.active) {
        drawBeliefs(setup.draw, tracker.stories(), rivals.spots);
        drawIntentions(setup.draw, plan, targets);
      }
      return move(senses);
    },
  };
}

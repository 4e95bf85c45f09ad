// Who goes where. Those with a kick in the plan go to take it, as far as the plan is likely to hold.
// The others take posts round the square where it may break down.
import type { Square } from 'gridsoccer';
import { clamp, DX, DY, steps } from './grid.ts';
import type { Ground } from './ground.ts';
import type { Touch } from './lookahead.ts';
import type { Spot } from './rivals.ts';
import type { Tactics } from './tactics.ts';

function postsRound(ball: Square, count: number, ground: Ground, tactics: Tactics): Square[] {
  const middle = (ground.height - 1) / 2;
  const post = (back: number, aside: number): Square => ({
    x: Math.round(clamp(ball.x + back, 2, ground.width - 2)),
    y: Math.round(
      clamp(
        ball.y + (middle - ball.y) * tactics.centring + aside,
        tactics.touchline,
        ground.height - 1 - tactics.touchline,
      ),
    ),
  });
  if (count === 1) return [post(tactics.loneBack, 0)];
  if (count === 2)
    return [post(tactics.pairBack, -tactics.pairAside), post(tactics.pairBack, tactics.pairAside)];
  return [
    post(tactics.wingBack, -tactics.wingAside),
    post(tactics.wingBack, tactics.wingAside),
    post(tactics.centreBack, 0),
  ];
}

const SEATINGS = [
  [],
  [[0]],
  [
    [0, 1],
    [1, 0],
  ],
  [
    [0, 1, 2],
    [0, 2, 1],
    [1, 0, 2],
    [1, 2, 0],
    [2, 0, 1],
    [2, 1, 0],
  ],
];

/** The square that each player is to make for. */
export function giveOrders(plan: Touch, squad: readonly Spot[], ground: Ground, tactics: Tactics): Square[] {
  const targets: Square[] = [];
  let contest = plan;
  let chance = 1;
  for (let touch: Touch | undefined = plan; touch && chance > tactics.commitment; touch = touch.next) {
    targets[touch.player] ??= { x: touch.x - DX[touch.direction], y: touch.y - DY[touch.direction] };
    chance *= touch.chance;
    contest = touch;
  }

  const free = [0, 1, 2, 3].filter((player) => targets[player] === undefined);
  const posts = postsRound(contest, free.length, ground, tactics);
  let least = Infinity;
  for (const seating of SEATINGS[free.length]) {
    let running = 0;
    for (let index = 0; index < free.length; index++) {
      const { x, y } = squad[free[index]];
      const post = posts[seating[index]];
      const distance = steps(post.x - x, post.y - y);
      running += distance * distance;
    }
    if (running >= least) continue;
    least = running;
    for (let index = 0; index < free.length; index++) targets[free[index]] = posts[seating[index]];
  }
  return targets;
}

// Who goes where. Those with a kick in the plan go to take it, as far as the plan is likely to hold.
// The others take posts behind the square where it may break down, to meet the rivals' kick from there.
import type { Square } from 'gridsoccer';
import { clamp, DX, DY, steps } from './grid.ts';
import { canStand, type Ground } from './ground.ts';
import type { Touch } from './lookahead.ts';
import type { Tactics } from './tactics.ts';

/** Every way to send one, two or three players to as many posts. */
const ASSIGNMENTS = [[], ['0'], ['01', '10'], ['012', '021', '102', '120', '201', '210']].map((ways) =>
  ways.map((way) => Array.from(way, Number)),
);

export function createOrders(
  ground: Ground,
  tactics: Tactics,
  squad: readonly Square[],
  rivals: readonly Square[],
) {
  const { width, height, kickLength } = ground;
  const middle = (height - 1) / 2;

  function sweeperRow(ball: Square): number {
    const front = rivals.reduce((one, other) => (other.x > one.x ? other : one));
    const row = ball.y + tactics.sweeperCentring * (middle - ball.y);
    return front.x > ball.x ? row + tactics.shadowing * (front.y - row) : row;
  }

  /** `stepUp` brings the whole line nearer to the ball. */
  function postsBehind(ball: Square, count: number, stepUp: number): Square[] {
    function post(back: number, aside: number): Square {
      // A kick at a near sideline stops short, and so does the post that waits for it.
      const room = aside === 0 ? kickLength : aside < 0 ? ball.y - 1 : height - 2 - ball.y;
      const shortfall = tactics.shortPost * Math.max(kickLength - room, 0);
      const row = aside === 0 ? sweeperRow(ball) : ball.y + tactics.centring * (middle - ball.y) + aside;
      return {
        x: Math.round(clamp(ball.x + Math.max(back - shortfall - stepUp, 1), 2, width - 2)) | 0,
        y: Math.round(clamp(row, tactics.touchline, height - 1 - tactics.touchline)) | 0,
      };
    }
    const { loneBack, pairBack, pairAside, wingBack, wingAside, centreBack } = tactics;
    if (count === 1) return [post(loneBack, 0)];
    const inwards = ball.y < middle ? pairAside : -pairAside;
    if (count === 2) return [post(pairBack, -inwards), post(pairBack + tactics.pairStagger, inwards)];
    return [post(wingBack, -wingAside), post(wingBack, wingAside), post(centreBack, 0)];
  }

  /** Shares out the posts so that nobody has far to run. */
  function assign(players: readonly number[], posts: readonly Square[], targets: Square[]): void {
    let least = Infinity;
    for (const assignment of ASSIGNMENTS[players.length]) {
      let running = 0;
      for (let index = 0; index < players.length; index++) {
        const { x, y } = squad[players[index]];
        const post = posts[assignment[index]];
        const distance = steps(post.x - x, post.y - y);
        running += distance * distance;
      }
      if (running >= least) continue;
      least = running;
      for (let index = 0; index < players.length; index++) targets[players[index]] = posts[assignment[index]];
    }
  }

  /** A stand-off is won by whoever first brings a second player to kick from another angle. */
  function callForHelp(ball: Touch, targets: Square[]): void {
    const { x, y, direction } = ball;
    if (!rivals.some((rival) => rival.x === x + DX[direction] && rival.y === y + DY[direction])) return;
    let least = tactics.helpReach;
    let help: { player: number; square: Square } | undefined;
    for (let side = -1; side <= 1; side++) {
      const square = { x: x + 1, y: y + side };
      const isWasted = side !== 0 && (y - 3 * side < 1 || y - 3 * side > height - 2);
      if (side === -DY[direction] || isWasted || !canStand(ground, square.x, square.y)) continue;
      for (let player = 0; player < 4; player++) {
        const distance = steps(square.x - squad[player].x, square.y - squad[player].y);
        if (targets[player] !== undefined || distance >= least) continue;
        least = distance;
        help = { player, square };
      }
    }
    if (help) targets[help.player] = help.square;
  }

  /** The square that each player is to make for. `dribbled` is how far the rivals have pushed the ball. */
  return function giveOrders(plan: Touch, dribbled: number): Square[] {
    const targets: Square[] = [];
    let chance = 1;
    let danger = plan;
    let chanceAtDanger = 0;
    for (let touch: Touch | undefined = plan; touch && chance > tactics.commitment; touch = touch.next) {
      targets[touch.player] ??= { x: touch.x - DX[touch.direction], y: touch.y - DY[touch.direction] };
      if (touch === plan || chance > tactics.safety) {
        danger = touch;
        chanceAtDanger = chance * touch.chance;
      }
      chance *= touch.chance;
    }
    if (plan.next === undefined) callForHelp(plan, targets);
    // Nobody catches a dribbler from behind, so those in front must not keep backing off.
    const stepUp =
      tactics.stepUp * chanceAtDanger + (danger === plan ? tactics.meetDribble * dribbled : tactics.followUp);
    const free = [0, 1, 2, 3].filter((player) => targets[player] === undefined);
    assign(free, postsBehind(danger, free.length, stepUp), targets);
    return targets;
  };
}

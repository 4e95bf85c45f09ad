// Looking ahead: which chain of our touches is worth most? We try each way to play the ball, and each way
// for a teammate to play it on, in flight or where it stops. Ticks are counted from now.
import type { Square } from 'gridsoccer';
import type { Flight } from './ball.ts';
import { canGetBehind, createBoard, delayShutOutRivals, facesRival, freeLength, place } from './board.ts';
import * as grid from './grid.ts';
import type { Ground } from './ground.ts';
import { createOutlook } from './outlook.ts';
import * as races from './races.ts';
import type { Tactics } from './tactics.ts';

// The optimiser folds a module's own constants, and not those that it imports.
const { DX, DY, steps, xAfter, yAfter, ROUND } = grid;
const { firstArrival, raceChance, stepsBehind, turnFrom, turnToKick } = races;

/** One kick or push of a plan, and those that follow it. Its square is the ball's. */
export interface Touch extends Square {
  readonly player: number;
  readonly tick: number;
  readonly direction: number;
  readonly isPush: boolean;
  /** The chance that we get there first, if the earlier touches come off. */
  readonly chance: number;
  readonly next: Touch | undefined;
}

const NEVER = 100_000;
const WEST = 6;
/** Forward, then square, then back, since a good plan found early cuts the search short. */
const CHOICES = Uint8Array.of(WEST, 5, 7, 0, 4, 1, 3, 2);
const FORWARD = 3;
const FORWARD_OR_SQUARE = 5;
/** The touches that are played out. The race for one more is judged by the outlook. */
const DEPTH = 2;
const WORTHLESS = -1000;
/** A race that we are less likely to win than this is not worth thinking beyond. */
const LOST_CAUSE = 0.2;

export function createLookahead(
  ground: Ground,
  tactics: Tactics,
  squad: readonly Square[],
  rivals: readonly Square[],
  isThorough = true,
) {
  const { width, kickLength, firstHop, kickerFollows } = ground;
  const board = createBoard(ground);
  const { ours, theirs } = board;
  const outlook = createOutlook(board, tactics);
  /** How many of the choices are tried for a later touch, and after a wait. */
  const breadth = isThorough ? FORWARD_OR_SQUARE : FORWARD;
  let me = 0;
  let isPatient = true;
  let firstTouch = 0;
  /** The plan behind the worth that was last returned. */
  let found: Touch | undefined;

  /** What the rivals lose by not foreseeing a touch at this tick, besides what they lost before our first. */
  const lagUntil = (tick: number): number => (tactics.laterLag * Math.max(tick - firstTouch, 0)) | 0;

  /** A kick that cannot move the ball is still worth lining up if it shuts a rival's own way forward. */
  function worthOfStandOff(x: number, y: number, direction: number, depth: number): number {
    found = undefined;
    if (depth > 0 || !facesRival(board, x, y, direction)) return WORTHLESS;
    return (outlook.ourBall(x) + outlook.theirBall(x)) / 2 + tactics.standOff;
  }

  function worthOfTouch(
    player: number,
    tick: number,
    x: number,
    y: number,
    direction: number,
    isPush: boolean,
    depth: number,
  ): number {
    if (depth === 0) {
      firstTouch = tick;
      // A rival who trails the ball runs our way in any case.
      for (const rival of theirs)
        rival.lag = (tick * (rival.x > x ? tactics.trailingLag : tactics.waitingLag)) | 0;
    }
    const runner = ours[player];
    const { x: wasX, y: wasY, turn: wasTurn } = runner;
    runner.x = kickerFollows || isPush ? x : x - DX[direction];
    runner.y = kickerFollows || isPush ? y : y - DY[direction];
    runner.turn = tick + ROUND;
    const length = freeLength(board, x, y, direction, isPush ? 1 : kickLength, tick);
    let worth = WORTHLESS;
    if (length > 0) worth = worthOfFlight(x, y, direction, length, tick + 1 - firstHop, tick + 1, depth + 1);
    else if (!isPush) worth = worthOfStandOff(x, y, direction, depth);
    runner.x = wasX;
    runner.y = wasY;
    runner.turn = wasTurn;
    if (DX[direction] >= 0) return worth - (isPush ? tactics.squarePushCost : tactics.squarePassCost);
    // Within range of the goal, a push must stand on its own merits.
    return isPush && x > kickLength ? worth + tactics.pushWorth : worth;
  }

  /** The last race of a plan, which is judged and not played out. */
  function worthOfLastRace(x: number, y: number, theirTick: number, stop: number): number {
    let player = 0;
    let tick = NEVER;
    for (let other = 0; other < 4; other++) {
      const arrival = turnFrom(ours[other].turn + ROUND * stepsBehind(ours[other], x + 1, y), stop);
      if (arrival >= tick) continue;
      tick = arrival;
      player = other;
    }
    const chance = raceChance(tactics, tick, theirTick, stop);
    found = { player, tick, x, y, direction: WEST, isPush: false, chance, next: undefined };
    const lost = chance > 0.9 ? outlook.theirBall(x + kickLength) : outlook.ifTheyKick(x, y, theirTick);
    // The one who takes this kick cannot also run on to it early.
    const wasTurn = ours[player].turn;
    ours[player].turn = NEVER;
    const kept = chance < 0.1 ? outlook.ourBall(x) : outlook.ifWeKick(x, y, tick, lagUntil(tick));
    ours[player].turn = wasTurn;
    return chance * kept + (1 - chance) * lost + outlook.timeInHand(tick, theirTick);
  }

  /** With time in hand, we may stand over the ball for so many ticks while the others get ready. */
  function affordableWait(tick: number, theirTick: number): number {
    const rounds = Math.min((theirTick - tick - tactics.waitMargin) / ROUND, tactics.longestWait) | 0;
    return isPatient && rounds > 0 ? rounds * ROUND : 0;
  }

  /** The race for a ball that comes to rest at tick `stop`, and our best touch if we win it. */
  function worthOfRace(x: number, y: number, theirTick: number, stop: number, depth: number): number {
    if (
      depth === DEPTH ||
      raceChance(tactics, firstArrival(ours, x + 1, y, -ROUND, stop), theirTick, stop) < LOST_CAUSE
    ) {
      return worthOfLastRace(x, y, theirTick, stop);
    }
    const lost = outlook.ifTheyKick(x, y, theirTick) - tactics.haste * Math.min(theirTick, stop + 5 * ROUND);
    const eagerness = depth === 0 ? tactics.eagerness : 0;
    let bestMerit = WORTHLESS;
    let bestWorth = lost;
    let plan: Touch | undefined;
    for (let choice = 0; choice < (depth === 0 ? CHOICES.length : breadth); choice++) {
      const direction = CHOICES[choice];
      let player = 0;
      let earliest = NEVER;
      for (let other = 0; other < 4; other++) {
        const arrival = turnFrom(turnToKick(ours[other], x, y, direction), stop);
        if (arrival >= earliest) continue;
        earliest = arrival;
        player = other;
      }
      // We may kick backwards out of trouble, but do not run far to do so.
      if (choice >= FORWARD_OR_SQUARE && earliest > stop + ROUND) continue;
      if (!canGetBehind(board, x, y, direction, earliest)) continue;

      // Any touch may be a kick at once. The first may also be a push, or a kick after a wait.
      const ways = depth > 0 || choice >= FORWARD_OR_SQUARE ? 1 : choice < breadth ? 3 : 2;
      for (let way = 0; way < ways; way++) {
        const isPush = way === 1;
        const tick = earliest + (way === 2 ? affordableWait(earliest, theirTick) : 0);
        if (isPush ? tick > tactics.pushHorizon : way === 2 && tick === earliest) continue;
        const chance = raceChance(tactics, tick, theirTick, stop);
        const ceiling = outlook.ourBall(x + kickLength * (DX[direction] - DEPTH + depth)) + tactics.hope;
        if (!isPush && lost + chance * (ceiling - lost) <= bestMerit) continue;
        const kept = worthOfTouch(player, tick, x, y, direction, isPush, depth);
        const worth = lost + chance * (kept - lost);
        // Even a ball that is worth no more to us than to them is better raced for.
        const merit = worth + chance * eagerness;
        if (kept < WORTHLESS / 2 || merit <= bestMerit) continue;
        bestMerit = merit;
        bestWorth = worth;
        plan = { player, tick, x, y, direction, isPush, chance, next: found };
      }
    }
    found = plan;
    return bestWorth;
  }

  /** The best volley of a ball that passes this square at a player's turn. */
  function worthOfVolley(
    player: number,
    tick: number,
    x: number,
    y: number,
    heading: number,
    depth: number,
  ): number {
    let best = WORTHLESS;
    let plan: Touch | undefined;
    for (let choice = 0; choice < (depth === 0 ? FORWARD_OR_SQUARE : FORWARD); choice++) {
      const direction = CHOICES[choice];
      // From straight behind, the player would have stood in the ball's way.
      if (direction === heading && tick > 0) continue;
      if (turnToKick(ours[player], x, y, direction) > tick || !canGetBehind(board, x, y, direction, tick))
        continue;
      const worth = worthOfTouch(player, tick, x, y, direction, false, depth);
      if (worth <= best) continue;
      best = worth;
      plan = { player, tick, x, y, direction, isPush: false, chance: 1, next: found };
    }
    found = plan;
    return tick > 0 ? best - tactics.volleyCost : best;
  }

  /**
   * A ball that is `tick - start` squares along its way at each tick from `firstTick` on. We go through
   * the flight backwards, so that whoever could play it on the way knows what letting it run is worth.
   */
  function worthOfFlight(
    x: number,
    y: number,
    direction: number,
    length: number,
    start: number,
    firstTick: number,
    depth: number,
  ): number {
    const endX = xAfter(x, direction, length);
    const endY = yAfter(y, direction, length);
    const stop = Math.max(start + length, firstTick);
    let worth: number;
    let plan: Touch | undefined;
    if (endX <= 0 || endX >= width - 1) {
      worth = (endX <= 0 ? outlook.goal : -outlook.goal) - tactics.haste * stop;
    } else {
      const theirTick = firstArrival(theirs, endX - 1, endY, lagUntil(firstTick), stop);
      worth = worthOfRace(endX, endY, theirTick, stop, depth);
      plan = found;
    }

    for (let tick = stop - 1; tick >= firstTick; tick--) {
      const atX = xAfter(x, direction, tick - start);
      const atY = yAfter(y, direction, tick - start);
      const player = (me + (tick >> 1)) & 3;
      const isTheirTick = (tick & 1) === 1;
      if (isTheirTick) {
        if (stepsBehind(theirs[player], atX - 1, atY) > 0) continue;
        worth += tactics.interception * Math.min(outlook.theirBall(atX) - worth, 0);
      } else if (depth < DEPTH && endX > 0) {
        const runner = ours[player];
        if (runner.turn + ROUND * (steps(runner.x - atX, runner.y - atY) - 1) > tick) continue;
        const volley = worthOfVolley(player, tick, atX, atY, direction, depth);
        if (volley <= worth) continue;
        worth = volley;
        plan = found;
      }
    }
    found = plan;
    return worth;
  }

  /** Undefined if we cannot play the ball at all. Without `patience`, no plan waits. */
  return function bestPlan(ball: Flight, playerOnTurn: number, patience: boolean): Touch | undefined {
    me = playerOnTurn;
    isPatient = patience;
    firstTouch = 0;
    place(ours, squad, me, 0);
    place(theirs, rivals, me, 1);
    if (ball.left === 0) delayShutOutRivals(board, ball, me);
    const length = freeLength(board, ball.x, ball.y, ball.direction, ball.left, 0);
    worthOfFlight(ball.x, ball.y, ball.direction, length, 0, 0, 0);
    return found;
  };
}

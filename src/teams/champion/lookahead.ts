// Looking ahead: which chain of our kicks is worth most? We try each way to kick the ball, and each way
// for a teammate to play it on, in flight or where it stops. Ticks are counted from now.
import type { Flight } from './ball.ts';
import { DX, DY, placeInLane, steps, xAfter, yAfter } from './grid.ts';
import { canStand, type Ground } from './ground.ts';
import { createOutlook } from './outlook.ts';
import { firstArrival, type Runner, raceChance, stepsBehind, turnFrom, turnToKick } from './races.ts';
import type { Spot } from './rivals.ts';
import type { Tactics } from './tactics.ts';

/** One kick of a plan, and the kicks that follow it. */
export interface Touch {
  readonly player: number;
  readonly tick: number;
  /** Where the ball is kicked from, and which way. */
  readonly x: number;
  readonly y: number;
  readonly direction: number;
  readonly isPush: boolean;
  /** The chance that we get there first, if the earlier kicks come off. */
  readonly chance: number;
  readonly next: Touch | undefined;
}

const ROUND = 8;
const NEVER = 100_000;
const WEST = 6;
/** West first, since a good plan found early cuts the search short. */
const KICKS = Uint8Array.of(WEST, 5, 7, 0, 4, 1, 3, 2);
const FORWARD_KICKS = 3;
const LEVEL_KICKS = 5;
const DEPTH = 2;
const WORTHLESS = -1000;
/** A race that we are less likely to win than this is not worth thinking beyond. */
const LOST_CAUSE = 0.2;

export function createLookahead(
  ground: Ground,
  tactics: Tactics,
  squad: readonly Spot[],
  rivals: readonly Spot[],
) {
  const { width, height, kickLength, firstHop, kickerFollows } = ground;
  const ours: Runner[] = squad.map(() => ({ x: 0, y: 0, turn: 0, lag: 0 }));
  const theirs: Runner[] = rivals.map(() => ({ x: 0, y: 0, turn: 0, lag: 0 }));
  const outlook = createOutlook(ground, tactics, ours, theirs);
  let me = 0;
  let mayWait = true;
  let firstKick = 0;
  let lastPlan: Touch | undefined;
  /** The plan behind the worth that was last returned. */
  let found: Touch | undefined;

  /** What the rivals lose by not foreseeing a kick at this tick, besides what they lost before our first. */
  const lagUntil = (tick: number): number => (tactics.laterLag * Math.max(tick - firstKick, 0)) | 0;

  function freeLength(x: number, y: number, direction: number, most: number, tick: number): number {
    let length = most;
    if (DY[direction] !== 0) length = Math.min(length, DY[direction] < 0 ? y - 1 : height - 2 - y);
    if (DX[direction] !== 0) length = Math.min(length, DX[direction] < 0 ? x : width - 1 - x);
    for (let index = 0; index < 4; index++) {
      const rivalAt = placeInLane(theirs[index], x, y, direction);
      if (rivalAt > 0 && rivalAt <= length) length = rivalAt - 1;
      // A teammate with a turn to spare steps aside.
      const teammateAt = ours[index].turn > tick ? placeInLane(ours[index], x, y, direction) : 0;
      if (teammateAt > 0 && teammateAt <= length) length = teammateAt - 1;
    }
    return length;
  }

  function isRivalOn(x: number, y: number): boolean {
    for (let index = 0; index < 4; index++) if (theirs[index].x === x && theirs[index].y === y) return true;
    return false;
  }

  function canKickFrom(x: number, y: number, tick: number): boolean {
    return canStand(ground, x, y) && (tick >= 2 * ROUND || !isRivalOn(x, y));
  }

  /** A kick that cannot move the ball is still worth lining up if it shuts a rival's own way forward. */
  function worthOfStandOff(x: number, y: number, direction: number, depth: number): number {
    found = undefined;
    if (depth > 0 || DX[direction] >= 0) return WORTHLESS;
    if (!isRivalOn(x + DX[direction], y + DY[direction])) return WORTHLESS;
    return (outlook.ourBall(x) + outlook.theirBall(x)) / 2 + tactics.standOff;
  }

  function worthOfKick(
    player: number,
    tick: number,
    x: number,
    y: number,
    direction: number,
    depth: number,
    isPush = false,
  ) {
    if (depth === 0) {
      firstKick = tick;
      // A rival who trails the ball runs our way in any case.
      for (const rival of theirs)
        rival.lag = (tick * (rival.x > x ? tactics.trailingLag : tactics.waitingLag)) | 0;
    }
    const kicker = ours[player];
    const { x: wasX, y: wasY, turn: wasTurn } = kicker;
    kicker.x = kickerFollows || isPush ? x : x - DX[direction];
    kicker.y = kickerFollows || isPush ? y : y - DY[direction];
    kicker.turn = tick + ROUND;
    const length = freeLength(x, y, direction, isPush ? 1 : kickLength, tick);
    const worth =
      length === 0
        ? worthOfStandOff(x, y, direction, depth)
        : worthOfFlight(x, y, direction, length, tick + 1 - firstHop, tick + 1, depth + 1);
    kicker.x = wasX;
    kicker.y = wasY;
    kicker.turn = wasTurn;
    return worth - (DX[direction] < 0 ? 0 : tactics.squarePassCost);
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
    const runner = ours[player];
    const wasTurn = runner.turn;
    runner.turn = NEVER;
    const kept = chance < 0.1 ? outlook.ourBall(x) : outlook.ifWeKick(x, y, tick, lagUntil(tick));
    runner.turn = wasTurn;
    return chance * kept + (1 - chance) * lost - tactics.haste * Math.min(tick, theirTick);
  }

  /** The race for a ball that comes to rest at tick `stop`, and our best kick if we win it. */
  function worthOfRace(x: number, y: number, theirTick: number, stop: number, depth: number): number {
    if (depth === DEPTH) return worthOfLastRace(x, y, theirTick, stop);
    const bestChance = raceChance(tactics, firstArrival(ours, x + 1, y, -ROUND, stop), theirTick, stop);
    if (bestChance < LOST_CAUSE) return worthOfLastRace(x, y, theirTick, stop);

    const lost = outlook.ifTheyKick(x, y, theirTick) - tactics.haste * Math.min(theirTick, stop + 5 * ROUND);
    let best = WORTHLESS;
    let planWorth = lost;
    let plan: Touch | undefined;
    for (let choice = 0; choice < (depth === 0 ? KICKS.length : LEVEL_KICKS); choice++) {
      const direction = KICKS[choice];
      let player = 0;
      let earliest = NEVER;
      for (let other = 0; other < 4; other++) {
        const arrival = turnFrom(turnToKick(ours[other], x, y, direction), stop);
        if (arrival >= earliest) continue;
        earliest = arrival;
        player = other;
      }
      if (choice >= LEVEL_KICKS && earliest > stop + ROUND) continue;
      if (!canKickFrom(x - DX[direction], y - DY[direction], earliest)) continue;
      // With time in hand we may also stand over the ball while the others get ready.
      const spare = Math.min((theirTick - earliest - tactics.waitMargin) / ROUND, tactics.longestWait) | 0;
      const delay = depth === 0 && choice < LEVEL_KICKS && mayWait && spare > 0 ? spare * ROUND : 0;
      for (let tick = earliest; tick <= earliest + delay; tick += delay || 1) {
        const chance = raceChance(tactics, tick, theirTick, stop);
        const ceiling = outlook.ourBall(x + kickLength * (DX[direction] - DEPTH + depth));
        if (lost + chance * (ceiling - lost) <= best) continue;
        const kept = worthOfKick(player, tick, x, y, direction, depth);
        if (kept <= WORTHLESS) continue;
        // Even a ball that is worth no more to us than to them is better raced for.
        const isLoyal = player === lastPlan?.player && direction === lastPlan.direction;
        const liking = depth === 0 ? chance * (tactics.eagerness + (isLoyal ? tactics.loyalty : 0)) : 0;
        const worth = lost + chance * (kept - lost);
        if (worth + liking <= best) continue;
        best = worth + liking;
        planWorth = worth;
        plan = { player, tick, x, y, direction, isPush: false, chance, next: found };
      }
      if (earliest > 0 || choice >= LEVEL_KICKS) continue;
      const pushed = worthOfKick(me, 0, x, y, direction, depth, true) - tactics.pushCost;
      if (pushed + tactics.eagerness <= best || found === undefined) continue;
      best = pushed + tactics.eagerness;
      planWorth = pushed;
      plan = { player, tick: 0, x, y, direction, isPush: true, chance: 1, next: found };
    }
    found = plan;
    return planWorth;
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
    found = undefined;
    if (endX <= 0) worth = outlook.goal - tactics.haste * stop;
    else if (endX >= width - 1) worth = -outlook.goal - tactics.haste * stop;
    else
      worth = worthOfRace(
        endX,
        endY,
        firstArrival(theirs, endX - 1, endY, lagUntil(firstTick), stop),
        stop,
        depth,
      );
    let plan = found as Touch | undefined;

    for (let tick = stop - 1; tick >= firstTick; tick--) {
      const atX = xAfter(x, direction, tick - start);
      const atY = yAfter(y, direction, tick - start);
      const player = (me + (tick >> 1)) & 3;
      if (tick & 1) {
        if (stepsBehind(theirs[player], atX - 1, atY) > 0) continue;
        worth += tactics.interception * Math.min(outlook.theirBall(atX) - worth, 0);
        continue;
      }
      if (depth === DEPTH || endX <= 0) continue;
      const runner = ours[player];
      if (runner.turn + ROUND * (steps(runner.x - atX, runner.y - atY) - 1) > tick) continue;
      for (let choice = 0; choice < (depth === 0 ? LEVEL_KICKS : FORWARD_KICKS); choice++) {
        const onward = KICKS[choice];
        // From straight behind, the runner would have stood in the ball's way.
        if (onward === direction && tick > 0) continue;
        if (turnToKick(runner, atX, atY, onward) > tick) continue;
        if (!canKickFrom(atX - DX[onward], atY - DY[onward], tick)) continue;
        const volley =
          worthOfKick(player, tick, atX, atY, onward, depth) - (tick > 0 ? tactics.volleyCost : 0);
        if (volley <= worth) continue;
        worth = volley;
        plan = { player, tick, x: atX, y: atY, direction: onward, isPush: false, chance: 1, next: found };
      }
    }
    found = plan;
    return worth;
  }

  function takePlaces(team: readonly Runner[], spots: readonly Spot[], ticksAfterOurs: number): void {
    for (let index = 0; index < 4; index++) {
      team[index].x = spots[index].x;
      team[index].y = spots[index].y;
      team[index].turn = ((index - me) & 3) * 2 + ticksAfterOurs;
      team[index].lag = 0;
    }
  }

  /**
   * A rival with one of ours straight across the ball must spend a turn finding another angle. That does not
   * hold for the player on turn, who would open the way by moving.
   */
  function delayShutOutRivals(ball: Spot): void {
    for (const rival of theirs) {
      if (steps(rival.x - ball.x, rival.y - ball.y) !== 1) continue;
      const across = squad.findIndex(({ x, y }) => x + rival.x === 2 * ball.x && y + rival.y === 2 * ball.y);
      if (across >= 0 && across !== me) rival.turn += ROUND;
    }
  }

  return function bestPlan(ball: Flight, playerOnTurn: number, patient: boolean): Touch | undefined {
    me = playerOnTurn;
    mayWait = patient;
    firstKick = 0;
    takePlaces(ours, squad, 0);
    takePlaces(theirs, rivals, 1);
    if (ball.left === 0) delayShutOutRivals(ball);
    const length = freeLength(ball.x, ball.y, ball.direction, ball.left, 0);
    worthOfFlight(ball.x, ball.y, ball.direction, length, 0, 0, 0);
    lastPlan = found;
    return found;
  };
}

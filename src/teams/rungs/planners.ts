// Monte Carlo planning: each way to play the ball is judged by the mean of some random playouts.
// They make their runs and take their posts as the Veterans do.
import type { Setup, Square, Team } from 'gridsoccer';
import type { Flight } from '../champion/frozen/ball.ts';
import type { Beliefs } from '../champion/frozen/beliefs.ts';
import { canGetBehind, createBoard, facesRival, freeLength, place } from '../champion/frozen/board.ts';
import type { Planner } from '../champion/frozen/coach.ts';
import { DX, DY, ROUND, xAfter, yAfter } from '../champion/frozen/grid.ts';
import type { Touch } from '../champion/frozen/lookahead.ts';
import { coachedPlayers } from '../champion/frozen/players.ts';
import { firstArrival, raceChance, turnFrom, turnToKick } from '../champion/frozen/races.ts';
import { TUNED } from '../champion/frozen/tuned.ts';
import { OURS, Playout } from './playouts.ts';

const WEST = 6;
/** The three ways forward, and the two square. */
const CHOICES = [WEST, 5, 7, 0, 4];
const PLAYOUTS = 3;
/** In squares: the worth of a push over a kick, and the cost of a square ball, a tick and a lost race. */
const PUSH_WORTH = 6;
const SQUARE_COST = 3;
const TICK_COST = 0.04;
const LOSS_COST = 13;
/** The worth of facing a rival across the ball, which is the only way to stop a dribbler. */
const STAND_OFF = 24;
/** Nobody runs on for a pass that is less likely than this to be made. */
const LOST_CAUSE = 0.2;

function monteCarlo({ rules, field, random }: Setup, { ground, squad, rivals }: Beliefs): Planner {
  const tactics = TUNED[rules];
  const board = createBoard(ground);
  // Every touch of a turn is tried on the same draws, so that luck does not choose between them.
  const draws = Float64Array.from({ length: 1024 }, random);
  let firstDraw = 0;
  let drawn = 0;
  const playout = new Playout(field, () => draws[drawn++ % draws.length]);

  /** The first of ours who could send a ball on this square that way. */
  function earliestKick({ x, y }: Square, direction: number, stop: number): Touch {
    const ticks = board.ours.map((runner) => turnFrom(turnToKick(runner, x, y, direction), stop));
    const tick = Math.min(...ticks);
    const chance = raceChance(tactics, tick, firstArrival(board.theirs, x - 1, y, 0, stop), stop);
    return { player: ticks.indexOf(tick), tick, x, y, direction, isPush: false, chance, next: undefined };
  }

  /** The touch, with our race for the ball where it lands. Undefined if the ball would not move. */
  function followUp(touch: Touch): Touch | undefined {
    const { player, tick, x, y, direction, isPush } = touch;
    const length = freeLength(board, x, y, direction, isPush ? 1 : ground.kickLength, tick);
    if (length === 0) return undefined;
    const landing = { x: xAfter(x, direction, length), y: yAfter(y, direction, length) };
    const kicker = board.ours[player];
    const before = { ...kicker };
    const back = isPush || ground.kickerFollows ? 0 : -1;
    Object.assign(kicker, {
      x: xAfter(x, direction, back),
      y: yAfter(y, direction, back),
      turn: tick + ROUND,
    });
    for (const rival of board.theirs) rival.lag = tick;
    const next = earliestKick(landing, WEST, tick + length);
    for (const rival of board.theirs) rival.lag = 0;
    Object.assign(kicker, before);
    return next;
  }

  function meanPlayout(touch: Touch, next: Touch): number {
    const rounds = Math.floor(touch.tick / ROUND);
    const back = touch.isPush || ground.kickerFollows ? 0 : -1;
    const receiver = squad[next.player];
    const runTo = (from: number, to: number) => from + Math.max(-rounds, Math.min(to - from, rounds));
    let total = 0;
    for (let count = 0; count < PLAYOUTS; count++) {
      drawn = firstDraw + 16 * count;
      playout.start(touch, squad, rivals.spots);
      playout.run(rounds, OURS);
      playout.place(next.player, runTo(receiver.x, next.x + 1), runTo(receiver.y, next.y));
      playout.place(
        touch.player,
        xAfter(touch.x, touch.direction, back),
        yAfter(touch.y, touch.direction, back),
      );
      playout.moveBall(next.x, next.y);
      total += playout.finish();
    }
    return total / PLAYOUTS;
  }

  function worthOf(touch: Touch, next: Touch | undefined): number {
    const { x, y, direction } = touch;
    const lost = (field.width - 1) / 2 - x - LOSS_COST;
    if (!next) return facesRival(board, x, y, direction) ? lost + touch.chance * STAND_OFF : -Infinity;
    let kept = meanPlayout(touch, next) - TICK_COST * touch.tick;
    if (DX[direction] === 0) kept -= SQUARE_COST;
    else if (touch.isPush && x > ground.kickLength) kept += PUSH_WORTH;
    // Even a poor touch is better than leaving the ball to them.
    return lost + touch.chance * Math.max(kept - lost, 1 + kept / 100);
  }

  /** Kicks where the ball will stop, and whatever the player on turn can do with it at once. */
  function touchesFrom(ball: Flight, me: number): Touch[] {
    const stop = freeLength(board, ball.x, ball.y, ball.direction, ball.left, 0);
    const resting = { x: xAfter(ball.x, ball.direction, stop), y: yAfter(ball.y, ball.direction, stop) };
    const touches = CHOICES.map((direction) => earliestKick(resting, direction, stop)).filter(
      ({ x, y, direction, tick }) => tick > 0 && canGetBehind(board, x, y, direction, tick),
    );
    const { x, y } = ball;
    const direction = CHOICES.find((way) => squad[me].x + DX[way] === x && squad[me].y + DY[way] === y);
    if (direction === undefined) return touches;
    const now = { player: me, tick: 0, x, y, direction, chance: 1, next: undefined };
    return [{ ...now, isPush: false }, { ...now, isPush: true }, ...touches];
  }

  return (ball, me) => {
    place(board.ours, squad, me, 0);
    place(board.theirs, rivals.spots, me, 1);
    firstDraw = Math.floor(random() * draws.length);
    let best = -Infinity;
    let plan: Touch | undefined;
    for (const touch of touchesFrom(ball, me)) {
      const next = followUp(touch);
      // A blocked touch is better than none, since it may make the ball jump.
      plan ??= touch;
      const worth = worthOf(touch, next);
      if (worth <= best) continue;
      best = worth;
      plan = { ...touch, next: touch.chance > LOST_CAUSE ? next : undefined };
    }
    return plan;
  };
}

export default {
  name: 'Planners',
  description: 'They play each kick out many times at random, and take the one that ends best.',
  create: (setup) => coachedPlayers(setup, TUNED[setup.rules], (beliefs) => monteCarlo(setup, beliefs)),
} satisfies Team;

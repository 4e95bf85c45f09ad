// Following the ball. We keep a list of hypotheses of where it is and how it is flying, play each one on by
// the rules with everything that a rival might have done, and strike out those that our senses deny.
import * as grid from './grid.ts';
import type { Ground } from './ground.ts';
import { addHypothesis, type Hypotheses, MOST_HYPOTHESES, newHypotheses, normalise } from './hypotheses.ts';
import type { Rivals, Spot } from './rivals.ts';
import type { Senses } from './senses.ts';

// The optimiser folds a module's own constants, and not those that it imports.
const { bearing, cellAt, STEP, steps, xOf, yOf } = grid;

/** A ball on a square, with `left` squares to fly in a direction. At rest, `left` is 0. */
export interface Flight {
  x: number;
  y: number;
  direction: number;
  left: number;
}

export interface BallTracker {
  /** The one hypothesis that we play by. */
  readonly likeliest: Flight;
  /** The chance that it is the true one. */
  certainty(): number;
  hypotheses(): Hypotheses;
  /** The cell on which, by that hypothesis, a rival last played or stopped the ball, or 0. */
  clue(): number;
  /** How many squares the rivals have pushed the ball since it last flew, not counting the first. */
  dribbled(): number;
  /** The ball is put somewhere on this column. */
  drop(column: number): void;
  /** Plays the tick of the rival before us, and takes in what the player on turn senses. */
  watch(senses: Senses): void;
  /** Plays our own tick, in which we kick or push the adjacent ball or leave it alone. */
  touch(direction: number, isPush: boolean): void;
  leave(): void;
}

/** A hypothesis less likely than this is not worth its time. If it was the true one, we search afresh. */
const LEAST_WEIGHT = 0.003;
/** How readily a rival plays the ball in each direction. They attack east. */
const KEENNESS = Float64Array.of(0.15, 0.7, 0.7, 0.7, 0.15, 0.04, 0.04, 0.04);
/** A push looks like a kick at first. This share of touches are pushes: as a rule, and in a dribble. */
const PUSH_SHARE = 0.2;
const DRIBBLING_PUSH_SHARE = 0.7;

function agrees(senses: Senses, x: number, y: number): boolean {
  const distance = steps(x - senses.x, y - senses.y);
  if (senses.ballDistance === 0 ? distance <= 1 : distance !== senses.ballDistance) return false;
  return bearing(x - senses.x, y - senses.y) === senses.ballDirection;
}

export function createBallTracker(ground: Ground, squad: readonly Spot[], rivals: Rivals): BallTracker {
  const { width, height, kickLength, firstHop } = ground;
  const likeliest = { x: 0, y: 0, direction: 0, left: 0 };
  let hypotheses = newHypotheses();
  let next = newHypotheses();
  const latestSenses: Senses[] = [];
  /** What the hypotheses being made must agree with, if anything. */
  let evidence: Senses | undefined;
  let leastWeight = 0;
  let likeliestClue = 0;
  let likeliestWeight = 0;
  let lastRestColumn = 0;
  /** The columns that the ball has come towards our goal without flying. */
  let crept = 0;

  function keep(cell: number, direction: number, left: number, weight: number, clue: number): void {
    if (weight <= leastWeight) return;
    if (evidence === undefined || agrees(evidence, xOf(cell), yOf(cell)))
      addHypothesis(next, cell, direction, left, weight, clue);
  }

  function swapLists(): void {
    const filled = next;
    next = hypotheses;
    next.count = 0;
    hypotheses = filled;
  }

  function isSidelineOrOurs(cell: number): boolean {
    const x = xOf(cell);
    const y = yOf(cell);
    for (let player = 0; player < 4; player++)
      if (squad[player].x === x && squad[player].y === y) return true;
    return y < 1 || y > height - 2;
  }

  /** The ball flies `hops` squares in this tick, unless it is stopped on the way. */
  function fly(
    from: number,
    direction: number,
    left: number,
    weight: number,
    hops: number,
    clue: number,
  ): void {
    let cell = from;
    let going = weight;
    for (let hop = 0; hop < hops; hop++) {
      const ahead = cell + STEP[direction];
      if (isSidelineOrOurs(ahead)) {
        keep(cell, 0, 0, going, clue);
        return;
      }
      const stopped = going * Math.min(rivals.blockChance(ahead), 1);
      keep(cell, 0, 0, stopped, ahead);
      going -= stopped;
      cell = ahead;
      // After a goal we would have been told.
      if (going === 0 || xOf(cell) < 1 || xOf(cell) > width - 2) return;
    }
    keep(cell, direction, left - hops, going, clue);
  }

  function carryOn(index: number, weight: number): void {
    const { cells, directions, lefts, clues } = hypotheses;
    fly(cells[index], directions[index], lefts[index], weight, Math.min(lefts[index], 1), clues[index]);
  }

  function playRivalTick(rival: number): void {
    const pushShare = crept > 0 ? DRIBBLING_PUSH_SHARE : PUSH_SHARE;
    for (let index = 0; index < hypotheses.count; index++) {
      const cell = hypotheses.cells[index];
      // A ball in flight is harder to catch.
      const weight = hypotheses.weights[index] * (hypotheses.lefts[index] > 0 ? 0.5 : 1);
      let untouched = hypotheses.weights[index];
      if (weight > 4 * leastWeight) {
        for (let direction = 0; direction < 8; direction++) {
          const touched = weight * KEENNESS[direction] * rivals.touchChance(rival, cell - STEP[direction]);
          if (touched <= leastWeight) continue;
          untouched -= touched;
          const kickerEndsOn = ground.kickerFollows ? cell : cell - STEP[direction];
          fly(cell, direction, kickLength, touched * (1 - pushShare), firstHop, kickerEndsOn);
          fly(cell, direction, 1, touched * pushShare, 1, cell);
        }
      }
      carryOn(index, untouched);
    }
  }

  /** Every hypothesis has failed. Near squares are the best bet, the more so if they fit what teammates saw. */
  function searchAfresh(senses: Senses): void {
    const reach = senses.ballDistance || width;
    for (let y = Math.max(1, senses.y - reach); y <= Math.min(height - 2, senses.y + reach); y++) {
      for (let x = Math.max(1, senses.x - reach); x <= Math.min(width - 2, senses.x + reach); x++) {
        if (!agrees(senses, x, y)) continue;
        const gap = 1 + steps(x - likeliest.x, y - likeliest.y);
        // A ball that is stuck jumps along its column.
        let weight = (x === likeliest.x ? 4 : 1) / (gap * gap * gap);
        for (const earlier of latestSenses)
          if (earlier !== undefined && !agrees(earlier, x, y)) weight *= 0.2;
        if (gap <= 2 * kickLength || next.count === 0) keep(cellAt(x, y), 0, 0, weight, 0);
      }
    }
  }

  function settleOn(index: number): void {
    likeliest.x = xOf(hypotheses.cells[index]);
    likeliest.y = yOf(hypotheses.cells[index]);
    likeliest.direction = hypotheses.directions[index];
    likeliest.left = hypotheses.lefts[index];
    likeliestClue = hypotheses.clues[index];
    likeliestWeight = hypotheses.weights[index];
    if (likeliest.left > 0) return;
    const gained = likeliest.x - lastRestColumn;
    crept = Math.abs(gained) > 2 ? 0 : Math.max(crept + gained, 0);
    lastRestColumn = likeliest.x;
  }

  return {
    likeliest,
    certainty: () => likeliestWeight,
    hypotheses: () => hypotheses,
    clue: () => likeliestClue,
    dribbled: () => Math.max(crept - 1, 0),
    drop(column) {
      latestSenses.length = 0;
      for (let y = 1; y <= height - 2; y++) keep(cellAt(column, y), 0, 0, 1 / (height - 2), 0);
      swapLists();
    },
    watch(senses) {
      evidence = senses;
      leastWeight = LEAST_WEIGHT;
      playRivalTick((senses.me + 3) & 3);
      leastWeight = 0;
      if (next.count === 0) playRivalTick((senses.me + 3) & 3);
      if (next.count === 0) searchAfresh(senses);
      evidence = undefined;
      latestSenses[senses.me] = senses;
      swapLists();
      settleOn(normalise(hypotheses));
    },
    touch(direction, isPush) {
      crept = 0;
      fly(hypotheses.cells[0], direction, isPush ? 1 : kickLength, 1, isPush ? 1 : firstHop, 0);
      swapLists();
    },
    leave() {
      // The heaviest hypothesis weighs at least 1 / MOST_HYPOTHESES, so some always remain.
      leastWeight = 0.4 / MOST_HYPOTHESES;
      for (let index = 0; index < hypotheses.count; index++) carryOn(index, hypotheses.weights[index]);
      leastWeight = 0;
      swapLists();
    },
  };
}

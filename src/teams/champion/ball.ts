// Following the ball. We keep a list of stories of where it is and how it is flying, play each one on by
// the rules with everything that a rival might have done, and strike out those that our senses deny.
import { bearing, CELLS, cellAt, DX, DY, STEP, steps, xOf, yOf } from './grid.ts';
import type { Ground } from './ground.ts';
import type { Rivals, Spot } from './rivals.ts';
import type { Senses } from './senses.ts';

/** A ball on a square, with `left` squares to fly in a direction. At rest, `left` is 0. */
export interface Flight {
  x: number;
  y: number;
  direction: number;
  left: number;
}

export interface Stories {
  readonly cells: Int16Array;
  readonly directions: Uint8Array;
  readonly lefts: Uint8Array;
  readonly weights: Float64Array;
  count: number;
}

export interface BallTracker {
  /** The one story that we play by. */
  readonly likeliest: Flight;
  stories(): Stories;
  /** The ball is put somewhere on this column. */
  drop(column: number): void;
  /** Plays the tick of the rival before us, and takes in what the player on turn senses. */
  watch(senses: Senses): void;
  /** Plays our own tick, in which we kick the adjacent ball or leave it alone. */
  kick(direction: number): void;
  leave(): void;
}

const MOST_STORIES = 600;
/** A story less likely than this is not worth its time. If it was the true one, we search afresh. */
const LEAST_WEIGHT = 0.002;
/** How readily a rival plays the ball in each direction. They attack east. */
const KEENNESS = Float64Array.of(0.15, 0.7, 0.7, 0.7, 0.15, 0.04, 0.04, 0.04);
const PUSH_SHARE = 0.2;

const newStories = (): Stories => ({
  cells: new Int16Array(MOST_STORIES),
  directions: new Uint8Array(MOST_STORIES),
  lefts: new Uint8Array(MOST_STORIES),
  weights: new Float64Array(MOST_STORIES),
  count: 0,
});

function agrees(senses: Senses, x: number, y: number): boolean {
  const distance = steps(x - senses.x, y - senses.y);
  if (senses.ballDistance === 0 ? distance <= 1 : distance !== senses.ballDistance) return false;
  return bearing(x - senses.x, y - senses.y) === senses.ballDirection;
}

export function createBallTracker(ground: Ground, squad: readonly Spot[], rivals: Rivals): BallTracker {
  const { width, height, kickLength, firstHop } = ground;
  const likeliest = { x: 0, y: 0, direction: 0, left: 0 };
  let stories = newStories();
  let next = newStories();
  /** Where in `next` the story of a ball at rest on each cell is, so that such stories merge. */
  const restingIndex = new Int16Array(CELLS);
  const latestSenses: Senses[] = [];
  /** What the stories being told must agree with, if anything. */
  let witness: Senses | undefined;
  let leastWeight = 0;

  function tell(cell: number, direction: number, left: number, weight: number): void {
    if (weight <= leastWeight) return;
    if (witness !== undefined && !agrees(witness, xOf(cell), yOf(cell))) return;
    const known = restingIndex[cell];
    if (left === 0 && known < next.count && next.cells[known] === cell && next.lefts[known] === 0) {
      next.weights[known] += weight;
    } else if (next.count < MOST_STORIES) {
      const index = next.count++;
      if (left === 0) restingIndex[cell] = index;
      next.cells[index] = cell;
      next.directions[index] = direction;
      next.lefts[index] = left;
      next.weights[index] = weight;
    }
  }

  function turnPage(): void {
    const told = next;
    next = stories;
    next.count = 0;
    stories = told;
  }

  function stopChance(cell: number): number {
    const x = xOf(cell);
    const y = yOf(cell);
    if (y < 1 || y > height - 2) return 1;
    for (let player = 0; player < 4; player++) if (squad[player].x === x && squad[player].y === y) return 1;
    return Math.min(rivals.blockChance(cell), 1);
  }

  /** The ball flies `hops` squares in this tick, unless it is stopped on the way. */
  function fly(from: number, direction: number, left: number, weight: number, hops: number): void {
    let cell = from;
    let going = weight;
    for (let hop = 0; hop < hops; hop++) {
      const stopped = going * stopChance(cell + STEP[direction]);
      tell(cell, 0, 0, stopped);
      going -= stopped;
      cell += STEP[direction];
      // After a goal we would have been told.
      if (going === 0 || xOf(cell) < 1 || xOf(cell) > width - 2) return;
    }
    tell(cell, direction, left - hops, going);
  }

  function carryOn(index: number, weight: number): void {
    const left = stories.lefts[index];
    fly(stories.cells[index], stories.directions[index], left, weight, Math.min(left, 1));
  }

  function playRivalTick(rival: number): void {
    for (let index = 0; index < stories.count; index++) {
      const cell = stories.cells[index];
      const weight = stories.weights[index] * (stories.lefts[index] > 0 ? 0.5 : 1);
      let untouched = stories.weights[index];
      if (weight > 4 * leastWeight) {
        for (let direction = 0; direction < 8; direction++) {
          const touched = weight * KEENNESS[direction] * rivals.touchChance(rival, cell - STEP[direction]);
          if (touched <= leastWeight) continue;
          untouched -= touched;
          fly(cell, direction, kickLength, touched * (1 - PUSH_SHARE), firstHop);
          fly(cell, direction, 1, touched * PUSH_SHARE, 1);
        }
      }
      carryOn(index, untouched);
    }
  }

  /** Every story has failed: try each square, favouring those that are near and that teammates would agree to. */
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
        if (gap <= 2 * kickLength || next.count === 0) tell(cellAt(x, y), 0, 0, weight);
      }
    }
  }

  /** Scales the weights to a sum of 1, and picks a heavy story that ends near where they end on average. */
  function weighUp(): void {
    const { cells, directions, lefts, weights, count } = stories;
    let total = 0;
    let meanX = 0;
    let meanY = 0;
    for (let index = 0; index < count; index++) {
      total += weights[index];
      meanX += weights[index] * (xOf(cells[index]) + DX[directions[index]] * lefts[index]);
      meanY += weights[index] * (yOf(cells[index]) + DY[directions[index]] * lefts[index]);
    }
    let best = 0;
    for (let index = 0; index < count; index++) {
      weights[index] /= total;
      const x = xOf(cells[index]);
      const y = yOf(cells[index]);
      const across = x + DX[directions[index]] * lefts[index] - meanX / total;
      const along = y + DY[directions[index]] * lefts[index] - meanY / total;
      const merit = weights[index] / (2 + Math.abs(across) + Math.abs(along));
      if (merit <= best) continue;
      best = merit;
      likeliest.x = x;
      likeliest.y = y;
      likeliest.direction = directions[index];
      likeliest.left = lefts[index];
    }
  }

  return {
    likeliest,
    stories: () => stories,
    drop(column) {
      latestSenses.length = 0;
      for (let y = 1; y <= height - 2; y++) tell(cellAt(column, y), 0, 0, 1 / (height - 2));
      turnPage();
    },
    watch(senses) {
      witness = senses;
      leastWeight = LEAST_WEIGHT;
      playRivalTick((senses.me + 3) & 3);
      leastWeight = 0;
      if (next.count === 0) playRivalTick((senses.me + 3) & 3);
      if (next.count === 0) searchAfresh(senses);
      witness = undefined;
      latestSenses[senses.me] = senses;
      turnPage();
      weighUp();
    },
    kick(direction) {
      fly(stories.cells[0], direction, kickLength, 1, firstHop);
      turnPage();
    },
    leave() {
      for (let index = 0; index < stories.count; index++) carryOn(index, stories.weights[index]);
      turnPage();
    },
  };
}

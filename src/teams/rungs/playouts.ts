// A rough, random continuation of play. It goes from touch to touch and not from tick to tick: everybody
// runs while the ball is raced for, and whoever wins the race kicks.
import type { Field, Square } from 'gridsoccer';
import * as grid from '../champion/frozen/grid.ts';

// The optimiser folds a module's own constants, and not those that it imports.
const { larger, smaller } = grid;

/** The races that a playout runs. */
const RACES = 2;
/** In squares from the halfway line: what a goal is worth, and having the next kick. */
const GOAL = 55;
const POSSESSION = 10;
/** The chance that a side scores once every defender is behind the ball. */
const BREAKAWAY = 0.6;
/** The most steps by which chance shifts a race, and a kicker's choice of lane. */
const RACE_NOISE = 1.5;
const LANE_NOISE = 4;
/** How far behind the ball the others run when it is won and when it is lost, and how far to its side. */
const SUPPORT = 2;
const COVER = 8;
const WIDEST = 7;

/** A side is its first player: ours are 0 to 3, and theirs 4 to 7. */
export const OURS = 0;
export const THEIRS = 4;
/** Which way along the field a side's own goal is. */
const homeward = (side: number): number => 1 - (side >> 1);
const towards = (from: number, to: number, most: number): number =>
  from + larger(0 - most, smaller(to - from, most));

export class Playout {
  readonly #field: Field;
  readonly #random: () => number;
  readonly #xs = new Int32Array(8);
  readonly #ys = new Int32Array(8);
  #x = 0;
  #y = 0;

  constructor(field: Field, random: () => number) {
    this.#field = field;
    this.#random = random;
  }

  start(ball: Square, ours: readonly Square[], theirs: readonly Square[]): void {
    this.#x = ball.x;
    this.#y = ball.y;
    for (let index = 0; index < 4; index++) {
      this.place(OURS + index, ours[index].x, ours[index].y);
      this.place(THEIRS + index, theirs[index].x, theirs[index].y);
    }
  }

  place(player: number, x: number, y: number): void {
    this.#xs[player] = x;
    this.#ys[player] = y;
  }

  moveBall(x: number, y: number): void {
    this.#x = x;
    this.#y = y;
  }

  #stepsBehind(player: number, x: number, y: number): number {
    const behind = x + homeward(player & THEIRS);
    return larger(Math.abs(behind - this.#xs[player]), Math.abs(y - this.#ys[player]) - 1);
  }

  /** The least of a side's `steps * 8 + player`, to get behind a ball on this square. */
  #nearest(side: number, x: number, y: number): number {
    let least = this.#stepsBehind(side, x, y) * 8 + side;
    for (let player = side + 1; player < side + 4; player++)
      least = smaller(least, this.#stepsBehind(player, x, y) * 8 + player);
    return least;
  }

  /** Each side's nearest runs at the ball. The winners' others move up, and the losers' fall back. */
  run(rounds: number, winners: number): void {
    for (let side = OURS; side <= THEIRS; side += 4) {
      const chaser = this.#nearest(side, this.#x, this.#y) & 7;
      for (let player = side; player < side + 4; player++) {
        const back = player === chaser ? 1 : side === winners ? SUPPORT : COVER;
        const row = towards(this.#y, this.#ys[player], player === chaser ? 1 : WIDEST);
        const x = towards(this.#xs[player], this.#x + Math.imul(homeward(side), back), rounds);
        this.place(player, x, towards(this.#ys[player], row, rounds));
      }
    }
  }

  /** Returns the side that is first to the ball. */
  #race(): number {
    const ours = this.#nearest(OURS, this.#x, this.#y) >> 3;
    const theirs = this.#nearest(THEIRS, this.#x, this.#y) >> 3;
    const winners = theirs - ours > RACE_NOISE * (2 * this.#random() - 1) ? OURS : THEIRS;
    this.run(winners === OURS ? ours : theirs, winners);
    return winners;
  }

  /** Whether every defender is behind the ball, where nobody catches a dribbler. */
  #isThrough(side: number): boolean {
    for (let player = side ^ THEIRS; player < (side ^ THEIRS) + 4; player++)
      if (Math.imul(homeward(side), this.#x - this.#xs[player]) > 0) return false;
    return true;
  }

  /** Mostly down the lane where the kickers have the best start. */
  #kick(side: number): void {
    const { height, kickDistance } = this.#field;
    const fromX = this.#x;
    const fromY = this.#y;
    let best = -Infinity;
    for (let along = -1; along <= 1; along++) {
      const room = along === 0 ? kickDistance : along < 0 ? fromY - 1 : height - 2 - fromY;
      const length = smaller(room, kickDistance);
      const x = fromX - Math.imul(homeward(side), length);
      const y = fromY + Math.imul(along, length);
      const start = (this.#nearest(side ^ THEIRS, x, y) >> 3) - (this.#nearest(side, x, y) >> 3);
      const merit = start + length / 2 + LANE_NOISE * this.#random();
      if (merit <= best) continue;
      best = merit;
      this.moveBall(x, y);
    }
  }

  /** Plays on, and returns what that was worth to us, in squares from the halfway line. */
  finish(): number {
    const { width } = this.#field;
    for (let race = 1; ; race++) {
      if (this.#x <= 0 || this.#x >= width - 1) return this.#x <= 0 ? GOAL : -GOAL;
      const side = this.#race();
      const ground = (width - 1) / 2 - this.#x + homeward(side) * POSSESSION;
      const goal = homeward(side) * GOAL;
      if (this.#isThrough(side)) return ground + BREAKAWAY * (goal - ground);
      if (race === RACES) return ground;
      this.#kick(side);
    }
  }
}

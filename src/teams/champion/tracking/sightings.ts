// What one view under `tcl` says of the ball and the rivals. It does not say which rival is which.
import type { View } from 'gridsoccer';
import { DIRECTIONS } from 'gridsoccer/kit';
import * as grid from '../frozen/grid.ts';
import type { Senses } from '../frozen/senses.ts';
import { HEIGHT, type Hypothesis, WIDTH } from './hypothesis.ts';

// The optimiser folds a module's own constants, and not those that it imports.
const { bearing, cellAt, steps, xOf, yOf } = grid;

/** No cell that the sightings allow is dropped, however unlikely, so that a rival is seldom lost. */
const LEAST_CHANCE = 1e-7;
const SPAN = 2 * WIDTH - 1;

/** A distance and a direction as one number. */
const sighting = (distance: number, direction: number): number => distance * 8 + direction;

/** The sighting of something at each offset. It is made on first use, so that other commands start no slower. */
let sightingsByOffset: Int16Array | undefined;

function tabulateSightings(): Int16Array {
  return new Int16Array(SPAN * (2 * HEIGHT - 1)).map((_, index) => {
    const across = (index % SPAN) - (WIDTH - 1);
    const along = Math.floor(index / SPAN) - (HEIGHT - 1);
    return sighting(steps(across, along), bearing(across, along));
  });
}

// These hold nothing from one call to the next. Their index is `rival * 4 + rank`.
/** How well a rival fits a sighting: alone, and given that the other three must fit too. */
const fit = new Float64Array(16);
const jointFit = new Float64Array(16);

/** Works out `jointFit`, and returns the chance of the sightings. `ranks` gives those that are alike one rank. */
function sumOverPairings(ranks: readonly number[]): number {
  jointFit.fill(0);
  let total = 0;
  for (let a = 0; a < 4; a++) {
    for (let b = 0; b < 4 && fit[ranks[a]] > 0; b++) {
      for (let c = 0; c < 4 && b !== a && fit[4 + ranks[b]] > 0; c++) {
        if (c === a || c === b) continue;
        const third = 8 + ranks[c];
        const fourth = 12 + ranks[6 - a - b - c];
        const chance = fit[ranks[a]] * fit[4 + ranks[b]] * fit[third] * fit[fourth];
        jointFit[ranks[a]] += chance;
        jointFit[4 + ranks[b]] += chance;
        jointFit[third] += chance;
        jointFit[fourth] += chance;
        total += chance;
      }
    }
  }
  return total;
}

export class Sightings {
  readonly #table: Int16Array;
  readonly #origin: number;
  readonly #ball: number;
  readonly #rivals: readonly number[];

  constructor({ opponents = [] }: View, { x, y, ballDistance, ballDirection }: Senses) {
    sightingsByOffset ??= tabulateSightings();
    this.#table = sightingsByOffset;
    this.#origin = (HEIGHT - 1 - y) * SPAN + WIDTH - 1 - x;
    this.#ball = sighting(ballDistance, ballDirection);
    this.#rivals = opponents.map(({ distance, direction }) =>
      sighting(distance, DIRECTIONS.indexOf(direction)),
    );
  }

  showBallOn(cell: number): boolean {
    return this.#sightingOf(cell) === this.#ball;
  }

  showRivalOn(cell: number): boolean {
    return this.#rankOf(this.#sightingOf(cell)) >= 0;
  }

  /** Weighs a hypothesis by the sightings of the rivals, and strikes out their other cells. */
  narrow(hypothesis: Hypothesis): void {
    const { rivals } = hypothesis;
    fit.fill(0);
    for (let rival = 0; rival < 4; rival++) {
      const cells = rivals[rival];
      for (let at = 0; at < cells.length; at += 2) {
        const rank = this.#rankOf(this.#sightingOf(cells[at] | 0));
        if (rank >= 0) fit[rival * 4 + rank] += cells[at + 1];
      }
    }
    const total = sumOverPairings(this.#rivals.map((seen) => this.#rankOf(seen)));
    hypothesis.weight *= total;
    for (let rival = 0; rival < 4 && total > 0; rival++) {
      const cells = rivals[rival];
      if (cells.length === 2) continue;
      const kept: number[] = [];
      for (let at = 0; at < cells.length; at += 2) {
        const rank = this.#rankOf(this.#sightingOf(cells[at] | 0));
        const pair = rival * 4 + rank;
        if (rank >= 0 && jointFit[pair] > 0)
          kept.push(
            cells[at],
            Math.max((cells[at + 1] / fit[pair]) * (jointFit[pair] / total), LEAST_CHANCE),
          );
      }
      rivals[rival] = kept;
    }
  }

  #sightingOf(cell: number): number {
    return this.#table[this.#origin + yOf(cell) * SPAN + xOf(cell)];
  }

  /** The first rival's sighting that is this one, or -1. */
  #rankOf(seen: number): number {
    const rivals = this.#rivals;
    for (let rank = 0; rank < 4; rank++) if (rivals[rank] === seen) return rank;
    return -1;
  }
}

export function cellsWhere(holds: (cell: number) => boolean): number[] {
  const cells: number[] = [];
  for (let y = 0; y < HEIGHT; y++)
    for (let x = 0; x < WIDTH; x++) if (holds(cellAt(x, y))) cells.push(cellAt(x, y));
  return cells;
}

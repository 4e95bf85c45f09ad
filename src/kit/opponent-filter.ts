// Following the opponents under `tcl`. One sighting leaves a row of squares open, but only one opponent
// takes one step between our turns, so four players' sightings soon leave a single square.
import * as grid from '../game/cells.ts';
import { Grid } from '../game/cells.ts';
import { FIELDS } from '../game/field.ts';
import type { PlayerNumber, Square } from '../game/team.ts';
import * as estimate from './opponent-estimate.ts';
import * as pairing from './opponent-pairing.ts';
import type { Sensed } from './sensed.ts';
import * as wedge from './wedge.ts';

// The optimiser folds a module's own constants, and not those that it imports.
const { cellAt, xOf, yOf } = grid;
const { checkOpponent, FIRST_OPPONENT, opponentBefore } = estimate;
const { OWN_SQUARE, SIGHTING_BITS } = wedge;
const { fit, jointFit, pairWithSightings, sharedRanks } = pairing;
const { width: WIDTH, height: HEIGHT } = FIELDS.tcl;

/** No square that the sightings allow is ever dropped, so an opponent cannot be lost. */
const LEAST_CHANCE = 1e-6;
/** The squares that fit one sighting lie along a row, a column, or a part of each. */
const MOST_CELLS = 4 * (WIDTH + HEIGHT);

// What follows holds nothing from one turn to the next, so all filters share it.
/** This turn's sightings, each as `distance * 8 + direction`, and for any such number its rank or -1. */
const sightings = new Int16Array(4);
const rankOf = new Int8Array(WIDTH * 8).fill(-1);
/** The candidates: where an opponent may now be, how likely that is, and its pair, `opponent * 4 + rank`. */
const cells = new Int16Array(4 * MOST_CELLS);
const chances = new Float64Array(4 * MOST_CELLS);
const pairs = new Int8Array(4 * MOST_CELLS);
/** Opponent n's candidates run from `bounds[n]` up to `bounds[n + 1]`. */
const bounds = new Int32Array(5);
/** Where each cell was last put among them. It may be out of date, so it must be checked. */
const lastIndex = new Int16Array(cellAt(0, HEIGHT));
/** One opponent's steps on to sighted squares, of which several may end on one. */
const stepCells = new Int16Array(9 * MOST_CELLS);
const stepChances = new Float64Array(9 * MOST_CELLS);

function noteSightings(opponents: Int32Array): void {
  for (let rank = 0; rank < 4; rank++) rankOf[sightings[rank]] = -1;
  for (let rank = 0; rank < 4; rank++) {
    sightings[rank] = opponents[rank];
    rankOf[sightings[rank]] = rank;
  }
  for (let rank = 0; rank < 4; rank++) sharedRanks[rank] = rankOf[sightings[rank]];
}

function setCandidate(index: number, cell: number, chance: number, pair: number): void {
  cells[index] = cell;
  chances[index] = chance;
  pairs[index] = pair;
}

/** Returns whether the candidates can account for all four sightings. */
function measureFit(): boolean {
  for (let pair = 0; pair < 16; pair += 4) fit[pair] = fit[pair + 1] = fit[pair + 2] = fit[pair + 3] = 0;
  let fitting = 0;
  for (let index = 0, end = bounds[4]; index < end; index++) {
    const pair = pairs[index];
    fit[pair] += chances[index];
    fitting |= 1 << pair;
  }
  return pairWithSightings(fitting);
}

/** How many numbers come before the first cell of a filter's beliefs. */
const HEADER = 5;

/** Its loops count with arithmetic in place of `if`, because which squares are kept cannot be predicted. */
export class OpponentFilter implements estimate.OpponentEstimate {
  readonly #likeliest: number[];
  /**
   * Pairs of a cell and its chance, with opponent n's from index `#beliefs[n]` up to `#beliefs[n + 1]`.
   * They are in one list because training goes through a thousand filters, whose cost is in reaching memory.
   */
  readonly #beliefs: number[] = Array.from({ length: HEADER }, () => HEADER);
  readonly #senseAt = wedge.senseTable('tcl');
  /** Where cell 0 is in the sense table, for the player on turn. */
  #origin = 0;

  constructor(likeliest: number[]) {
    this.#likeliest = likeliest;
  }

  lineUp(kickOff: readonly Square[]): void {
    const beliefs = this.#beliefs;
    beliefs.length = HEADER;
    for (let opponent = 0; opponent < 4; opponent++) {
      this.#likeliest[FIRST_OPPONENT + opponent] = cellAt(kickOff[opponent].x, kickOff[opponent].y);
      // Which side leads the cycle is not told, so after our first player comes their first or second.
      for (const { x, y } of [kickOff[opponent], kickOff[(opponent + 1) & 3]])
        beliefs.push(cellAt(x, y), 0.5);
      beliefs[opponent + 1] = beliefs.length;
    }
  }

  observe(sensed: Sensed, ball: Square, turns: number): void {
    this.#origin = OWN_SQUARE - cellAt(sensed.x, sensed.y);
    noteSightings(sensed.opponents);
    // A step is allowed only on to a sighted square, so none can follow another of the same opponent.
    const canFollow = turns <= 4;
    if (canFollow) this.#follow(sensed.player, turns, ball.y);
    if (!canFollow || !measureFit()) {
      this.#startAfresh();
      measureFit();
    }
    for (let opponent = 0; opponent < 4; opponent++) this.#narrow(opponent);
  }

  chance({ x, y }: Square, opponent?: PlayerNumber): number {
    if (x < 0 || x >= WIDTH || y < 0 || y >= HEIGHT) return 0;
    const cell = cellAt(x, y);
    if (opponent === undefined)
      return (
        this.#chanceOf(0, cell) + this.#chanceOf(1, cell) + this.#chanceOf(2, cell) + this.#chanceOf(3, cell)
      );
    return this.#chanceOf(checkOpponent(opponent), cell);
  }

  prefetch(): number {
    return this.#beliefs[0] ^ this.#beliefs[2 * HEADER];
  }

  #chanceOf(opponent: number, cell: number): number {
    const beliefs = this.#beliefs;
    for (let at = beliefs[opponent] | 0, end = beliefs[opponent + 1] | 0; at < end; at += 2)
      if (beliefs[at] === cell) return beliefs[at + 1];
    return 0;
  }

  #rankAt(cell: number): number {
    return rankOf[this.#senseAt((this.#origin + cell) | 0) & SIGHTING_BITS];
  }

  #follow(player: number, turns: number, ballRow: number): void {
    let moved = 0;
    for (let turn = 1; turn <= turns; turn++) moved |= 1 << opponentBefore(player, turn);
    for (let opponent = 0; opponent < 4; opponent++) {
      const hasMoved = (moved & (1 << opponent)) !== 0;
      bounds[opponent + 1] = hasMoved ? this.#allowStep(opponent, ballRow) : this.#keepStill(opponent);
    }
  }

  /** Returns where the opponent's candidates end. */
  #keepStill(opponent: number): number {
    const beliefs = this.#beliefs;
    let count = bounds[opponent];
    for (let at = beliefs[opponent] | 0, end = beliefs[opponent + 1] | 0; at < end; at += 2) {
      const cell = beliefs[at] | 0;
      const rank = this.#rankAt(cell);
      setCandidate(count, cell, beliefs[at + 1], opponent * 4 + rank);
      count += 1 + (rank >> 31);
    }
    return count;
  }

  /** Likewise. */
  #allowStep(opponent: number, ballRow: number): number {
    const first = bounds[opponent];
    let count = first;
    for (let step = 0, steps = this.#listSteps(opponent, ballRow); step < steps; step++) {
      const cell = stepCells[step];
      const last = lastIndex[cell];
      // All ones, or 0.
      const isListed = ((first - 1 - last) & (last - count) & ((cells[last] ^ cell) - 1)) >> 31;
      const index = (count + ((last - count) & isListed)) | 0;
      chances[count] = 0;
      setCandidate(index, cell, chances[index] + stepChances[step], opponent * 4 + this.#rankAt(cell));
      lastIndex[cell] = index;
      count = (count + 1 + isListed) | 0;
    }
    return count;
  }

  /** Returns how many there are. An opponent may have stepped anywhere, but seldom leaves the ball's row behind. */
  #listSteps(opponent: number, ballRow: number): number {
    const beliefs = this.#beliefs;
    let steps = 0;
    for (let at = beliefs[opponent] | 0, end = beliefs[opponent + 1] | 0; at < end; at += 2) {
      const from = beliefs[at] | 0;
      const x = xOf(from);
      const y = yOf(from);
      const away = +(y > ballRow) - +(y < ballRow);
      for (let along = -1; along <= 1; along++) {
        if (y + along < 0 || y + along >= HEIGHT) continue;
        const chance = beliefs[at + 1] * (1 - 0.5 * +(Math.imul(along, away) > 0));
        const cell = from + Math.imul(along, Grid.Row);
        if (x > 0) steps = this.#addStep(steps, cell - 1, chance);
        steps = this.#addStep(steps, cell, chance);
        if (x < WIDTH - 1) steps = this.#addStep(steps, cell + 1, chance);
      }
    }
    return steps;
  }

  #addStep(steps: number, cell: number, chance: number): number {
    stepCells[steps] = cell;
    stepChances[steps] = chance;
    return (steps + 1 + (this.#rankAt(cell) >> 31)) | 0;
  }

  /** For a drill, or after missed turns: any opponent may be on any square that was sighted. */
  #startAfresh(): void {
    let count = 0;
    for (let opponent = 0; opponent < 4; opponent++) {
      for (let y = 0; y < HEIGHT; y++) {
        for (let cell = cellAt(0, y); cell < cellAt(WIDTH, y); cell++)
          if (this.#rankAt(cell) >= 0) setCandidate(count++, cell, 1, opponent * 4 + this.#rankAt(cell));
      }
      bounds[opponent + 1] = count;
    }
  }

  /** Makes beliefs of the opponent's candidates. The opponents must come in order. */
  #narrow(opponent: number): void {
    const beliefs = this.#beliefs;
    const first = opponent * 4;
    const total = jointFit[first] + jointFit[first + 1] + jointFit[first + 2] + jointFit[first + 3];
    let likeliest = this.#likeliest[FIRST_OPPONENT + opponent];
    let best = 0;
    let at = beliefs[opponent] | 0;
    for (let index = bounds[opponent], end = bounds[opponent + 1]; index < end; index++) {
      const pair = pairs[index];
      if (jointFit[pair] === 0) continue;
      const share = (chances[index] / fit[pair]) * (jointFit[pair] / total);
      beliefs[at++] = cells[index];
      beliefs[at++] = Math.max(share, LEAST_CHANCE);
      if (share <= best) continue;
      best = share;
      likeliest = cells[index];
    }
    beliefs[opponent + 1] = at;
    this.#likeliest[FIRST_OPPONENT + opponent] = likeliest;
  }
}

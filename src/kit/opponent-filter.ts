// Following the opponents under `tcl`. One sighting leaves a row of squares open, but only one opponent
// takes one step between our turns, so four players' sightings soon leave a single square.
import * as directions from '../game/directions.ts';
import { FIELDS } from '../game/field.ts';
import type { PlayerNumber, Sighting, Square, View } from '../game/team.ts';
import * as fuzzy from './fuzzy-ball.ts';
import { noSuchOpponent, type OpponentEstimate, opponentBefore } from './opponent-estimate.ts';
import * as pairing from './opponent-pairing.ts';
import * as wedge from './wedge.ts';

// The optimiser folds a module's own constants, and not those that it imports.
const { actionCode } = directions;
const { ROW } = fuzzy;
const { OWN_SQUARE, SIGHTING_BITS } = wedge;
const { fit, jointFit, pairWithSightings, sharedRanks } = pairing;
const { width: WIDTH, height: HEIGHT } = FIELDS.tcl;

/** A cell is a square as one number, with the rows of the sense table. */
const cellAt = (x: number, y: number): number => y * ROW + x;
const xOf = (cell: number): number => cell & (ROW - 1);
const yOf = (cell: number): number => cell >> 8;

/** No square that the sightings allow is ever dropped, so an opponent cannot be lost. */
const LEAST_CHANCE = 1e-6;
/** The squares that fit one sighting lie along a row, a column, or a part of each. */
const MOST_CELLS = 4 * (WIDTH + HEIGHT);

// What follows holds nothing from one turn to the next, so all filters share it.
/** This turn's sightings, each as `distance * 8 + direction`, and for any such number its rank or -1. */
const sightings = new Int16Array(4);
const rankOf = new Int8Array(WIDTH * 8).fill(-1);
/** The candidates: where each opponent may now be, how likely that is, and which sighting it would be. */
const cells = new Int16Array(4 * MOST_CELLS);
const chances = new Float64Array(4 * MOST_CELLS);
const ranks = new Int8Array(4 * MOST_CELLS);
/** Opponent n's candidates run from `bounds[n]` up to `bounds[n + 1]`. */
const bounds = new Int32Array(5);
/** Where each cell was last put among them. It may be out of date, so it must be checked. */
const lastIndex = new Int16Array(ROW * HEIGHT);

function noteSightings(opponents: readonly Sighting[]): void {
  for (let rank = 0; rank < 4; rank++) rankOf[sightings[rank]] = -1;
  for (let rank = 0; rank < 4; rank++) {
    sightings[rank] = opponents[rank].distance * 8 + actionCode(opponents[rank].direction);
    rankOf[sightings[rank]] = rank;
  }
  for (let rank = 0; rank < 4; rank++) sharedRanks[rank] = rankOf[sightings[rank]];
}

function setCandidate(index: number, cell: number, chance: number, rank: number): void {
  cells[index] = cell;
  chances[index] = chance;
  ranks[index] = rank;
}

/** Returns whether the candidates can account for all four sightings. */
function measureFit(): boolean {
  for (let opponent = 0; opponent < 4; opponent++) {
    const first = opponent * 4;
    fit[first] = fit[first + 1] = fit[first + 2] = fit[first + 3] = 0;
    for (let index = bounds[opponent], end = bounds[opponent + 1]; index < end; index++)
      fit[first + ranks[index]] += chances[index];
  }
  return pairWithSightings();
}

/** How many numbers come before the first cell of a filter's beliefs. */
const HEADER = 5;

export class OpponentFilter implements OpponentEstimate {
  readonly squares: Square[] = [0, 1, 2, 3].map(() => ({ x: 0, y: 0 }));
  /**
   * Pairs of a cell and its chance, with opponent n's from index `#beliefs[n]` up to `#beliefs[n + 1]`.
   * They are in one list because training goes through a thousand filters, whose cost is in reaching memory.
   */
  readonly #beliefs: number[] = Array.from({ length: HEADER }, () => HEADER);
  readonly #senseAt = wedge.senseTable('tcl');
  /** Where the square (0, 0) is in the sense table, for the player on turn. */
  #origin = 0;

  lineUp(kickOff: readonly Square[]): void {
    const beliefs = this.#beliefs;
    beliefs.length = HEADER;
    for (let opponent = 0; opponent < 4; opponent++) {
      this.squares[opponent] = kickOff[opponent];
      // Which side leads the cycle is not told, so after our first player comes their first or second.
      for (const { x, y } of [kickOff[opponent], kickOff[(opponent + 1) & 3]])
        beliefs.push(cellAt(x, y), 0.5);
      beliefs[opponent + 1] = beliefs.length;
    }
  }

  observe(view: View, ball: Square, turns: number): void {
    this.#origin = OWN_SQUARE - cellAt(view.x, view.y);
    noteSightings(view.opponents as readonly Sighting[]);
    // A step is allowed only on to a sighted square, so none can follow another of the same opponent.
    const canFollow = turns <= 4;
    if (canFollow) this.#follow(view.player, turns, ball.y);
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
    return this.squares[opponent - 1] ? this.#chanceOf(opponent - 1, cell) : noSuchOpponent(opponent);
  }

  #chanceOf(opponent: number, cell: number): number {
    const beliefs = this.#beliefs;
    for (let at = beliefs[opponent] | 0, end = beliefs[opponent + 1] | 0; at < end; at += 2)
      if (beliefs[at] === cell) return beliefs[at + 1];
    return 0;
  }

  #rankAt(cell: number): number {
    return rankOf[this.#senseAt(this.#origin + cell) & SIGHTING_BITS];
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
      setCandidate(count, cell, beliefs[at + 1], rank);
      count += 1 + (rank >> 31);
    }
    return count;
  }

  /** Likewise. An opponent may have stepped anywhere, but players seldom leave the ball's row behind. */
  #allowStep(opponent: number, ballRow: number): number {
    const beliefs = this.#beliefs;
    const first = bounds[opponent];
    let count = first;
    for (let at = beliefs[opponent] | 0, end = beliefs[opponent + 1] | 0; at < end; at += 2) {
      const x = xOf(beliefs[at]);
      const y = yOf(beliefs[at]);
      const rowAway = y === ballRow ? -1 : y > ballRow ? y + 1 : y - 1;
      const left = Math.max(x - 1, 0);
      const right = Math.min(x + 1, WIDTH - 1);
      for (let row = Math.max(y - 1, 0), bottom = Math.min(y + 1, HEIGHT - 1); row <= bottom; row++) {
        for (let cell = cellAt(left, row), last = cellAt(right, row); cell <= last; cell++) {
          const rank = this.#rankAt(cell);
          if (rank < 0) continue;
          const chance = beliefs[at + 1] * (row === rowAway ? 0.5 : 1);
          const index = lastIndex[cell];
          if (index >= first && index < count && cells[index] === cell) {
            chances[index] += chance;
          } else {
            lastIndex[cell] = count;
            setCandidate(count++, cell, chance, rank);
          }
        }
      }
    }
    return count;
  }

  /** For a drill, or after missed turns: any opponent may be on any square that was sighted. */
  #startAfresh(): void {
    let count = 0;
    for (let opponent = 0; opponent < 4; opponent++) {
      for (let y = 0; y < HEIGHT; y++) {
        for (let cell = cellAt(0, y); cell < cellAt(WIDTH, y); cell++)
          if (this.#rankAt(cell) >= 0) setCandidate(count++, cell, 1, this.#rankAt(cell));
      }
      bounds[opponent + 1] = count;
    }
  }

  /** Makes beliefs of the opponent's candidates. The opponents must come in order. */
  #narrow(opponent: number): void {
    const beliefs = this.#beliefs;
    const first = opponent * 4;
    const total = jointFit[first] + jointFit[first + 1] + jointFit[first + 2] + jointFit[first + 3];
    const before = cellAt(this.squares[opponent].x, this.squares[opponent].y);
    let likeliest = before;
    let best = 0;
    let at = beliefs[opponent] | 0;
    for (let index = bounds[opponent], end = bounds[opponent + 1]; index < end; index++) {
      const pair = first + ranks[index];
      if (jointFit[pair] === 0) continue;
      const share = (chances[index] / fit[pair]) * (jointFit[pair] / total);
      beliefs[at++] = cells[index];
      beliefs[at++] = Math.max(share, LEAST_CHANCE);
      if (share <= best) continue;
      best = share;
      likeliest = cells[index];
    }
    beliefs[opponent + 1] = at;
    if (likeliest !== before) this.squares[opponent] = { x: xOf(likeliest), y: yOf(likeliest) };
  }
}

// Following the opponents under `tcl`. One sighting leaves a row of squares open, but only one opponent
// takes one step between our turns, so four players' sightings soon leave a single square.
import { actionCode } from '../game/directions.ts';
import { FIELDS } from '../game/field.ts';
import type { Sighting, Square } from '../game/team.ts';
import * as fuzzy from './fuzzy-ball.ts';
import { noSuchOpponent, type OpponentEstimate, opponentBefore } from './opponent-estimate.ts';
import * as wedge from './wedge.ts';

// The optimiser folds a module's own constants, and not those that it imports.
const { ROW: PLACE_ROW } = fuzzy;
const { OWN_SQUARE, SIGHTING_BITS } = wedge;

/** A cell is a square as one number, with rows this far apart. */
const ROW = 128;
const cellAt = (x: number, y: number): number => y * ROW + x;
const xOf = (cell: number): number => cell & (ROW - 1);
const yOf = (cell: number): number => cell >> 7;

/** The cells where one opponent may be. They are seldom more than a few, so the lists grow as needed. */
interface Belief {
  readonly cells: number[];
  /** Of each of `cells`. */
  readonly chances: number[];
  count: number;
}

/** No square that the sightings allow is ever dropped, so an opponent cannot be lost. */
const LEAST_CHANCE = 1e-6;

/** The first values give each list its kind of number. */
const newBelief = (): Belief => ({ cells: [0], chances: [0.5], count: 0 });

/** The squares that fit one sighting lie along a row, a column, or a part of each. */
const MOST_CELLS = 4 * (FIELDS.tcl.width + FIELDS.tcl.height);

// These hold nothing from one turn to the next, so all filters share them.
let spare = newBelief();
/** By opponent, and by cell of its belief: which of this turn's sightings the cell fits, or -1. */
const ranks = new Int8Array(4 * MOST_CELLS);
/** For each `distance * 8 + direction`, which of this turn's sightings it is, or -1. */
const rankOf = new Int8Array(FIELDS.tcl.width * 8);
const sightings = new Int16Array(4);
/** The rank that each sighting goes by: those that are alike share one. */
const sharedRanks = new Int8Array(4);
/** By opponent and sighting: how well they fit, alone and then given that the other three must fit too. */
const fit = new Float64Array(16);
const jointFit = new Float64Array(16);
/** Where each cell was last put in a belief. It may be out of date, so `add` checks it. */
const lastIndex = new Int16Array(ROW * FIELDS.tcl.height);

/** Only one belief may be added to at a time. */
function add(belief: Belief, cell: number, chance: number): void {
  const index = lastIndex[cell];
  if (index < belief.count && belief.cells[index] === cell) {
    belief.chances[index] += chance;
    return;
  }
  lastIndex[cell] = belief.count;
  belief.cells[belief.count] = cell;
  belief.chances[belief.count++] = chance;
}

function chanceOf({ cells, chances, count }: Belief, cell: number): number {
  for (let index = 0; index < count; index++) if (cells[index] === cell) return chances[index];
  return 0;
}

export function opponentFilter(): OpponentEstimate {
  const { width, height } = FIELDS.tcl;
  const senseAt = wedge.senseTable('tcl');
  const squares: Square[] = [0, 1, 2, 3].map(() => ({ x: 0, y: 0 }));
  const beliefs = squares.map(newBelief);
  /** Where the square (0, 0) is in the sense table, for the player on turn. */
  let origin = 0;

  const isOnField = (x: number, y: number) => x >= 0 && x < width && y >= 0 && y < height;

  const rankAt = (x: number, y: number) => rankOf[senseAt(origin + y * PLACE_ROW + x) & SIGHTING_BITS];

  /** An opponent may have stepped anywhere, but players seldom leave the ball's row behind. */
  function allowStep(opponent: number, ballRow: number): void {
    const belief = beliefs[opponent];
    for (let index = 0; index < belief.count; index++) {
      const cell = belief.cells[index];
      const away = Math.sign(yOf(cell) - ballRow);
      for (let along = -1; along <= 1; along++) {
        const chance = belief.chances[index] * (along !== 0 && along === away ? 0.5 : 1);
        const y = yOf(cell) + along;
        for (let x = xOf(cell) - 1; x <= xOf(cell) + 1; x++)
          if (isOnField(x, y) && rankAt(x, y) >= 0) add(spare, cellAt(x, y), chance);
      }
    }
    belief.count = 0;
    beliefs[opponent] = spare;
    spare = belief;
  }

  /** For a drill, or after missed turns: any opponent may be on any square that was sighted. */
  function startAfresh(): void {
    for (const belief of beliefs) {
      belief.count = 0;
      for (let y = 0; y < height; y++) {
        for (let x = 0; x < width; x++) if (rankAt(x, y) >= 0) add(belief, cellAt(x, y), 1);
      }
    }
  }

  /** Fills in one opponent's `fit`, and returns a bit for each sighting that it may be. */
  function measureFit(opponent: number): number {
    const { cells, chances, count } = beliefs[opponent];
    const first = opponent * 4;
    fit[first] = fit[first + 1] = fit[first + 2] = fit[first + 3] = 0;
    let fitting = 0;
    for (let index = 0; index < count; index++) {
      const cell = cells[index];
      const rank = rankAt(xOf(cell), yOf(cell));
      ranks[opponent * MOST_CELLS + index] = rank;
      if (rank < 0) continue;
      fit[first + rank] += chances[index];
      fitting |= 1 << rank;
    }
    return fitting;
  }

  /** Returns whether the sightings can be of these opponents at all. */
  function pairWithSightings(): boolean {
    let claimed = 0;
    let isObvious = true;
    for (let opponent = 0; opponent < 4; opponent++) {
      const fitting = measureFit(opponent);
      if (fitting === 0 || (fitting & claimed) !== 0) isObvious = false;
      claimed |= fitting;
    }
    // Mostly each opponent fits one sighting that no other does.
    for (let pair = 0; pair < 16; pair++) jointFit[pair] = isObvious ? fit[pair] : 0;
    return isObvious || tryEveryPairing();
  }

  /** Tries every way to give each opponent a sighting of its own. Returns whether any fits. */
  function tryEveryPairing(): boolean {
    for (let a = 0; a < 4; a++) {
      const first = sharedRanks[a];
      for (let b = 0; b < 4 && fit[first] > 0; b++) {
        const second = 4 + sharedRanks[b];
        for (let c = 0; c < 4 && b !== a && fit[second] > 0; c++) {
          const third = 8 + sharedRanks[c];
          if (c === a || c === b || fit[third] === 0) continue;
          const fourth = 12 + sharedRanks[6 - a - b - c];
          const chance = fit[first] * fit[second] * fit[third] * fit[fourth];
          jointFit[first] += chance;
          jointFit[second] += chance;
          jointFit[third] += chance;
          jointFit[fourth] += chance;
        }
      }
    }
    return jointFit[0] + jointFit[1] + jointFit[2] + jointFit[3] > 0;
  }

  function narrow(opponent: number): void {
    const belief = beliefs[opponent];
    const { cells, chances, count } = belief;
    const first = opponent * 4;
    const total = jointFit[first] + jointFit[first + 1] + jointFit[first + 2] + jointFit[first + 3];
    const before = cellAt(squares[opponent].x, squares[opponent].y);
    let likeliest = before;
    let best = 0;
    belief.count = 0;
    for (let index = 0; index < count; index++) {
      const cell = cells[index];
      const rank = ranks[opponent * MOST_CELLS + index];
      if (rank < 0 || jointFit[first + rank] === 0) continue;
      const share = (chances[index] / fit[first + rank]) * (jointFit[first + rank] / total);
      chances[belief.count] = Math.max(share, LEAST_CHANCE);
      cells[belief.count++] = cell;
      if (share <= best) continue;
      best = share;
      likeliest = cell;
    }
    if (likeliest !== before) squares[opponent] = { x: xOf(likeliest), y: yOf(likeliest) };
  }

  const anyoneChance = (cell: number) =>
    chanceOf(beliefs[0], cell) +
    chanceOf(beliefs[1], cell) +
    chanceOf(beliefs[2], cell) +
    chanceOf(beliefs[3], cell);

  return {
    squares,
    lineUp(kickOff) {
      beliefs.forEach((belief, opponent) => {
        belief.count = 0;
        squares[opponent] = kickOff[opponent];
        // Which side leads the cycle is not told, so after our first player comes their first or second.
        for (const { x, y } of [kickOff[opponent], kickOff[(opponent + 1) & 3]])
          add(belief, cellAt(x, y), 0.5);
      });
    },
    observe(view, ball, turns) {
      const opponents = view.opponents as readonly Sighting[];
      origin = OWN_SQUARE - view.y * PLACE_ROW - view.x;
      rankOf.fill(-1);
      for (let rank = 0; rank < 4; rank++) {
        sightings[rank] = opponents[rank].distance * 8 + actionCode(opponents[rank].direction);
        rankOf[sightings[rank]] = rank;
      }
      for (let rank = 0; rank < 4; rank++) sharedRanks[rank] = rankOf[sightings[rank]];
      // A step is allowed only on to a sighted square, so none can follow another of the same opponent.
      const canFollow = turns <= 4;
      for (let turn = 1; canFollow && turn <= turns; turn++)
        allowStep(opponentBefore(view.player, turn), ball.y);
      if (!canFollow || !pairWithSightings()) {
        startAfresh();
        pairWithSightings();
      }
      for (let opponent = 0; opponent < 4; opponent++) narrow(opponent);
    },
    chance({ x, y }, opponent) {
      if (x < 0 || x >= width || y < 0 || y >= height) return 0;
      const cell = y * ROW + x;
      if (opponent === undefined) return anyoneChance(cell);
      return chanceOf(beliefs[opponent - 1] ?? noSuchOpponent(opponent), cell);
    },
  };
}

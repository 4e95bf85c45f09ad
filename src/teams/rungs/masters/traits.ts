// A trait says one thing about each of a player's moves, such as how much nearer to some square it leads.
// There are few different ones, so they are rows of one table, and a trait is where its row starts.

import * as beliefs from '../../champion/frozen/beliefs.ts';
import * as grid from '../../champion/frozen/grid.ts';

// The optimiser folds a module's own constants, and not those that it imports.
const { DX, DY, larger, smaller } = grid;
const { MOVES, STAY } = beliefs;

const table: number[] = [];

/** `of` is given each move and how far it goes across and along. */
function addRow(of: (move: number, across: number, along: number) => number | boolean): void {
  for (let move = 0; move < MOVES; move++)
    table.push(Number(move < STAY ? of(move, DX[move], DY[move]) : of(move, 0, 0)));
}

export const NO_TRAIT = 0;
addRow(() => 0);

const SINGLE_MOVES = table.length;
for (let only = 0; only < MOVES; only++) addRow((move) => move === only);

/** Any square is approached by the same moves as some square within this reach. */
const REACH = 5;
const SPAN = 2 * REACH + 1;
const APPROACHES = table.length;
for (let slack = 0; slack <= 1; slack++) {
  const gap = (across: number, along: number) => Math.max(Math.abs(across), Math.abs(along) - slack);
  for (let y = -REACH; y <= REACH; y++)
    for (let x = -REACH; x <= REACH; x++)
      addRow((_, across, along) => gap(x, y) - gap(x - across, y - along));
}

/** How far to the side of a line through (0, 0) a square is. A step changes it by 2 at most. */
const offLine = (x: number, y: number, direction: number): number =>
  Math.imul(x, DY[direction]) - Math.imul(y, DX[direction]);

const LANES = table.length;
for (let direction = 0; direction < 8; direction++)
  for (let off = -2; off <= 2; off++)
    addRow((_, across, along) => off + offLine(across, along, direction) === 0);

export const TRAIT_TABLE = Int8Array.from(table);

/** 1 for this move alone. */
export const singleMove = (move: number): number => SINGLE_MOVES + move * MOVES;

const withSignOf = (signed: number, size: number): number => (size ^ (signed >> 31)) - (signed >> 31);

/** The steps gained on a square so far across and along or, with `slack`, on it and those above and below. */
export function approach(across: number, along: number, slack: 0 | 1): number {
  const excess = larger(smaller(Math.abs(across), Math.abs(along)) - 2, 0);
  const x = withSignOf(across, smaller(Math.abs(across) - excess, REACH));
  const y = withSignOf(along, smaller(Math.abs(along) - excess, REACH));
  return APPROACHES + ((slack * SPAN + y + REACH) * SPAN + x + REACH) * MOVES;
}

/** 1 for each move that leaves a player, so far across and along from the ball, in the line of a kick. */
export function obstruct(across: number, along: number, direction: number, kickLength: number): number {
  const off = offLine(across, along, direction);
  const isAhead = Math.imul(across, DX[direction]) + Math.imul(along, DY[direction]) >= 0;
  if (Math.abs(off) > 2 || !isAhead || larger(Math.abs(across), Math.abs(along)) > kickLength)
    return NO_TRAIT;
  return LANES + (direction * 5 + off + 2) * MOVES;
}

import { BALL, cellAt, EAST_PLAYER, EMPTY, STEPS, WALL, WEST_PLAYER, xOf, yOf } from './cells.ts';
import type { Chance } from './chance.ts';
import { BLOCKED, BY_EDGE, BY_OPPONENT, BY_TEAMMATE, MOVED, PUSHED, STUCK } from './step.ts';
import type { Field, Side } from './team.ts';

/** The eight players are numbered from 0: the west team's four, then the east team's. */
export const FIRST_EAST = 4;
export const NOT_ADJACENT = -1;

const NEXT_IF_WEST_LEADS = [4, 5, 6, 7, 1, 2, 3, 0];
const NEXT_IF_EAST_LEADS = [5, 6, 7, 4, 0, 1, 2, 3];

const markOf = (player: number) => (player < FIRST_EAST ? WEST_PLAYER : EAST_PLAYER);

/** All that changes during a point, on the real field, and the moves that both rule sets share. */
export class Pitch {
  readonly field: Field;
  readonly #emptyGrid: Uint8Array;
  readonly grid: Uint8Array;
  readonly players = new Int32Array(8);
  chance: Chance;
  ball = 0;
  /** The squares that the ball has left to fly, and its real direction. */
  flight = 0;
  flightDirection = 0;
  /** The attempt count of `tcl`, or the stall count of `classic`. */
  stuckCount = 0;
  pointTicks = 0;
  /** The side that is first in each pair of turns. */
  leader: Side = 'east';
  /** The player on turn. */
  mover = FIRST_EAST;
  moverCell = 0;
  ticks = 0;

  constructor(field: Field, emptyGrid: Uint8Array, chance: Chance) {
    this.field = field;
    this.#emptyGrid = emptyGrid;
    this.grid = new Uint8Array(emptyGrid.length);
    this.chance = chance;
  }

  /** Puts the players, and then the ball, on these cells with nothing left over from earlier play. */
  arrange(players: readonly number[], ballCell: () => number): void {
    this.grid.set(this.#emptyGrid);
    players.forEach((cell, player) => {
      this.players[player] = cell;
      this.grid[cell] = markOf(player);
    });
    this.giveTurnTo(this.mover);
    this.ball = ballCell();
    this.grid[this.ball] = BALL;
    this.flight = 0;
    this.flightDirection = 0;
    this.stuckCount = 0;
    this.pointTicks = 0;
  }

  giveTurnTo(player: number): void {
    this.mover = player;
    this.moverCell = this.players[player];
  }

  passTurn(): void {
    this.giveTurnTo((this.leader === 'east' ? NEXT_IF_EAST_LEADS : NEXT_IF_WEST_LEADS)[this.mover]);
  }

  moveMover(cell: number): void {
    const grid = this.grid;
    grid[cell] = grid[this.moverCell];
    grid[this.moverCell] = EMPTY;
    this.players[this.mover] = cell;
  }

  moveBall(cell: number): void {
    this.grid[this.ball] = EMPTY;
    this.grid[cell] = BALL;
    this.ball = cell;
  }

  ballCanEnter(cell: number): boolean {
    const y = yOf(cell);
    const occupant = this.grid[cell];
    // Between the sidelines, the only wall that the ball can reach is a goal closed to players.
    return (occupant === EMPTY || occupant === WALL) && y > 0 && y < this.field.height - 1;
  }

  get ballIsInGoal(): boolean {
    const x = xOf(this.ball);
    return x === 0 || x === this.field.width - 1;
  }

  /** The real direction from the player on turn to the ball beside it. */
  directionToAdjacentBall(): number {
    return STEPS.indexOf(this.ball - this.moverCell);
  }

  /** The player on turn steps in a real direction, and pushes the ball if it is there. */
  stepOrPush(direction: number): number {
    const target = this.moverCell + STEPS[direction];
    const occupant = this.grid[target];
    if (occupant === EMPTY) {
      this.moveMover(target);
      return MOVED;
    }
    return occupant === BALL ? this.push(direction) : BLOCKED | this.obstacleAt(target);
  }

  push(direction: number): number {
    const target = this.ball;
    const beyond = target + STEPS[direction];
    if (!this.ballCanEnter(beyond)) return STUCK | this.obstacleAt(beyond);
    this.moveBall(beyond);
    this.moveMover(target);
    return PUSHED;
  }

  obstacleAt(cell: number): number {
    const occupant = this.grid[cell];
    if (occupant === EMPTY || occupant === WALL) return BY_EDGE;
    return occupant === markOf(this.mover) ? BY_TEAMMATE : BY_OPPONENT;
  }

  /** A ball in flight moves one square, or stops because it cannot. */
  fly(): void {
    const next = this.ball + STEPS[this.flightDirection];
    if (this.ballCanEnter(next)) {
      this.moveBall(next);
      this.flight--;
    } else {
      this.flight = 0;
    }
  }

  /** The cell in a column, with rows counted as the leading side does, so mirrored games stay mirrored. */
  cellInColumn(x: number, row: number): number {
    return cellAt(x, this.leader === 'east' ? row : this.field.height - 1 - row);
  }

  /** An unoccupied cell drawn evenly from rows 1 to `lastRow` of a column. */
  drawFreeCell(x: number, lastRow: number): number {
    for (;;) {
      const cell = this.cellInColumn(x, 1 + this.chance.below(lastRow));
      if (this.grid[cell] === EMPTY) return cell;
    }
  }
}

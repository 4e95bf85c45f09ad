import { cellAt, Grid, Holds, offsetTable, xOf, yOf } from './cells.ts';
import type { Chance } from './chance.ts';
import { Code } from './directions.ts';
import { StepBits } from './step.ts';
import type { Field, Side } from './team.ts';

/** The eight players are numbered from 0: the west team's four, then the east team's. */
export const enum Numbering {
  FirstEast = 4,
}

const OFFSETS = offsetTable();
/** The bit that only players set, in each of three cells read as one number. */
const PLAYER_BITS = 0x020202;
const NEXT_IF_WEST_LEADS = Uint8Array.of(4, 5, 6, 7, 1, 2, 3, 0);
const NEXT_IF_EAST_LEADS = Uint8Array.of(5, 6, 7, 4, 0, 1, 2, 3);

const markOf = (player: number) => (player < Numbering.FirstEast ? Holds.WestPlayer : Holds.EastPlayer);

/**
 * What each cell holds. It is nearly all of a game's memory, and follows from where nine pieces are, so
 * many games can take turns with one.
 */
export class CellGrid {
  readonly cells: Uint8Array;
  /** The cells again, for reading several at once. */
  readonly rows: DataView;
  /** The pitch whose pieces are on it. A new pitch takes it over. */
  pitch: Pitch | undefined;

  constructor(size: number) {
    this.cells = new Uint8Array(size);
    this.rows = new DataView(this.cells.buffer);
  }

  /** A pitch that shares this grid can be sensed and played only after this call. */
  switchTo(pitch: Pitch): void {
    if (pitch === this.pitch) return;
    this.pitch?.liftPieces();
    pitch.putPieces();
    this.pitch = pitch;
  }
}

/** All that changes during a point, on the real field, and the moves that both rule sets share. */
export class Pitch {
  readonly field: Field;
  readonly #emptyGrid: Uint8Array;
  readonly grid: Uint8Array;
  private readonly rows: DataView;
  readonly players = new Int32Array(8);
  chance: Chance;
  ball = 0;
  ballIsInGoal = false;
  /** The squares that the ball has left to fly, and its real direction. */
  flight = 0;
  flightDirection = 0;
  /** The attempt count of `tcl`, or the stall count of `classic`. */
  stuckCount = 0;
  pointTicks = 0;
  /** The side that is first in each pair of turns. */
  leader: Side = 'east';
  /** The player on turn. */
  mover = Numbering.FirstEast;
  moverCell = 0;
  ticks = 0;

  constructor(field: Field, emptyGrid: Uint8Array, chance: Chance, grid = new CellGrid(emptyGrid.length)) {
    this.field = field;
    this.#emptyGrid = emptyGrid;
    this.grid = grid.cells;
    this.rows = grid.rows;
    this.chance = chance;
    grid.pitch = this;
  }

  liftPieces(): void {
    const { grid, players } = this;
    for (let player = 0; player < 8; player++) grid[players[player]] = Holds.Nothing;
    grid[this.ball] = Holds.Nothing;
  }

  putPieces(): void {
    const { grid, players } = this;
    for (let player = 0; player < 8; player++) grid[players[player]] = markOf(player);
    grid[this.ball] = Holds.Ball;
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
    this.grid[this.ball] = Holds.Ball;
    this.ballIsInGoal = false;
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
    this.ticks++;
    this.pointTicks++;
    this.giveTurnTo(this.leader === 'east' ? NEXT_IF_EAST_LEADS[this.mover] : NEXT_IF_WEST_LEADS[this.mover]);
  }

  moveMover(cell: number): void {
    const grid = this.grid;
    grid[cell] = grid[this.moverCell];
    grid[this.moverCell] = Holds.Nothing;
    this.players[this.mover] = cell;
  }

  moveBall(cell: number): void {
    this.grid[this.ball] = Holds.Nothing;
    this.grid[cell] = Holds.Ball;
    this.ball = cell;
    this.ballIsInGoal = xOf(cell) === 0 || xOf(cell) === this.field.width - 1;
  }

  ballCanEnter(cell: number): boolean {
    const y = yOf(cell);
    const occupant = this.grid[cell];
    // Between the sidelines, the only wall that the ball can reach is a goal closed to players.
    return (occupant === Holds.Nothing || occupant === Holds.Wall) && y > 0 && y < this.field.height - 1;
  }

  anyoneIsBesideBall(): boolean {
    const { rows } = this;
    const west = this.ball - 1;
    const around =
      rows.getInt32(west - Grid.Row, true) | rows.getInt32(west, true) | rows.getInt32(west + Grid.Row, true);
    return (around & PLAYER_BITS) !== 0;
  }

  /** The cell next to the ball in a real direction. */
  beyondBall(direction: number): number {
    return this.ball + OFFSETS[direction];
  }

  /** The real direction from the player on turn to the ball beside it. */
  directionToAdjacentBall(): number {
    const offset = this.ball - this.moverCell;
    for (let direction = 0; direction < 8; direction++) if (OFFSETS[direction] === offset) return direction;
    return Code.None;
  }

  /** The player on turn steps in a real direction, and pushes the ball if it is there. */
  stepOrPush(direction: number): number {
    const target = this.moverCell + OFFSETS[direction];
    const occupant = this.grid[target];
    if (occupant === Holds.Nothing) {
      this.moveMover(target);
      return StepBits.Moved;
    }
    return occupant === Holds.Ball ? this.push(direction) : StepBits.Blocked | this.obstacleAt(target);
  }

  push(direction: number): number {
    const target = this.ball;
    const beyond = this.beyondBall(direction);
    if (!this.ballCanEnter(beyond)) return StepBits.Stuck | this.obstacleAt(beyond);
    this.moveBall(beyond);
    this.moveMover(target);
    return StepBits.Pushed;
  }

  obstacleAt(cell: number): number {
    const occupant = this.grid[cell];
    if (occupant === Holds.Nothing || occupant === Holds.Wall) return StepBits.ByEdge;
    return occupant === this.grid[this.moverCell] ? StepBits.ByTeammate : StepBits.ByOpponent;
  }

  /** A ball in flight moves one square, or stops because it cannot. */
  fly(): void {
    const next = this.beyondBall(this.flightDirection);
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
      if (this.grid[cell] === Holds.Nothing) return cell;
    }
  }
}

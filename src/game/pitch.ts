import { cellAt, Grid, Holds, offsetTable, xOf, yOf } from './cells.ts';
import type { Chance } from './chance.ts';
import { Code } from './directions.ts';
import { Report } from './step.ts';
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

/** All that changes during a point, on the real field, and the moves that both rule sets share. */
export class Pitch {
  readonly field: Field;
  readonly #emptyGrid: Uint8Array;
  readonly grid: Uint8Array;
  /** The grid again, for reading several cells at once. */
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

  constructor(field: Field, emptyGrid: Uint8Array, chance: Chance) {
    this.field = field;
    this.#emptyGrid = emptyGrid;
    this.grid = new Uint8Array(emptyGrid.length);
    this.rows = new DataView(this.grid.buffer);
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
      return Report.Moved;
    }
    return occupant === Holds.Ball ? this.push(direction) : Report.Blocked | this.obstacleAt(target);
  }

  push(direction: number): number {
    const target = this.ball;
    const beyond = this.beyondBall(direction);
    if (!this.ballCanEnter(beyond)) return Report.Stuck | this.obstacleAt(beyond);
    this.moveBall(beyond);
    this.moveMover(target);
    return Report.Pushed;
  }

  obstacleAt(cell: number): number {
    const occupant = this.grid[cell];
    if (occupant === Holds.Nothing || occupant === Holds.Wall) return Report.ByEdge;
    return occupant === this.grid[this.moverCell] ? Report.ByTeammate : Report.ByOpponent;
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

import { cellAt, Holds, squareOf } from './cells.ts';
import { terrainAt } from './field.ts';
import { checkWholeNumber } from './options.ts';
import { Numbering, type Pitch } from './pitch.ts';
import type { RuleSet } from './rule-set.ts';
import { type PlayerNumber, SIDES, type Side, type Square } from './team.ts';

export interface Turn {
  readonly side: Side;
  readonly player: PlayerNumber;
}

/** Where everything is on the real field, and whose turn it is. */
export interface Position {
  readonly ball: Square;
  /** Players 1 to 4. */
  readonly west: readonly Square[];
  readonly east: readonly Square[];
  readonly turn: Turn;
  /** For a drill under `tcl`: the side that is first in each pair of turns. Without it, the side on turn. */
  readonly leader?: Side;
}

/** By the pitch's numbering of the players. */
export const TURNS: readonly Turn[] = SIDES.flatMap((side) =>
  ([1, 2, 3, 4] as const).map((player) => Object.freeze({ side, player })),
);

export function readPosition(pitch: Pitch): Position {
  const players = Array.from(pitch.players, squareOf);
  return {
    ball: squareOf(pitch.ball),
    west: players.slice(0, Numbering.FirstEast),
    east: players.slice(Numbering.FirstEast),
    turn: { ...TURNS[pitch.mover] },
  };
}

/** Sets up a position, or throws with the reason why the rules cannot hold it. */
export function writePosition(
  pitch: Pitch,
  { field, emptyGrid, fixedOrder }: RuleSet,
  position: Position,
): void {
  const taken = new Map<number, string>();
  function claim(name: string, square: Square | undefined): number {
    checkWholeNumber(`the x of ${name}`, square?.x, 0, field.width - 1);
    checkWholeNumber(`the y of ${name}`, square?.y, 0, field.height - 1);
    const { x, y } = square as Square;
    const cell = cellAt(x, y);
    const terrain = terrainAt(field, x, y);
    if (name === 'the ball' ? terrain !== 'field' : emptyGrid[cell] !== Holds.Nothing) {
      throw new RangeError(`${name} cannot be at (${x}, ${y}), a ${terrain} square`);
    }
    if (taken.has(cell)) throw new RangeError(`${taken.get(cell)} and ${name} are both at (${x}, ${y})`);
    taken.set(cell, name);
    return cell;
  }

  const players = SIDES.flatMap((side) => {
    if (position?.[side]?.length !== 4) throw new RangeError(`a position needs four ${side} players`);
    return Array.from(position[side], (square, index) => claim(`${side} ${index + 1}`, square));
  });
  const { turn, leader = turn?.side } = position;
  const mover = TURNS.findIndex(({ side, player }) => side === turn?.side && player === turn?.player);
  if (mover < 0) throw new RangeError("a position's turn needs a side, west or east, and a player, 1 to 4");
  pitch.arrange(players, () => claim('the ball', position.ball));
  pitch.giveTurnTo(mover);
  if (fixedOrder) return;
  if (!SIDES.includes(leader)) throw new RangeError("a position's leader must be west or east");
  pitch.leader = leader;
}

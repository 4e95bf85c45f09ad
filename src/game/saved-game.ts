import { COMPASS, type Direction } from './directions.ts';
import { FIELDS } from './field.ts';
import type { GameSettings } from './game-settings.ts';
import { checkWholeNumber, settle } from './options.ts';
import type { Position } from './position.ts';
import { PointTicks } from './rule-set.ts';
import { SIDES, type Side } from './team.ts';

/** A game's whole state as JSON-safe data. */
export interface SavedGame extends GameSettings {
  /** Version 1 is only read. */
  readonly version: 1 | 2;
  readonly position: Position;
  /** The side that is first in each pair of turns. */
  readonly leader: Side;
  /** The ball's real direction and the squares that it has left to fly. */
  readonly flight: { readonly direction: Direction; readonly squares: number } | null;
  /** The attempt count of `tcl`, or the stall count of `classic`. */
  readonly stuckCount: number;
  readonly pointTicks: number;
  readonly ticks: number;
  readonly score: Readonly<Record<Side, number>>;
  readonly chance: readonly number[];
}

/** Throws on anything that no game could have saved. The position is checked as it is set up. */
export function checkSavedGame(saved: SavedGame): void {
  if (saved?.version !== 1 && saved?.version !== 2)
    throw new RangeError(`cannot restore a game of version ${saved?.version}`);
  const { rules, points } = settle(saved);
  const { flight, chance } = saved;
  if (!saved.position) throw new RangeError('a saved game needs a position');
  if (!SIDES.includes(saved.leader)) throw new RangeError('leader must be west or east');
  if (flight !== null) {
    if (!COMPASS.includes(flight?.direction)) throw new RangeError('a flight needs a direction');
    checkWholeNumber('flight.squares', flight.squares, 1, FIELDS[rules].kickDistance);
  }
  checkWholeNumber('stuckCount', saved.stuckCount, 0, 20);
  checkWholeNumber('pointTicks', saved.pointTicks, 0, PointTicks.Stalemate);
  checkWholeNumber('ticks', saved.ticks, saved.pointTicks, Number.MAX_SAFE_INTEGER);
  for (const side of SIDES) checkWholeNumber(`score.${side}`, saved.score?.[side], 0, points);
  if (chance?.length !== 4 || !chance.every((word) => word === (word | 0)) || !chance.some(Boolean)) {
    throw new RangeError('chance must be four 32-bit words, not all 0');
  }
}

/** The position of a drill whose turns go on in the saved game's order. */
export function drillAt({ rules, position, leader }: SavedGame): Position {
  return rules === 'tcl' && leader !== position.turn.side ? { ...position, leader } : position;
}

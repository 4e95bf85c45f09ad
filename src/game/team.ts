// The contract between the game and a team. Everything is in the team's own frame: it attacks west.
import type { Action, Direction } from './directions.ts';

export type Side = 'west' | 'east';
export type Rules = 'tcl' | 'classic';
export type PlayerNumber = 1 | 2 | 3 | 4;

/** x grows to the east and y to the south, from (0, 0) in the north-west corner. */
export interface Square {
  readonly x: number;
  readonly y: number;
}

export interface Field {
  readonly width: number;
  readonly height: number;
  /** How many squares a free kick flies. */
  readonly kickDistance: number;
}

/** `'blocked'` is a square where no player may stand. */
export type Occupant = 'empty' | 'ball' | 'teammate' | 'opponent' | 'blocked';
/** `'out'` is off the field. */
export type Terrain = 'field' | 'goal' | 'sideline' | 'out';

export interface Sighting {
  readonly direction: Direction;
  readonly distance: number;
}

/** All that the player on turn senses. It is valid during the call only: copy what you want to keep. */
export interface View extends Square {
  readonly player: PlayerNumber;
  /** Ticks played so far in this point. */
  readonly tick: number;
  /** What is on each adjacent square. */
  readonly around: Readonly<Record<Direction, Occupant>>;
  /** What kind of square each adjacent one is. */
  readonly terrain: Readonly<Record<Direction, Terrain>>;
  /** The compass point nearest to the ball's true direction. */
  readonly ballDirection: Direction;
  /** Steps to the ball, `max(|dx|, |dy|)`. Undefined under `classic`. */
  readonly ballDistance: number | undefined;
  /** The four opponents, nearest first. Undefined under `classic`. */
  readonly opponents: readonly Sighting[] | undefined;
}

export type Color = 'red' | 'orange' | 'yellow' | 'green' | 'blue' | 'purple' | 'white';

/** Marks for the viewers. They stay on the pitch until the team's next turn. */
export interface Draw {
  /** False when no marks are being kept. Test it to skip work that only feeds a drawing. */
  readonly active: boolean;
  square(at: Square, color?: Color): void;
  line(from: Square, to: Square, color?: Color): void;
  label(at: Square, text: string, color?: Color): void;
  /** A heat map. Weights on one square add up, and only their proportions matter. */
  heat(squares: readonly (Square & { readonly weight: number })[], color?: Color): void;
}

export type ParamValue = number | string | boolean;
/** By the parameters' names. */
export type ParamValues = Readonly<Record<string, ParamValue>>;

export interface RangeParam {
  readonly value: number;
  readonly min: number;
  readonly max: number;
  /** Values are this far apart, from `min` on. Without it, any number in the range will do. */
  readonly step?: number;
}

export interface ChoiceParam {
  readonly value: ParamValue;
  readonly choices: readonly ParamValue[];
}

export type Param = RangeParam | ChoiceParam;
export type Params = Readonly<Record<string, Param>>;

export interface Setup {
  readonly rules: Rules;
  /** Whether a kicker follows into the square that the ball left. */
  readonly kickerFollows: boolean;
  /** The points needed to win. */
  readonly points: number;
  readonly field: Field;
  /** A seeded number in [0, 1). */
  random(): number;
  /** A note for the viewers, filed under the current tick. */
  log(...values: unknown[]): void;
  readonly draw: Draw;
  /** The value of each parameter, by name, if the team declares any. */
  // biome-ignore lint/suspicious/noExplicitAny: `satisfies Team` cannot infer it from the declaration
  readonly params?: any;
}

/** A team's four players for one game. */
export interface Players {
  /** Answers at once for the player on turn. A promise is no action. */
  act(view: View): Action;
  pointStart?(): void;
  pointWon?(): void;
  /** Under `classic`, also called on both teams when the ball teleports. */
  pointLost?(): void;
  gameOver?(): void;
}

export interface Team {
  readonly name: string;
  readonly description?: string;
  /** What `--set` can override and `tune` can search. `create` gets their values. */
  readonly params?: Params;
  /** Called once a game. What is declared here is the four players' shared memory. */
  create(setup: Setup): Players;
}

/** In a round each of the eight players has one turn, and a turn is one tick. */
export const TICKS_PER_ROUND = 8;

export const SIDES: readonly Side[] = ['west', 'east'];

export function otherSide(side: Side): Side {
  return side === 'west' ? 'east' : 'west';
}

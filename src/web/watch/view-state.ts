// How a game is being looked at, as fields of the page's address. The studio and the viewer share them.
import { SIDES, type Side } from '../../game/team.ts';
import type { PausePoint } from './playhead.ts';

export const SPEEDS = [0.1, 0.25, 0.5, 1, 2, 4, 16, 64];

export interface ViewState {
  /** Where the game stands paused. Without it, the game plays from the start. */
  readonly at?: PausePoint;
  readonly drawings: readonly Side[];
  readonly turned: boolean;
  /** Without it, the width of the screen decides. */
  readonly closeUp?: boolean;
  readonly speed: number;
}

export const queryIn = (hash: string): URLSearchParams => new URLSearchParams(hash.replace(/^#/, ''));

export function wholeNumberIn(query: URLSearchParams, name: string): number | undefined {
  const value = query.get(name);
  if (value === null) return undefined;
  if (/^\d+$/.test(value)) return Number(value);
  throw new RangeError(`${name} must be a whole number, not ${value}`);
}

/** Leaves out what is false or missing, and repeats a field for each item of a list. */
export function toQuery(fields: object): URLSearchParams {
  const given = Object.entries(fields).filter(([, value]) => value !== false && value !== undefined);
  return new URLSearchParams(
    given.flatMap(([name, values]) =>
      [values].flat().map((value) => [name, value === true ? '1' : String(value)]),
    ),
  );
}

/** Throws on a value that makes no sense. */
export function readViewState(query: URLSearchParams): ViewState {
  const isOn = (name: string) => query.get(name) === '1';
  const tick = wholeNumberIn(query, 'tick');
  const player = wholeNumberIn(query, 'player');
  const speed = Number(query.get('speed') ?? 1);
  if (!SPEEDS.includes(speed)) throw new RangeError(`speed must be one of ${SPEEDS.join(', ')}`);
  return {
    at: tick === undefined ? undefined : { tick, goal: isOn('goal'), inspect: isOn('inspect'), player },
    drawings: SIDES.filter((side) => query.getAll('draw').includes(side)),
    turned: query.get('frame') === 'west',
    closeUp: query.has('closeUp') ? isOn('closeUp') : undefined,
    speed,
  };
}

/** For `toQuery`. */
export function viewFields({ at, drawings, turned, closeUp, speed }: ViewState): object {
  return {
    ...at,
    draw: drawings,
    frame: turned && 'west',
    closeUp: closeUp === undefined ? undefined : Number(closeUp),
    speed: speed !== 1 && speed,
  };
}

// A scenario as plain data, and its checks. docs/scenarios.md describes it.
import { checkWholeNumber } from './options.ts';
import { TURNS, type Turn } from './position.ts';
import { otherSide, SIDES, type Side } from './team.ts';
import { describeValue, printable } from './text.ts';

const MAX_TICK_LIMIT = 100_000_000;
const LONGEST_NAME = 1000;

/** One value, or the least and the most of those from which one is drawn. */
export type Span = number | readonly [least: number, most: number];

/** A square of the real field, or a rectangle in which one is drawn. */
export interface Area {
  readonly x: Span;
  readonly y: Span;
}

/** A benched player stands aside, and whatever its team answers for it counts as `STAY`. */
export type Placement = Area | 'kick-off' | 'bench';

/** How every point of a game starts, and how long the game may last. What it leaves out is as usual. */
export interface Scenario {
  readonly name?: string;
  readonly ball?: Area;
  /** Players 1 to 4. */
  readonly west?: readonly Placement[];
  readonly east?: readonly Placement[];
  /** Who starts the game. */
  readonly turn?: Turn;
  readonly tickLimit?: number;
}

interface Size {
  readonly width: number;
  readonly height: number;
}

function checkFields(what: string, value: unknown, fields: readonly string[]): void {
  if (typeof value !== 'object' || value === null || Array.isArray(value))
    throw new RangeError(`${what} must be an object with ${fields.join(', ')}, not ${describeValue(value)}`);
  const unknown = Object.keys(value).find((name) => !fields.includes(name));
  if (unknown !== undefined)
    throw new RangeError(`${what} has no field ${describeValue(unknown)}. It takes ${fields.join(', ')}.`);
}

function checkedSpan(what: string, span: Span, size: number): Span {
  if (typeof span !== 'object') {
    checkWholeNumber(what, span, 0, size - 1);
    return span;
  }
  if (span?.length !== 2) throw new RangeError(`${what} must be a number, or [least, most]`);
  checkWholeNumber(`the least of ${what}`, span[0], 0, size - 1);
  checkWholeNumber(`the most of ${what}`, span[1], span[0], size - 1);
  return [span[0], span[1]];
}

function checkedArea(what: string, area: Area, { width, height }: Size): Area {
  checkFields(what, area, ['x', 'y']);
  return {
    x: checkedSpan(`the x of ${what}`, area.x, width),
    y: checkedSpan(`the y of ${what}`, area.y, height),
  };
}

function checkedSide(side: Side, placements: readonly Placement[], size: Size): Placement[] {
  if (!Array.isArray(placements) || placements.length !== 4)
    throw new RangeError(`${side} must be a list of four: for each player {x, y}, "kick-off" or "bench"`);
  return Array.from(placements, (placement: Placement, index) => {
    const who = `${side} ${index + 1}`;
    if (typeof placement !== 'string') return checkedArea(who, placement, size);
    if (placement === 'kick-off' || placement === 'bench') return placement;
    throw new RangeError(`${who} must be {x, y}, "kick-off" or "bench", not ${describeValue(placement)}`);
  });
}

function checkedTurn(turn: Turn): Turn {
  const known = TURNS.find(({ side, player }) => side === turn?.side && player === turn?.player);
  if (!known) throw new RangeError('turn needs a side, west or east, and a player, 1 to 4');
  return { ...known };
}

/** A copy that holds nothing else. Throws a `RangeError` that names the field at fault. */
export function checkedScenario(scenario: Scenario, size: Size): Scenario {
  checkFields('it', scenario, ['name', 'ball', ...SIDES, 'turn', 'tickLimit']);
  const { name, ball, west, east, turn, tickLimit } = scenario;
  if (name !== undefined && typeof name !== 'string') throw new RangeError('name must be text');
  if (tickLimit !== undefined) checkWholeNumber('tickLimit', tickLimit, 1, MAX_TICK_LIMIT);
  return {
    ...(name !== undefined && { name: printable(name.slice(0, LONGEST_NAME)) }),
    ...(ball !== undefined && { ball: checkedArea('the ball', ball, size) }),
    ...(west !== undefined && { west: checkedSide('west', west, size) }),
    ...(east !== undefined && { east: checkedSide('east', east, size) }),
    ...(turn !== undefined && { turn: checkedTurn(turn) }),
    ...(tickLimit !== undefined && { tickLimit }),
  };
}

/** The same scenario turned by 180°, so that each side has the other's part. */
export function turnedScenario(scenario: Scenario, { width, height }: Size): Scenario {
  const turnSpan = (span: Span, size: number): Span =>
    typeof span === 'number' ? size - 1 - span : [size - 1 - span[1], size - 1 - span[0]];
  const turnArea = ({ x, y }: Area): Area => ({ x: turnSpan(x, width), y: turnSpan(y, height) });
  const turnPlacement = (each: Placement) => (typeof each === 'string' ? each : turnArea(each));
  const { name, ball, west, east, turn, tickLimit } = scenario;
  return {
    name: name && `${name}, turned`,
    ball: ball && turnArea(ball),
    west: east?.map(turnPlacement),
    east: west?.map(turnPlacement),
    turn: turn && { side: otherSide(turn.side), player: turn.player },
    tickLimit,
  };
}

export const isBenched = (scenario: Scenario | undefined, { side, player }: Turn): boolean =>
  scenario?.[side]?.[player - 1] === 'bench';

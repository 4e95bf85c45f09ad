// Puts a scenario's players and ball on the pitch.
import { cellAt, Holds } from './cells.ts';
import type { Chance } from './chance.ts';
import { Code } from './directions.ts';
import { inFrameOf, terrainAt } from './field.ts';
import { TURNS } from './position.ts';
import type { RuleSet } from './rule-set.ts';
import { type Area, isBenched, type Scenario, type Span } from './scenario.ts';
import type { Square } from './team.ts';

/** The ball comes after the eight players. */
const BALL = 8;

interface Rectangle {
  readonly piece: number;
  readonly left: number;
  readonly right: number;
  readonly top: number;
  readonly bottom: number;
}

const endsOf = (span: Span) => (typeof span === 'number' ? [span, span] : span);
const nameOf = (piece: number) =>
  piece === BALL ? 'the ball' : `${TURNS[piece].side} ${TURNS[piece].player}`;
const squaresIn = ({ left, right, top, bottom }: Rectangle) => (right - left + 1) * (bottom - top + 1);
const overlap = (one: Rectangle, other: Rectangle) =>
  one.left <= other.right && other.left <= one.right && one.top <= other.bottom && other.top <= one.bottom;

function rectangleOf(piece: number, { x, y }: Area): Rectangle {
  const [[left, right], [top, bottom]] = [endsOf(x), endsOf(y)];
  return { piece, left, right, top, bottom };
}

/** In the side's own north-east corner, on the outermost row where a player may stand. */
function benchSquare(piece: number, { field, emptyGrid }: RuleSet): Square {
  const { side, player } = TURNS[piece];
  const y = emptyGrid[cellAt(1, 0)] === Holds.Nothing ? 0 : 1;
  return inFrameOf(side, field, { x: field.width - 1 - player, y });
}

function areaOf(piece: number, scenario: Scenario, ruleSet: RuleSet): Area {
  const { side, player } = TURNS[piece];
  const placement = scenario[side]?.[player - 1] ?? 'kick-off';
  if (placement === 'kick-off') return ruleSet.kickOff[piece];
  return placement === 'bench' ? benchSquare(piece, ruleSet) : placement;
}

function checkTerrain({ piece, left, right, top, bottom }: Rectangle, { field, emptyGrid }: RuleSet): void {
  // What a piece may stand on is itself a rectangle, so two corners settle it.
  for (const [x, y] of [
    [left, top],
    [right, bottom],
  ]) {
    const terrain = terrainAt(field, x, y);
    if (piece === BALL ? terrain !== 'field' : emptyGrid[cellAt(x, y)] !== Holds.Nothing)
      throw new RangeError(`${nameOf(piece)} cannot be at (${x}, ${y}), a ${terrain} square`);
  }
}

/** Where each point of a scenario starts. */
export class LineUp {
  /** The smallest first, so that a wide one cannot take the only square of another. */
  readonly #rectangles: Rectangle[];

  /** Throws if the rules cannot hold some start that the scenario allows. */
  constructor(scenario: Scenario, ruleSet: RuleSet) {
    const areas = TURNS.map((_, piece) => areaOf(piece, scenario, ruleSet));
    if (scenario.ball) areas.push(scenario.ball);
    this.#rectangles = areas.map((area, piece) => rectangleOf(piece, area));
    this.#rectangles.sort((one, other) => squaresIn(one) - squaresIn(other));
    this.#rectangles.forEach((rectangle, index) => {
      checkTerrain(rectangle, ruleSet);
      const rivals = this.#rectangles.slice(0, index).filter((other) => overlap(rectangle, other));
      if (rivals.length < squaresIn(rectangle)) return;
      const names = rivals.map(({ piece }) => nameOf(piece)).join(' and ');
      throw new RangeError(`${names} may leave no free square for ${nameOf(rectangle.piece)}`);
    });
  }

  /** The cells of the eight players and then, if the scenario places it, of the ball. */
  draw(chance: Chance): number[] {
    // A fixed value draws nothing, so that a scenario with no spread leaves the game's chance as it is.
    const between = (least: number, most: number) =>
      least === most ? least : least + chance.below(most - least + 1);
    const cells: number[] = [];
    for (const { piece, left, right, top, bottom } of this.#rectangles) {
      let cell: number;
      do cell = cellAt(between(left, right), between(top, bottom));
      while (cells.includes(cell));
      cells[piece] = cell;
    }
    return cells;
  }
}

/** The rule set in which the scenario's benched players always stay. Other games pay nothing for it. */
export function withBench(ruleSet: RuleSet, scenario: Scenario): RuleSet {
  const benched = TURNS.map((turn) => isBenched(scenario, turn));
  if (!benched.includes(true)) return ruleSet;
  return {
    ...ruleSet,
    tick: (pitch, action, kickerFollows) =>
      ruleSet.tick(pitch, benched[pitch.mover] ? Code.Stay : action, kickerFollows),
  };
}

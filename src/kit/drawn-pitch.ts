// From a picture of part of the pitch to a state.
import { FIELDS } from '../game/field.ts';
import type { PlayerNumber, Rules, Square } from '../game/team.ts';
import { checkState, isSame, type State } from './state.ts';

const BALL = 'o';
const TEAMMATES = '1234';
const OPPONENTS = 'abcd';
const EMPTY = '.';

/** Spaces and blank lines mean nothing, so a drawing can be indented and spread out. */
function rowsOf(drawing: string): string[] {
  if (typeof drawing !== 'string') throw new TypeError("a drill needs a drawing, such as '.o1.'");
  const rows = drawing
    .split('\n')
    .map((line) => line.replace(/\s/g, ''))
    .filter(Boolean);
  if (rows.some((row) => row.length !== rows[0].length))
    throw new RangeError(`the rows of a drawing must be equally long: write ${EMPTY} for an empty square`);
  return rows;
}

function piecesIn(rows: readonly string[], corner: Square): Map<string, Square> {
  const pieces = new Map<string, Square>();
  rows.forEach((row, y) => {
    [...row].forEach((letter, x) => {
      if (letter === EMPTY) return;
      if (!(BALL + TEAMMATES + OPPONENTS).includes(letter))
        throw new RangeError(`a drawing has o for the ball, 1 to 4, a to d and dots, and not ${letter}`);
      if (pieces.has(letter)) throw new RangeError(`the drawing has ${letter} twice`);
      pieces.set(letter, { x: corner.x + x, y: corner.y + y });
    });
  });
  return pieces;
}

/** Players that are not drawn wait in a column by their own goal, on the half of it away from the ball. */
function completeTeam(letters: string, x: number, rules: Rules, pieces: Map<string, Square>): Square[] {
  const { height } = FIELDS[rules];
  const column = Array.from({ length: height - 2 }, (_, row) => ({ x, y: row + 1 }));
  if ((pieces.get(BALL) as Square).y * 2 < height) column.reverse();
  const free = column.filter((square) => ![...pieces.values()].some((piece) => isSame(piece, square)));
  return [...letters].map((letter, index) => pieces.get(letter) ?? free[index]);
}

/** `at` is the drawing's north-west square. The drawing is centred without it. */
export function stateFromDrawing(rules: Rules, drawing: string, at?: Square, player?: PlayerNumber): State {
  const { width, height } = FIELDS[rules];
  const rows = rowsOf(drawing);
  const pieces = piecesIn(rows, at ?? { x: (width - rows[0]?.length) >> 1, y: (height - rows.length) >> 1 });
  const ball = pieces.get(BALL);
  if (!ball) throw new RangeError('the drawing needs a ball: o');
  const firstDrawn = [...TEAMMATES].findIndex((letter) => pieces.has(letter));
  if (firstDrawn < 0) throw new RangeError('the drawing needs one of your players: 1 to 4');
  const state: State = {
    ball,
    flight: undefined,
    teammates: completeTeam(TEAMMATES, width - 2, rules, pieces),
    opponents: completeTeam(OPPONENTS, 1, rules, pieces),
    ourTurn: true,
    player: player ?? ((firstDrawn + 1) as PlayerNumber),
    tick: 0,
    stuckCount: 0,
    side: 'east',
    goal: undefined,
  };
  checkState(rules, state);
  return state;
}

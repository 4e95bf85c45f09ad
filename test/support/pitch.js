// Small pictures of the pitch. `o` is the ball, `1`-`4` the east team and `a`-`d` the west team.
// An empty square is `.` on the field, `-` on a sideline and `|` in a goal.
import assert from 'node:assert/strict';
import { Game } from '../../src/index.ts';

export const SIZES = { tcl: { width: 79, height: 33 }, classic: { width: 80, height: 23 } };
export const STEPS = {
  N: [0, -1],
  NE: [1, -1],
  E: [1, 0],
  SE: [1, 1],
  S: [0, 1],
  SW: [-1, 1],
  W: [-1, 0],
  NW: [-1, -1],
};
export const COMPASS = Object.keys(STEPS);
export const ACTIONS = [...COMPASS, 'KICK', 'STAY'];
const LETTERS = { east: '1234', west: 'abcd' };

export const times = (count, action = 'STAY') => Array(count).fill(action);
export const other = (side) => (side === 'west' ? 'east' : 'west');
export const reversed = (action) => (action in STEPS ? COMPASS[(COMPASS.indexOf(action) + 4) % 8] : action);

export function terrainOf(rules, { x, y }) {
  const { width, height } = SIZES[rules];
  if (x < 0 || y < 0 || x >= width || y >= height) return 'out';
  if (y === 0 || y === height - 1) return 'sideline';
  return x === 0 || x === width - 1 ? 'goal' : 'field';
}

export const turned = (rules, { x, y }) => ({
  x: SIZES[rules].width - 1 - x,
  y: SIZES[rules].height - 1 - y,
});

/** The same position with the sides exchanged. */
export function mirrored({ ball, west, east, turn }, rules = 'tcl') {
  const turnAll = (squares) => squares.map((square) => turned(rules, square));
  return {
    ball: turned(rules, ball),
    west: turnAll(east),
    east: turnAll(west),
    turn: { side: other(turn.side), player: turn.player },
  };
}

/** Pictures stand side by side, two or more spaces apart. */
function picturesIn(drawing) {
  const rows = drawing
    .trim()
    .split('\n')
    .map((row) => row.trim().split(/ {2,}/));
  return rows[0].map((_, index) => rows.map((row) => row[index]));
}

/** Whoever is not in the picture waits far from it. */
function positionOf(picture, [left, top], turn) {
  const find = (letter, otherwise) => {
    const row = picture.findIndex((line) => line.includes(letter));
    return row < 0 ? otherwise : { x: left + picture[row].indexOf(letter), y: top + row };
  };
  const team = (side, y) => [...LETTERS[side]].map((letter, index) => find(letter, { x: 60 + index, y }));
  return { ball: find('o', { x: 66, y: 17 }), west: team('west', 16), east: team('east', 18), turn };
}

function pictureOf(position, rules, [left, top], like) {
  const pieces = [
    ['o', position.ball],
    ...['west', 'east'].flatMap((side) =>
      position[side].map((square, index) => [LETTERS[side][index], square]),
    ),
  ];
  const letterAt = (x, y) =>
    pieces.find(([, square]) => square.x === x && square.y === y)?.[0] ??
    { field: '.', sideline: '-', goal: '|' }[terrainOf(rules, { x, y })];
  return like.map((line, row) =>
    Array.from(line, (_, column) => letterAt(left + column, top + row)).join(''),
  );
}

const DEFAULTS = { rules: 'tcl', seed: 1, at: [20, 8], turn: { side: 'east', player: 1 } };

/** A game that stands as in the first picture. `at` is the picture's north-west square. */
export function drill(drawing, options) {
  const { at, turn, state, ...settings } = { ...DEFAULTS, ...options };
  const game = new Game({ ...settings, position: positionOf(picturesIn(drawing)[0], at, turn) });
  return state ? Game.restore({ ...game.save(), ...state }) : game;
}

/**
 * Checks that each list of actions, in real directions and from east 1 on, leads to the next picture.
 * Under tcl it does so again from the other end. Returns the game and the reports of its steps.
 */
export function expectPlay(drawing, moves, options) {
  const { rules, at, state } = { ...DEFAULTS, ...options };
  const pictures = picturesIn(drawing);
  const game = drill(drawing, options);
  const { kickerFollows, seed, points } = game;
  const twin =
    rules === 'tcl' &&
    !state &&
    new Game({ rules, kickerFollows, seed, points, position: mirrored(game.position) });
  const steps = [];
  assert.equal(pictures.length, moves.length + 1, 'one picture before, and one after each move');
  assert.deepEqual(pictureOf(game.position, rules, at, pictures[0]), pictures[0]);
  moves.forEach((actions, index) => {
    for (const action of [actions].flat()) {
      const own = game.turn.side === 'east' ? action : reversed(action);
      steps.push(game.step(own));
      if (twin) twin.step(own);
    }
    const expected = pictures[index + 1];
    assert.deepEqual(pictureOf(game.position, rules, at, expected), expected);
    if (twin) assert.deepEqual(mirrored(twin.position), game.position);
  });
  return { game, steps };
}

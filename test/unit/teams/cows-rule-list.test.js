// One case for each leaf of the coaches' list, in its order. A picture shows the squares round the
// player (@), row by row: b is the ball, t a teammate, o an opponent and # the goal line.
import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import { Game, teams } from '../../../src/index.ts';
import { CHOICES } from '../../../src/teams/cows/choices.ts';
import { playAdjacentBall } from '../../../src/teams/cows/rule-list.ts';

/** The pictured players, then the rest of each team in the north-west corner. */
function drill(picture, rules, row) {
  const rows = picture.split(' ');
  const me = { x: picture.includes('#') ? 78 : 40, y: row };
  const top = me.y - rows.findIndex((squares) => squares.includes('@'));
  const all = (mark) =>
    rows.flatMap((squares, y) =>
      [...squares].flatMap((square, x) => (square === mark ? [{ x: me.x - 1 + x, y: top + y }] : [])),
    );
  const four = (squares, y) => [...squares, ...[1, 2, 3, 4].map((x) => ({ x, y }))].slice(0, 4);
  const position = {
    ball: all('b')[0],
    east: four([me, ...all('t')], 1),
    west: four(all('o'), 2),
    turn: { side: 'east', player: 1 },
  };
  return new Game({ rules, seed: 0, position });
}

function answer(picture, { rules = 'classic', row = 8, ...choices } = {}) {
  const game = drill(picture, rules, row);
  const view = game.observe();
  const situation = {
    field: game.field,
    choices: { ...CHOICES[rules], ...choices },
    herd: game.position.east,
  };
  return playAdjacentBall(view, view.ballDirection, situation);
}

const LEAVES = {
  'the ball is N': [
    ['an opponent NE, a teammate E', '.bo .@t ...', 'NW'],
    ['an opponent NE, a teammate E, NW taken', 'obo .@t ...', 'W'],
    ['opponents NE and E', '.bo .@o ...', 'STAY'],
    ['a teammate NE, an opponent E', '.bt .@o ...', 'W'],
    ['a teammate NE, an opponent E, W taken', '.bt o@o ...', 'SW'],
    ['teammates NE and E', '.bt .@t ...', 'W'],
    ['teammates NE and E, W taken', '.bt o@t ...', 'SW'],
    ['something else NE, not near a wall', '.b# .@# ..#', 'E'],
    ['something else NE, near a wall', '.b# .@# ..#', 'STAY', { row: 2 }],
    ['something E', '.b. .@o ...', 'NE'],
    ['something NW', 'ob. .@. ...', 'NE'],
    ['nothing else', '.b. .@. ...', 'NE'],
  ],
  'the ball is NE': [
    ['a teammate E', '..b .@t ...', 'W'],
    ['a teammate E, W taken', '..b o@t ...', 'SW'],
    ['an opponent E', '..b .@o ...', 'STAY'],
    ['nothing E', '..b .@. ...', 'E'],
  ],
  'the ball is S': [
    ['an opponent SE, a teammate E', '... .@t .bo', 'SW'],
    ['an opponent SE, a teammate E, SW taken', '... .@t obo', 'W'],
    ['opponents SE and E', '... .@o .bo', 'STAY'],
    ['a teammate SE, an opponent E', '... .@o .bt', 'W'],
    ['a teammate SE, an opponent E, W taken', '... o@o .bt', 'NW'],
    ['teammates SE and E', '... .@t .bt', 'W'],
    ['teammates SE and E, W taken', '... o@t .bt', 'NW'],
    ['something else SE, not near a wall', '..# .@# .b#', 'E'],
    ['something else SE, near a wall', '..# .@# .b#', 'SE', { row: 20 }],
    ['something E', '... .@o .b.', 'SE'],
    ['something SW', '... .@. ob.', 'SE'],
    ['nothing else', '... .@. .b.', 'SE'],
  ],
  'the ball is SE': [
    ['a teammate E', '... .@t ..b', 'W'],
    ['a teammate E, W taken', '... o@t ..b', 'NW'],
    ['an opponent E', '... .@o ..b', 'STAY'],
    ['nothing E', '... .@. ..b', 'E'],
  ],
  'the ball is E': [
    ['something SW, the team beyond the ball', '.... .@bt o...', 'W'],
    ['something SW, the team beyond the ball, W taken', '.... o@bt o...', 'NW'],
    ['something SW, the team beyond the ball, W and NW taken', 'o... o@bt o...', 'SW'],
    ['something SW, the team not there', '... .@b o..', 'NE'],
    ['something SW, the team not there, NE taken', '..o .@b o..', 'SE'],
    ['something SW, the team not there, NE and SE taken', '..o .@b o.o', 'STAY'],
  ],
  'the ball is W': [
    ['alone', '... b@. ...', 'KICK'],
    ['in a crowd', 'oot b@t oo.', 'KICK'],
  ],
};

for (const [ball, leaves] of Object.entries(LEAVES)) {
  describe(ball, () => {
    for (const [name, picture, action, options] of leaves) {
      test(`${name}: ${action}`, () => {
        // Only under classic can the goal line be beside both a player and the ball.
        for (const rules of picture.includes('#') ? ['classic'] : ['classic', 'tcl'])
          assert.equal(answer(picture, { ...options, rules }), action, rules);
      });
    }
  });
}

const OPEN_CASES = [
  ['NW is kicked', 'b.. .@. ...', 'KICK', { row: 4, wastedKickRows: 2 }],
  ['NW by the sideline is not', 'b.. .@. ...', 'N', { row: 3, wastedKickRows: 2 }],
  ['NW by the sideline is, with N taken', 'bo. .@. ...', 'KICK', { row: 3, wastedKickRows: 2 }],
  ['SW is kicked', '... .@. b..', 'KICK', { row: 18, wastedKickRows: 2 }],
  ['SW by the sideline is not', '... .@. b..', 'S', { row: 19, wastedKickRows: 2 }],
  ['N with only an opponent NE', '.bo .@. ...', 'NW', { pastOpponent: 'NW', pastTeammate: 'E' }],
  ['S with only an opponent SE', '... .@. .bo', 'SW', { pastOpponent: 'NW', pastTeammate: 'E' }],
  ['N with only a teammate NE', '.bt .@. ...', 'SE', { pastOpponent: 'E', pastTeammate: 'SE' }],
  ['S with only a teammate SE', '... .@. .bt', 'NE', { pastOpponent: 'E', pastTeammate: 'SE' }],
  ['E, round by the middle', '... .@b ...', 'SE', { roundBall: 'middle' }],
  ['E, round by the middle, from the south', '... .@b ...', 'NE', { roundBall: 'middle', row: 15 }],
  ['E, round by the wing', '... .@b ...', 'NE', { roundBall: 'wing' }],
  ['E, round by the side that is free', '..o .@b ...', 'SE', { roundBall: 'wing' }],
  ['E, with no way round', '..o .@b ..o', 'STAY', { roundBall: 'wing' }],
  ['E, staying in its way', '... .@b ...', 'STAY', { roundBall: 'stay' }],
  ['a teammate within reach is beyond the ball', '..... .@b.t o....', 'W', { otherSideReach: 2 }],
  ['a teammate out of reach is not', '..... .@b.t o....', 'NE', { otherSideReach: 1 }],
  ['a teammate level with the ball is not', '... .@b o.t', 'NE', { otherSideReach: 2 }],
];

describe('where the list is silent, the choices decide', () => {
  for (const [name, picture, action, options] of OPEN_CASES)
    test(`${name}: ${action}`, () => assert.equal(answer(picture, options), action));
});

test('the team plays the list', () => {
  // A lone turn, so the leaves that need to know where teammates are cannot be reached.
  const leaves = Object.values(LEAVES)
    .flat()
    .filter(([name]) => !name.includes('beyond'));
  for (const [name, picture, action, { row = 8 } = {}] of leaves) {
    const game = drill(picture, 'classic', row);
    const setup = { rules: 'classic', field: game.field, random: () => 0.5, draw: { active: false } };
    assert.equal(teams.cows.create(setup).act(game.observe()), action, name);
  }
});

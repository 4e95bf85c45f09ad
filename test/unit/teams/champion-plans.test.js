// The look-ahead and the orders, on set positions. The champion attacks west, and its player 0 is on turn.
import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import { FIELDS } from '../../../src/game/field.ts';
import { DIRECTIONS } from '../../../src/kit/index.ts';
import { stepTowards } from '../../../src/teams/champion/frozen/footwork.ts';
import { groundOf } from '../../../src/teams/champion/frozen/ground.ts';
import { createLookahead } from '../../../src/teams/champion/frozen/lookahead.ts';
import { createOrders } from '../../../src/teams/champion/frozen/orders.ts';
import { turnFrom, turnToKick } from '../../../src/teams/champion/frozen/races.ts';
import { TUNED } from '../../../src/teams/champion/frozen/tuned.ts';

const code = (direction) => DIRECTIONS.indexOf(direction);
const squares = (text) => text.split(' ').map((pair) => ({ x: +pair.split(',')[0], y: +pair.split(',')[1] }));

function think({ rules = 'tcl', ball, flying, ours, theirs, dribbled = 0 }) {
  const ground = groundOf({ rules, field: FIELDS[rules], kickerFollows: false });
  const parts = [ground, TUNED[rules], squares(ours), squares(theirs)];
  const flight = { ...squares(ball)[0], direction: code(flying?.[0] ?? 'N'), left: flying?.[1] ?? 0 };
  const plan = createLookahead(...parts)(flight, 0, true);
  const way = DIRECTIONS[plan.direction];
  return { plan, way, targets: createOrders(...parts)(plan, dribbled) };
}

describe('timing', () => {
  test('a player waits for its own turn', () => {
    assert.deepEqual([turnFrom(2, 0), turnFrom(2, 2), turnFrom(2, 3), turnFrom(2, 11)], [2, 2, 10, 18]);
  });

  test('going round the ball costs a step on a diagonal only', () => {
    assert.equal(turnToKick({ x: 39, y: 10, turn: 2 }, 40, 10, code('W')), 2 + 2 * 8);
    assert.equal(turnToKick({ x: 39, y: 9, turn: 2 }, 40, 10, code('NW')), 2 + 3 * 8);
  });
});

describe('plans', () => {
  for (const rules of ['tcl', 'classic']) {
    test(`under ${rules} an open goal is shot at, not walked into`, () => {
      const { plan, way } = think({
        rules,
        ball: '7,10',
        ours: '8,10 30,5 30,15 40,10',
        theirs: '10,12 30,7 30,17 40,12',
      });
      assert.deepEqual([plan.player, plan.tick, way, plan.isPush], [0, 0, 'W', false]);
    });
  }

  test('a shot is not aimed at a goalie', () => {
    const { plan, way } = think({
      ball: '7,16',
      ours: '8,16 30,5 30,15 40,10',
      theirs: '2,16 30,7 30,17 40,12',
    });
    assert.ok(way !== 'W' || plan.isPush, way);
  });

  test('the pass goes to the teammate who is free, and that one is sent to meet it', () => {
    const { plan, way, targets } = think({
      ball: '20,16',
      ours: '21,17 11,6 50,10 50,20',
      theirs: '9,16 9,26 18,16 30,20',
    });
    assert.deepEqual([plan.tick, way, plan.next.player], [0, 'NW', 1]);
    assert.ok(Math.abs(targets[1].x - plan.next.x) <= 1 && Math.abs(targets[1].y - plan.next.y) <= 1);
  });

  test('a ball on its way into our goal is volleyed by the one whose turn it passes on', () => {
    const { plan, way } = think({
      ball: '70,16',
      flying: ['E', 9],
      ours: '40,5 40,9 75,17 40,20',
      theirs: '60,16 30,7 30,17 40,12',
    });
    assert.deepEqual([plan.player, plan.tick, plan.x, way], [2, 4, 74, 'NW']);
  });

  test('a rival straight across the ball is held, and a teammate is called to kick past it', () => {
    const { plan, way, targets } = think({
      ball: '50,16',
      ours: '51,16 54,19 65,10 65,22',
      theirs: '49,16 30,7 30,17 30,27',
    });
    const kicker = plan.player === 0 ? 1 : plan.player;
    assert.ok(plan.player === 1 || way === 'W');
    assert.equal(targets[kicker].x, 51);
  });
});

describe('orders', () => {
  const theirBall = { ball: '40,16', ours: '34,16 50,8 50,16 50,24', theirs: '39,16 28,8 28,16 28,24' };

  test('when the ball is theirs, the spare players spread out goal side of it', () => {
    const posts = think(theirBall).targets.slice(1);
    assert.ok(posts.every(({ x }) => x > 40));
    assert.deepEqual(posts.map(({ y }) => Math.sign(y - 16)).sort(), [-1, 0, 1]);
  });

  test('they step up to a dribbler', () => {
    const deepest = (dribbled) => Math.max(...think({ ...theirBall, dribbled }).targets.map(({ x }) => x));
    assert.ok(deepest(6) <= deepest(0) - 6);
  });
});

describe('footwork', () => {
  const senses = (taken) => ({
    x: 10,
    y: 10,
    around: DIRECTIONS.map((way) => (way === taken ? 'opponent' : 'empty')),
  });
  const stepOf = (...parts) => DIRECTIONS[stepTowards(...parts)];

  test('goes straight, round what is in the way, and stops on arrival', () => {
    assert.equal(stepOf(senses(), { x: 5, y: 10 }, []), 'W');
    assert.match(stepOf(senses('W'), { x: 5, y: 10 }, []), /^[NS]W$/);
    assert.equal(stepOf(senses(), { x: 10, y: 10 }, []), undefined);
  });

  test("keeps out of a teammate's line of fire", () => {
    const lane = { x: 14, y: 10, direction: code('W'), left: 10 };
    assert.match(stepOf(senses(), { x: 5, y: 10 }, [lane]), /^[NS]W$/);
  });
});

import assert from 'node:assert/strict';
import { test } from 'node:test';
import fc from 'fast-check';
import { Game } from '../../../src/index.ts';
import { modelTick, modelView } from '../../support/model.js';
import { ACTIONS, mirrored, other, SIZES, terrainOf } from '../../support/pitch.js';

const VARIANTS = [{ rules: 'tcl' }, { rules: 'tcl', kickerFollows: true }, { rules: 'classic' }];
const CROWD = 5;

/** Everybody in one small patch, often at an edge, because that is where the rules have work to do. */
function scrums(rules) {
  const { width, height } = SIZES[rules];
  return fc
    .record({
      left: fc.constantFrom(1, 37, width - 1 - CROWD),
      top: fc.constantFrom(1, 9, height - 1 - CROWD),
      cells: fc.shuffledSubarray([...Array(CROWD * CROWD).keys()], { minLength: 9, maxLength: 9 }),
      side: fc.constantFrom('west', 'east'),
      player: fc.integer({ min: 1, max: 4 }),
    })
    .map(({ left, top, cells, side, player }) => {
      const [ball, ...players] = cells.map((cell) => ({
        x: left + (cell % CROWD),
        y: top + Math.floor(cell / CROWD),
      }));
      return { ball, west: players.slice(0, 4), east: players.slice(4), turn: { side, player } };
    });
}

const plans = fc.array(fc.oneof(fc.constantFrom(...ACTIONS), fc.constantFrom('CHASE', 'CHASE', 'KICK')), {
  minLength: 80,
  maxLength: 80,
});
const viewOf = (game) => structuredClone(game.observe());
const actionFor = (game, plan) => (plan === 'CHASE' ? game.observe().ballDirection : plan);

/** Tries a property on games that start in a scrum, some of them just before a teleport. */
function forAllGames(variant, property) {
  const inputs = [scrums(variant.rules), fc.nat(), fc.constantFrom(0, 2970), plans];
  const check = (position, seed, ticks, plan) => {
    const start = (from) => {
      const saved = new Game({ ...variant, points: 100, seed, position: from }).save();
      return Game.restore({ ...saved, ticks, pointTicks: ticks });
    };
    property(start(position), plan, start);
  };
  fc.assert(fc.property(...inputs, check), { seed: 1995, numRuns: 100 });
}

for (const variant of VARIANTS) {
  const name = `${variant.rules}${variant.kickerFollows ? ' with kickerFollows' : ''}`;
  const { rules } = variant;

  test(`${name}: every view and every tick is as a plain model of the rules has it`, () => {
    const seen = new Set();
    forAllGames(variant, (game, plan) => {
      for (const wish of plan) {
        const before = game.save();
        assert.deepEqual(viewOf(game), modelView(before));
        const action = actionFor(game, wish);
        const expected = modelTick(before, action);
        const { outcome, goal, jump, teleport } = game.step(action);
        for (const event of [outcome, goal && 'goal', jump && 'jump', teleport && 'teleport'])
          seen.add(event);
        assert.equal(Boolean(goal), terrainOf(rules, expected.ball) === 'goal');
        if (goal) continue;
        const { position, flight, stuckCount } = game.save();
        const { west, east, ball } = position;
        if (!jump && !teleport) assert.deepEqual({ west, east, ball, flight, stuckCount }, expected);
        else assert.deepEqual([west, east, stuckCount], [expected.west, expected.east, 0]);
        if (jump && !teleport) assert.equal(ball.x, before.position.ball.x);
      }
    });
    for (const event of ['push', 'kick', 'stuck', 'block', 'goal', 'jump', 'teleport'])
      assert.ok(seen.has(event), event);
  });

  test(`${name}: a square holds one thing, the ball stays in play, and only goals score`, () => {
    forAllGames(variant, (game, plan) => {
      for (const wish of plan) {
        const { score, ticks, turn } = game;
        const { goal } = game.step(actionFor(game, wish));
        const { ball, west, east } = game.position;
        assert.equal(new Set([ball, ...west, ...east].map(({ x, y }) => `${x} ${y}`)).size, 9);
        assert.equal(terrainOf(rules, ball), 'field');
        assert.deepEqual(game.score, goal ? { ...score, [goal.side]: score[goal.side] + 1 } : score);
        assert.deepEqual([game.ticks, game.turn.side], [ticks + 1, other(turn.side)]);
      }
    });
  });

  test(`${name}: a game that is saved and restored before every tick goes the same way`, () => {
    forAllGames(variant, (game, plan) => {
      let copy = game.clone();
      for (const wish of plan) {
        const action = actionFor(game, wish);
        copy = Game.restore(JSON.parse(JSON.stringify(copy.save())));
        assert.deepEqual(copy.step(action), game.step(action));
      }
      assert.deepEqual(copy.save(), game.save());
    });
  });

  if (rules !== 'tcl') continue;
  test(`${name}: mirrored positions and actions give mirrored games, chance included`, () => {
    forAllGames(variant, (game, plan, start) => {
      const twin = start(mirrored(game.position));
      for (const wish of plan) {
        assert.deepEqual(viewOf(twin), viewOf(game));
        const action = actionFor(game, wish);
        game.step(action);
        twin.step(action);
        assert.deepEqual(mirrored(twin.position), game.position);
      }
      assert.deepEqual(twin.score, { west: game.score.east, east: game.score.west });
    });
  });
}

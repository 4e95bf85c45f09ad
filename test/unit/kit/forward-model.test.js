import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import { Game } from '../../../src/index.ts';
import { DIRECTIONS, drill, forwardModel, opposite, step } from '../../../src/kit/index.ts';
import { at, cornerGame, goalGame, IDLERS, setupFor, ticksOf, VARIANTS } from './support.js';

const stateFrom = (drawing, options) => drill(IDLERS, drawing, { at: at(30, 10), ...options }).state;
const TCL = forwardModel(setupFor({ rules: 'tcl' }));
const CLASSIC = forwardModel(setupFor({ rules: 'classic' }));

function* playedTicks(variant) {
  for (let seed = 0; seed < 4; seed++) {
    for (const start of [(options) => new Game(options), cornerGame, goalGame]) {
      const game = start({ ...variant, seed });
      const side = seed % 2 ? 'west' : 'east';
      const leads = game.save().leader === side;
      for (const tick of ticksOf(game, side, 600)) yield { ...tick, leads };
    }
  }
}

for (const variant of VARIANTS) {
  describe(JSON.stringify(variant), () => {
    const ticks = [...playedTicks(variant)];

    test("given the game's draws, a step ends as the game's does, from either side", () => {
      let draws;
      const model = forwardModel(setupFor(variant, { random: () => draws.shift() }));
      const events = new Set();
      for (const { before, action, after, step: report, leads, ...tick } of ticks) {
        draws = [...tick.draws];
        // Under tcl the engine counts rows as the leading side does, so the other's draws land mirrored.
        if (variant.rules === 'tcl' && !leads && (report.jump || report.teleport)) continue;
        const next = model.step(before, action);
        assert.deepEqual(after.goal ? { ball: next.ball, goal: next.goal } : next, after);
        assert.deepEqual(draws, []);
        for (const event of [
          report.outcome,
          report.jump && 'jump',
          report.teleport && 'teleport',
          after.goal,
        ])
          if (event) events.add(event);
      }
      assert.equal([...events].sort().join(' '), 'against block for jump kick move push stay stuck teleport');
    });

    test("a view is the game's", () => {
      const model = forwardModel(setupFor(variant));
      // Opponents at one distance come in order of their numbers, which only the leading side's match.
      const unordered = (view) => ({ ...view, opponents: view.opponents?.map(JSON.stringify).sort() });
      for (const { before, view, leads } of ticks) {
        if (leads || !before.ourTurn) assert.deepEqual(model.view(before), view);
        else assert.deepEqual(unordered(model.view(before)), unordered(view));
      }
    });

    test('a forecast of a real touch has the ball stop where and when stepping does', () => {
      const model = forwardModel(setupFor(variant, { random: () => 0.999 }));
      const touches = ticks.filter(({ view }) => view.around[view.ballDirection] === 'ball');
      assert.ok(touches.length > 200);
      for (const { before, view } of touches) {
        const start = { ...before, tick: 0, stuckCount: 0 };
        for (const [touch, action] of Object.entries({ kick: 'KICK', push: view.ballDirection })) {
          const states = [start, model.step(start, action)];
          while (states.at(-1).flight) states.push(model.step(states.at(-1), 'STAY'));
          const forecast = model.forecast(before, touch, view.ballDirection);
          assert.deepEqual([forecast.ball, forecast.goal], [states.at(-1).ball, states.at(-1).goal]);
          assert.deepEqual(states[forecast.ticks].ball, forecast.ball);
        }
      }
    });
  });
}

describe('a forecast', () => {
  test('of a free kick is ten squares in ten ticks, or eleven under classic, from wherever the player is', () => {
    for (const direction of DIRECTIONS) {
      const { ball, ticks } = TCL.forecast(stateFrom('o..1', { at: at(30, 16) }), 'kick', direction);
      assert.deepEqual([ball, ticks], [step(at(30, 16), direction, 10), 10]);
    }
    const { ball, ticks } = CLASSIC.forecast(stateFrom('o1', { rules: 'classic' }), 'kick', 'W');
    assert.deepEqual([ball, ticks], [at(19, 10), 10]);
  });

  test('stops the ball short of a player or a sideline, and sees a goal', () => {
    const stopOf = (state, ...touch) => {
      const { ball, ticks, goal } = TCL.forecast(state, ...touch);
      return [ball.x, ball.y, ticks, goal];
    };
    assert.deepEqual(stopOf(stateFrom('a..o1'), 'kick', 'W'), [31, 10, 2, undefined]);
    assert.deepEqual(stopOf(stateFrom('ao1'), 'push', 'W'), [31, 10, 0, undefined]);
    assert.deepEqual(stopOf(stateFrom('o1'), 'push', 'W'), [29, 10, 1, undefined]);
    assert.deepEqual(stopOf(stateFrom('o1', { at: at(30, 3) }), 'kick', 'NW'), [28, 1, 2, undefined]);
    assert.deepEqual(stopOf(stateFrom('o1', { at: at(4, 10) }), 'kick', 'W'), [0, 10, 4, 'for']);
    const flying = { ...stateFrom('1o', { at: at(74, 10) }), flight: { direction: 'E', squares: 5 } };
    assert.deepEqual(stopOf(flying), [78, 10, 3, 'against']);
  });

  test("takes an opponent's direction in its own frame", () => {
    const state = { ...stateFrom('o.1'), ourTurn: false };
    assert.deepEqual(TCL.forecast(state, 'kick', 'NW').ball, step(state.ball, opposite('NW'), 10));
  });

  test('orders the players by the turn at which each could kick forward', () => {
    const state = stateFrom(`
      . b . . 2
      . . o . .
      a . . . 1`);
    assert.deepEqual(TCL.forecast(state).arrivals.slice(0, 4), [
      { ours: false, player: 2, ticks: 3 },
      { ours: true, player: 1, ticks: 8 },
      { ours: false, player: 1, ticks: 9 },
      { ours: true, player: 2, ticks: 10 },
    ]);
  });

  test("makes a player wait for the ball, and counts the kicker's turn as spent", () => {
    const { arrivals } = TCL.forecast(stateFrom('a.........o1\n..2.........'), 'kick', 'W');
    const ticksOfOurs = (player) => arrivals.find((one) => one.ours && one.player === player).ticks;
    assert.deepEqual([ticksOfOurs(2), ticksOfOurs(1)], [10, 80]);
  });

  test('draws no random number, and leaves no trace on the pitch', () => {
    const model = forwardModel(setupFor({ rules: 'classic' }, { random: assert.fail }));
    const state = stateFrom('o1', { rules: 'classic', at: at(30, 1) });
    assert.deepEqual(model.forecast(state, 'push', 'S').ball, at(30, 2));
    const underThatSquare = stateFrom('1.o', { rules: 'classic', at: at(30, 1) });
    assert.deepEqual(model.step(underThatSquare, 'N').teammates[0], at(30, 1));
  });
});

test('a step changes nothing that it is given', () => {
  const state = stateFrom('o1');
  const copy = structuredClone(state);
  assert.notDeepEqual(TCL.step(state, 'W'), copy);
  assert.deepEqual(state, copy);
});

test('it names what is wrong with its input', () => {
  const state = stateFrom('o1');
  for (const [change, message] of [
    [{ teammates: [] }, /four teammates and four opponents/],
    [{ ball: at(30.5, 10) }, /the ball needs a whole x and y/],
    [{ ball: at(30, 0) }, /the ball cannot be at \(30, 0\)/],
    [{ opponents: state.opponents.with(2, at(79, 1)) }, /opponent 3 cannot be at \(79, 1\)/],
    [{ ball: at(31, 10) }, /the ball and teammate 1 are both at \(31, 10\)/],
    [{ player: 0 }, /a player, 1 to 4/],
    [{ tick: undefined }, /needs a tick/],
    [{ flight: { direction: 'up', squares: 2 } }, /a flight needs a direction/],
    [{ goal: 'for' }, /the point is over/],
  ])
    assert.throws(() => TCL.step({ ...state, ...change }, 'STAY'), message);
  assert.throws(() => TCL.step(state, 'kick'), /"kick" is not an action/);
  assert.throws(() => TCL.forecast(state, 'W'), /a 'kick' or a 'push', not "W"/);
  assert.throws(() => TCL.forecast(state, 'kick'), /a kick needs a direction/);
  assert.throws(() => forwardModel({ rules: 'tcl' }), /forwardModel needs all that create gets/);
});

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { setupOf } from '../../../src/game/driver.ts';
import { Game, teams } from '../../../src/index.ts';
import { distance, playerTracker } from '../../../src/kit/index.ts';
import { cellAt, xOf } from '../../../src/teams/champion/frozen/grid.ts';
import { ACTIONS, createObserver } from '../../../src/teams/champion/observer.ts';
import { certainly, chanceOf } from '../../../src/teams/champion/tracking/distribution.ts';
import { Hypothesis } from '../../../src/teams/champion/tracking/hypothesis.ts';
import { leaveBall } from '../../../src/teams/champion/tracking/outcomes.ts';

/** Yields the truth and the beliefs on each turn of the east team, whose frame is the real one. */
function* turnsOf(east, west, options) {
  const game = new Game({ points: 2, ...options });
  const setup = setupOf(game);
  const players = { east: east.create(setup), west: west.create(setup) };
  const [observer, kit] = [createObserver(setup), playerTracker(setup)];
  while (!game.result) {
    const view = game.observe();
    const action = players[game.turn.side].act(view);
    if (game.turn.side === 'east') {
      const believed = observer.look(view);
      kit.update(view, believed.ball);
      yield { truth: game.position, believed, kit };
      observer.note(ACTIONS.indexOf(action));
    }
    game.step(action);
  }
}

const isAmong = (squares, square) => squares.some((each) => distance(each, square) === 0);

for (const kickerFollows of [false, true]) {
  test(`it places rivals near the ball far better than the kit, with kickerFollows ${kickerFollows}`, () => {
    const missed = { own: 0, kit: 0 };
    let near = 0;
    // The table of habits was not counted on the Stoppers.
    for (const { truth, believed, kit } of turnsOf(teams.strikers, teams.stoppers, {
      seed: 3,
      kickerFollows,
    })) {
      for (const rival of truth.west.filter((square) => distance(square, truth.ball) <= 2)) {
        near++;
        missed.own += !isAmong(believed.rivals, rival);
        missed.kit += !isAmong(kit.opponents, rival);
      }
    }
    assert.ok(near > 200);
    assert.ok(missed.own < 0.08 * near && missed.own < missed.kit / 2, JSON.stringify({ near, ...missed }));
  });
}

test('it keeps the ball through jumps and teleports, against teams that keep to no habits', () => {
  let [turns, found] = [0, 0];
  for (const [east, west] of [
    [teams.random, teams.random],
    [teams.brutes, teams.brutes],
  ]) {
    for (const { truth, believed } of turnsOf(east, west, { seed: 1 })) {
      assert.ok(believed.certainty > 0 && believed.certainty <= 1);
      found += distance(believed.ball, truth.ball) === 0;
      if (++turns % 3300 === 0) break;
    }
  }
  assert.ok(found > 0.9 * turns, `${found} of ${turns}`);
});

test('a lost ball is not looked for in a goal, from where no search can play on', () => {
  const row = (x) => [3, 5, 7, 9].map((y) => ({ x, y }));
  for (const x of [1, 77]) {
    const position = { ball: { x, y: 27 }, east: row(x), west: row(40), turn: { side: 'east', player: 1 } };
    const game = new Game({ seed: 1, position });
    const observer = createObserver(setupOf(game));
    observer.look(game.observe());
    const columns = [];
    observer.tracker.forEachBall((cell) => columns.push(xOf(cell)));
    assert.ok(columns.length > 1 && columns.every((column) => column > 0 && column < 78), `${columns}`);
  }
});

test('a ball that stops shows that a rival is in its way, and one that flies on that none is', () => {
  const far = [1, 2, 3, 4].map((y) => cellAt(70, y));
  const [inLane, beside] = [cellAt(29, 10), cellAt(29, 11)];
  const rivals = [[inLane, 0.25, beside, 0.75], ...[1, 2, 3].map((y) => certainly(cellAt(5, y)))];
  const flying = Object.assign(new Hypothesis(cellAt(30, 10), 1, far, rivals), { direction: 6, left: 5 });
  const outcomes = [];
  leaveBall(flying, outcomes);
  assert.deepEqual(
    outcomes.map(({ ball, left, weight, rivals: [first] }) => [ball, left, weight, chanceOf(first, inLane)]),
    [
      [cellAt(30, 10), 0, 0.25, 1],
      [inLane, 4, 0.75, 0],
    ],
  );
});

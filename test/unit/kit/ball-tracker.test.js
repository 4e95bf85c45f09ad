import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import { FIELDS, inFrameOf } from '../../../src/game/field.ts';
import { NO_NOTES, Notebook } from '../../../src/game/notebook.ts';
import { Game, teams } from '../../../src/index.ts';
import { adjacentBall, ballTracker, directionTo, distance } from '../../../src/kit/index.ts';
import { bareBearings, visionErrors } from '../../../src/lab/cows/vision.ts';
import { at, IDLERS, mean, setupFor } from './support.js';

const expectedError = (tracker, ball) =>
  tracker.squares().reduce((sum, square) => sum + square.weight * distance(square, ball), 0);

/** Four players who stand round the middle of the field. */
const WATCHERS = [at(44, 4), at(58, 9), at(56, 18), at(42, 17)];

/** A tracker, and a way to show it the ball from a square of our choosing, a turn at a time. */
function rig(rules, firstTick = 100, draw = NO_NOTES.draw) {
  const tracker = ballTracker(setupFor({ rules }, { draw }));
  let tick = firstTick - 2;
  function show(ball, player) {
    const corner = (y) => [1, 2, 3, 4].map((x) => at(x, y));
    const position = {
      ball,
      east: [player, ...corner(1).slice(1)],
      west: corner(2),
      turn: { side: 'east', player: 1 },
    };
    tick += 2;
    return tracker.locate({ ...new Game({ rules, seed: 0, position }).observe(), tick });
  }
  const showAll = (ball) => WATCHERS.map((player) => show(ball, player));
  return { tracker, show, showAll };
}

/** Plays a game with a tracker looking over each side's shoulder, and reports every turn. */
function watch(rules, seed, team, onTurn, wanted = () => true) {
  const game = new Game({ rules, seed, points: 3 });
  const sides = {};
  for (const side of ['west', 'east'])
    sides[side] = { players: team.create(setupFor({ rules })), tracker: ballTracker(setupFor({ rules })) };
  let step = {};
  while (!game.result && game.ticks < 10_000) {
    const { side } = game.turn;
    const { players, tracker } = sides[side];
    const view = game.observe();
    if (wanted(view)) {
      const ball = inFrameOf(side, game.field, game.position.ball);
      onTurn({ view, tracker, ball, step, guess: tracker.locate(view) });
    }
    step = game.step(players.act(view));
  }
}

for (const [rules, limits] of Object.entries({
  classic: { error: 2, recovered: 4, centred: 4.5, oneInFour: 6 },
  tcl: { error: 0.5, recovered: 0.5, centred: 1, oneInFour: 2 },
})) {
  describe(rules, () => {
    test('its error against the true ball is small, and far less than that of bare bearings', () => {
      for (const [seed, id] of ['kickers', 'spaniels', 'rollers', 'wall'].entries()) {
        const side = seed % 2 === 0 ? 'west' : 'east';
        const [fuzzy, bare] = visionErrors(teams[id], side, { rules }, seed, [bareBearings(5)]).map(mean);
        assert.ok(fuzzy < limits.error && fuzzy < bare / 2, `${id}: ${fuzzy} against ${bare}`);
      }
    });

    test('every fuzzy ball fits the latest senses, and the answer is one of them', () => {
      const { width, height } = FIELDS[rules];
      watch(rules, 1, teams.spaniels, ({ view, tracker, guess }) => {
        const squares = tracker.squares();
        assert.ok(Math.abs(mean(squares.map(({ weight }) => weight)) * squares.length - 1) < 1e-9);
        assert.ok(squares.some((square) => distance(square, guess) === 0));
        for (const square of squares) {
          assert.ok(square.x > 0 && square.x < width - 1 && square.y > 0 && square.y < height - 1);
          assert.ok(square.weight <= squares[0].weight);
          assert.equal(directionTo(view, square), view.ballDirection);
          assert.equal(distance(view, square) === 1, adjacentBall(view) !== undefined);
          if (rules === 'tcl') assert.equal(distance(view, square), view.ballDistance);
        }
      });
    });

    test('each new wedge narrows it', () => {
      const { tracker, show } = rig(rules);
      const errors = WATCHERS.map((player) => {
        show(at(50, 12), player);
        return expectedError(tracker, at(50, 12));
      });
      assert.ok(errors[3] < errors[0] / 2, String(errors));
    });

    test('a sighting collapses it, and then it spreads again', () => {
      const { tracker, show, showAll } = rig(rules);
      showAll(at(50, 12));
      assert.deepEqual(show(at(20, 5), at(19, 6)), at(20, 5));
      assert.deepEqual(tracker.squares(), [{ x: 20, y: 5, weight: 1 }]);
      show(at(20, 5), at(20, 20));
      assert.ok(tracker.squares().length > 1);
      assert.equal(distance(tracker.squares()[0], at(20, 5)), 0);
    });

    test('it expects a teammate to kick, and follows the flight', () => {
      const { tracker, show } = rig(rules);
      show(at(50, 10), at(51, 10));
      const first = rules === 'classic' ? 47 : 48;
      for (const x of [first, first - 2, first - 4]) {
        show(at(x, 10), at(70, 10));
        assert.equal(distance(tracker.squares()[0], at(x, 10)), 0);
      }
    });

    test('it recovers from wedges that contradict all that it knew', () => {
      for (const start of [at(10, 10), at(75, 2), at(50, 21)]) {
        const { tracker, show, showAll } = rig(rules);
        show(start, at(start.x - 1, start.y));
        showAll(at(50, 12));
        showAll(at(50, 12));
        assert.ok(expectedError(tracker, at(50, 12)) < limits.recovered);
      }
    });

    test('it recovers from a jump within a round', () => {
      const errors = [];
      let ticksSinceJump = Infinity;
      for (let seed = 0; seed < 5; seed++) {
        watch(rules, seed, teams.kickers, ({ step, guess, ball }) => {
          ticksSinceJump = step.jump ? 0 : ticksSinceJump + 1;
          if (ticksSinceJump === 8) errors.push(distance(guess, ball));
        });
      }
      assert.ok(errors.length > 20, `${errors.length} jumps`);
      assert.ok(mean(errors) < limits.error, String(mean(errors)));
    });

    test('it goes to the centre at once after a teleport, on either side', () => {
      const { show } = rig(rules, 2998);
      show(at(5, 10), at(6, 10));
      assert.ok(Math.abs(show(at(39, 10), at(70, 10)).x - 39) <= 4);

      const errors = [];
      watch(rules, 2, IDLERS, ({ view, guess, ball }) => {
        if (view.tick >= 3000 && view.tick % 3000 < 8) errors.push(distance(guess, ball));
      });
      assert.equal(errors.length, 24);
      assert.ok(mean(errors) < limits.centred, String(mean(errors)));
    });

    test('it notices a kick-off without being told', () => {
      const errors = [];
      watch(rules, 3, teams.kickers, ({ view, guess, ball }) => {
        if (view.tick < 2) errors.push(Math.abs(guess.x - ball.x));
      });
      assert.ok(errors.length >= 6 && Math.max(...errors) <= 5, String(errors));
    });

    test('it still works when only one player asks it', () => {
      const errors = [];
      const note = ({ guess, ball }) => errors.push(distance(guess, ball));
      watch(rules, 4, teams.kickers, note, (view) => view.player === 2);
      assert.ok(mean(errors) < limits.oneInFour, String(mean(errors)));
    });

    test('it draws the wedge, what that cut away and what it left', () => {
      const notebook = new Notebook();
      const { tracker, show } = rig(rules, 0, notebook.draw);
      tracker.draw();
      assert.equal(notebook.turnPage(), undefined);

      const player = at(47, 4);
      show(at(39, 12), player);
      tracker.draw();
      const [oneEdge, otherEdge, cutAway, kept] = notebook.turnPage().marks;
      assert.deepEqual([oneEdge.from, otherEdge.from], [player, player]);
      const squaresOf = ({ cells }) =>
        Array.from({ length: cells.length / 3 }, (_, index) => at(...cells.slice(index * 3)));
      const fits = (square) =>
        directionTo(player, square) === 'SW' && (rules === 'classic' || distance(player, square) === 8);
      assert.ok(squaresOf(cutAway).length > 10 && !squaresOf(cutAway).some(fits));
      assert.ok(squaresOf(kept).length > 3 && squaresOf(kept).every(fits));
    });
  });
}

test('it draws its answer by weight', () => {
  const { tracker, show } = rig('classic');
  let expected = 0;
  let hits = 0;
  for (let turn = 0; turn < 1000; turn++) {
    const guess = show(at(50, 12), turn % 3 === 0 ? at(49, 12) : WATCHERS[turn % 4]);
    const [likeliest] = tracker.squares();
    if (likeliest.weight === 1) continue;
    expected += likeliest.weight;
    if (distance(guess, likeliest) === 0) hits++;
  }
  assert.ok(expected > 200 && Math.abs(hits - expected) < 40, `${hits} against ${expected}`);
});

test('an answer can be kept', () => {
  const { show } = rig('tcl');
  const first = show(at(20, 5), at(19, 6));
  show(at(30, 9), at(29, 9));
  assert.deepEqual(first, at(20, 5));
});

test('a view that points at no square still gets an answer', () => {
  const view = { x: 78, y: 10, tick: 50, ballDirection: 'E', around: { E: 'blocked' } };
  const { x, y } = ballTracker(setupFor({ rules: 'classic' })).locate(view);
  assert.ok(Number.isInteger(x) && Number.isInteger(y));
});

test('it says what it needs when it is given something else', () => {
  for (const wrong of [undefined, FIELDS.tcl, { field: FIELDS.tcl, random: Math.random }])
    assert.throws(() => ballTracker(wrong), /ballTracker needs all that create gets/);
});

import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import { Game, teams } from '../../../src/index.ts';
import { ballTracker, distance, drill, forwardModel, playerTracker } from '../../../src/kit/index.ts';
import { at, IDLERS, mean, setupFor, stateOf, VARIANTS } from './support.js';

/** Trackers look over one side's shoulder, and `measure` sees each turn before its action is noted. */
function measureTurns(variant, team, side, measure, isShown = () => true) {
  const game = new Game({ ...variant, seed: side === 'west' ? 1 : 2, points: 2 });
  const setup = setupFor(variant);
  const sides = { west: team.create(setup), east: team.create(setup) };
  const tracker = ballTracker(setup);
  const players = playerTracker(setup);
  const found = [];
  while (!game.result && game.ticks < 3000) {
    const view = game.observe();
    const action = sides[game.turn.side].act(view);
    if (game.turn.side === side && isShown(view)) {
      players.update(view, tracker.locate(view));
      found.push(measure({ players, view, truth: stateOf(game, side), flight: tracker.flight() }));
      assert.equal(players.noteAction(action), action);
    }
    game.step(action);
  }
  return found;
}

const errorOf = (guesses, squares) => mean(guesses.map((guess, index) => distance(guess, squares[index])));
const opponentError = ({ players, truth }) => errorOf(players.opponents, truth.opponents);

for (const variant of VARIANTS) {
  for (const side of ['west', 'east']) {
    describe(`${JSON.stringify(variant)} as ${side}`, () => {
      test('it nearly always has every teammate right, and opponents that chase close', () => {
        const errors = measureTurns(variant, teams.kickers, side, (turn) => [
          errorOf(turn.players.teammates, turn.truth.teammates),
          opponentError(turn),
        ]);
        assert.ok(mean(errors.map(([ours]) => ours)) < 0.03);
        assert.ok(mean(errors.map(([, theirs]) => theirs)) < (variant.rules === 'tcl' ? 0.6 : 2.5));
      });

      test('its state is one that the model accepts, and that shows what the player sees', () => {
        const model = forwardModel(setupFor(variant));
        measureTurns(variant, teams.spaniels, side, ({ players, view, flight }) => {
          const state = players.state(flight);
          const { x, y, player, tick, around } = model.view(state);
          assert.deepEqual(
            [x, y, player, tick, around],
            [view.x, view.y, view.player, view.tick, { ...view.around }],
          );
          if (variant.rules === 'classic') assert.equal(state.side, side);
        });
      });
    });
  }
}

test('under tcl no opponent is ever lost, even if turns are missed', () => {
  for (const every of [1, 2, 4, 7]) {
    const isShown = ({ tick }) => (tick >> 1) % every === 0;
    const leastChance = ({ players, truth }) =>
      Math.min(...truth.opponents.map((square, index) => players.opponentChance(square, index + 1)));
    assert.ok(Math.min(...measureTurns(VARIANTS[0], teams.rollers, 'west', leastChance, isShown)) > 0);
  }
});

test("the ball tracker's flight is the true one more often than not", () => {
  const flightsOf = ({ view, flight, truth }) => [flight, view.ballDistance > 1 && truth.flight];
  const flights = ['west', 'east'].flatMap((side) =>
    measureTurns(VARIANTS[0], teams.kickers, side, flightsOf),
  );
  const hits = flights
    .filter(([, real]) => real)
    .map(([guess, real]) => +(guess?.direction === real.direction));
  assert.ok(hits.length > 100 && mean(hits) > 0.5, String(mean(hits)));
});

describe('from a drawn position', () => {
  function trackerShown(rules, drawing) {
    const setup = setupFor({ rules });
    const { state } = drill(IDLERS, drawing, { rules, at: at(30, 10) });
    const players = playerTracker(setup);
    players.update(forwardModel(setup).view(state), state.ball);
    return players;
  }

  test('it finds an adjacent opponent, and gives no chance to other squares', () => {
    for (const rules of ['tcl', 'classic']) {
      const players = trackerShown(rules, 'o1c');
      assert.ok(Math.abs(players.opponentChance(at(32, 10)) - 1) < 1e-4);
      assert.deepEqual(
        [at(31, 11), at(-1, 10), at(31, 99)].map((square) => players.opponentChance(square)),
        [0, 0, 0],
      );
      assert.throws(() => players.opponentChance(at(32, 10), 0), /opponents are 1 to 4, not 0/);
    }
  });

  test('a noted action moves the player only if the rules would', () => {
    for (const [drawing, action, square] of [
      ['.o1', 'W', at(31, 10)],
      ['.o1', 'KICK', at(32, 10)],
      ['.o1', 'SE', at(33, 11)],
      ['o.1a', 'E', at(32, 10)],
    ]) {
      const players = trackerShown('tcl', drawing);
      players.noteAction(action);
      assert.deepEqual(players.teammates[0], square);
    }
  });
});

test('it says what it needs', () => {
  const players = playerTracker(setupFor({ rules: 'tcl' }));
  assert.throws(() => players.state(), /call update\(view, ball\) first/);
  assert.throws(() => players.update(new Game().observe()), /update needs the ball's square/);
  assert.throws(() => playerTracker(), /playerTracker needs all that create gets/);
});

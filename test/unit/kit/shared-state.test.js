import assert from 'node:assert/strict';
import { test } from 'node:test';
import { ballTracker, drill, forwardModel, playerTracker } from '../../../src/kit/index.ts';
import { IDLERS, setupFor, VARIANTS } from './support.js';

/** Every object that one game's team can get from the kit, other than through prototypes. */
function objectsHandedOut(variant) {
  const setup = setupFor(variant);
  const [tracker, players, model] = [ballTracker(setup), playerTracker(setup), forwardModel(setup)];
  const pitch = drill(IDLERS, 'a.o1', variant);
  const view = model.view(pitch.state);
  const kickOff = [...players.teammates, ...players.opponents];
  const ball = tracker.locate(view);
  players.update(view, ball);
  const state = players.state();
  const answers = [
    ball,
    tracker.squares(),
    state,
    model.step(state, 'KICK'),
    model.forecast(state, 'kick', 'W'),
  ];
  const reached = new Set([tracker, players, model, pitch, view, kickOff, answers]);
  for (const object of reached)
    for (const value of Object.values(object)) if (Object(value) === value) reached.add(value);
  return reached;
}

test('whatever two games both get from the kit is frozen, so neither can leave a message', () => {
  for (const variant of VARIANTS) {
    const first = objectsHandedOut(variant);
    const shared = [...objectsHandedOut(variant)].filter((object) => first.has(object));
    assert.ok(shared.length > 0);
    assert.deepEqual(
      shared.filter((object) => !Object.isFrozen(object)),
      [],
    );
  }
});

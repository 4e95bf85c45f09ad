import assert from 'node:assert/strict';
import { test } from 'node:test';
import { problemInParams, valuesOf } from '../../../src/game/params.ts';
import { playGame, teams } from '../../../src/index.ts';
import veterans, { paramsUnder } from '../../../src/lab/champion/tunable.ts';
import cows, { valuesFrom } from '../../../src/lab/cows/tunable.ts';
import { CHOICES } from '../../../src/teams/cows/choices.ts';

test("from their starting values, the lab's tunable teams play as the built-in ones do", () => {
  for (const rules of ['tcl', 'classic']) {
    const ticks = (west, values) =>
      playGame({ west, east: teams.wall, rules, seed: 1, points: 1, params: { west: values } }).ticks;
    assert.equal(ticks(cows, valuesFrom(CHOICES[rules])), ticks(teams.cows));
    const params = paramsUnder(rules);
    assert.equal(problemInParams(params), undefined);
    assert.equal(ticks({ ...veterans, params }, valuesOf(params)), ticks(teams.veterans));
  }
});

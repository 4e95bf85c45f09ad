import assert from 'node:assert/strict';
import { test } from 'node:test';
import { teams } from '../../dist/index.js';
import { RATINGS } from '../../dist/teams/ratings.js';
import { run, runJson } from '../support/cli.js';

const list = Object.entries(teams).map(([id, { name, description }]) => ({ id, name, description }));

test('teams --json lists the id, name and description of each built-in team', async () => {
  assert.deepEqual(await runJson(['teams']), list);
});

test('teams gives each team a line that starts with its id, and has its rating under the rules', async () => {
  for (const [rules, flags] of Object.entries({ tcl: [], classic: ['--rules', 'classic'] })) {
    const lines = (await run(['teams', ...flags])).stdout.trimEnd().split('\n');
    assert.deepEqual(
      lines.map((line) => line.split(/ {2,}/)),
      list.map(({ id, name, description }) => [id, name, `Elo ${RATINGS[id][rules]}`, description]),
    );
  }
});

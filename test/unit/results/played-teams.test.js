import assert from 'node:assert/strict';
import { test } from 'node:test';
import { readPlayedTeams } from '../../../src/results/played-teams.ts';
import { fixture } from '../../support/cli.js';

test('a list of played teams of version 1 opens', () => {
  assert.deepEqual(readPlayedTeams(fixture('formats/played-teams-1')), [
    { id: 'tuned.js', copy: 'entries/tuned-js-0123456789/tuned.js', values: { reach: 3 } },
  ]);
});

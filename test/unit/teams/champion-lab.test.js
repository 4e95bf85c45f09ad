import assert from 'node:assert/strict';
import { test } from 'node:test';
import { teams } from '../../../src/index.ts';
import { SPARRING } from '../../../src/lab/champion/sparring.ts';
import { playSeries } from '../../../src/lab/cows/series.ts';
import { leagueTable, playLeague, ratingsOf } from '../../../src/lab/league.ts';

test('the sparring teams are real opposition: under tcl all but the bunker beat the Rollers', () => {
  const { bunker, ...others } = SPARRING;
  for (const [id, team] of Object.entries(others)) {
    assert.equal(playSeries(team, teams.rollers, 1, { rules: 'tcl', seed: 1, points: 3 }).wins, 2, id);
  }
});

test('the league table has shares of the points, and a dash where nobody scored', () => {
  const statues = { name: 'Statues', create: () => ({ act: () => 'STAY' }) };
  const league = playLeague({ a: statues, b: statues, kickers: teams.kickers }, 'tcl', 2);
  assert.deepEqual(leagueTable(league, 'tcl').split('\n'), [
    '| tcl | `a` | `b` | `kickers` |',
    '| --- | --- | --- | --- |',
    '| `a` | - | - | 0 |',
    '| `b` | - | - | 0 |',
    '| `kickers` | 100 | 100 | - |',
  ]);
});

test('ten points to one is a gap of 400 from the anchor', () => {
  const league = {
    ids: ['weak', 'strong'],
    points: [
      [0, 1000],
      [10_000, 0],
    ],
  };
  assert.deepEqual(ratingsOf(league, 'weak', 1500), { weak: 1500, strong: 1900 });
});

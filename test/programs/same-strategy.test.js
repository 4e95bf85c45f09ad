import assert from 'node:assert/strict';
import { readdirSync } from 'node:fs';
import { extname, join } from 'node:path';
import { test } from 'node:test';
import { loadTeams } from '../../dist/run/load.js';
import { playOne } from '../../dist/run/runners.js';
import { fixture } from '../support/cli.js';
import { needsCompiler } from '../support/compiler.js';
import { needs } from '../support/programs.js';

const FOLDER = fixture('same-strategy');
const ORIGINAL = 'team.ts';
/** The test options of each file or folder that needs something besides Node. */
const NEEDS = { '.c': needsCompiler, '.py': needs('python3'), '.tcl': needs('tclsh') };

const GAMES = ['tcl', 'classic'].flatMap((rules) =>
  ['west', 'east'].map((side) => ({ rules, side, kickerFollows: false, points: 2, seed: 2 })),
);

async function gamesOf(name) {
  const [team, opponent] = await loadTeams([join(FOLDER, name), join(FOLDER, ORIGINAL)]);
  const games = [];
  for (const { side, ...settings } of GAMES) {
    const { result, actions, notes } = await playOne(
      { west: opponent, east: opponent, [side]: team, settings },
      'notes',
    );
    games.push({ result, actions: actions.join(''), log: notes.flatMap(({ log }) => log) });
  }
  return games;
}

const expected = await gamesOf(ORIGINAL);

test('the strategy plays whole games, and logs its checksum', () => {
  assert.ok(expected.some(({ result }) => result.west.score > 0 && result.east.score > 0));
  for (const { result, log } of expected) {
    assert.equal(result.ending, 'points');
    assert.match(log.join('\n'), /^whim \d+\nwhim \d+$/);
  }
});

for (const name of readdirSync(FOLDER).filter((found) => found !== ORIGINAL)) {
  test(`${name} plays the games of ${ORIGINAL}, tick for tick`, NEEDS[extname(name)] ?? {}, async () => {
    assert.deepEqual(await gamesOf(name), expected);
  });
}

import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { packTeam } from '../../dist/pack/pack.js';
import { importsBuiltInTeams } from '../../dist/pack/script/bundle.js';
import { run, scratch } from '../support/cli.js';
import { student, tournamentArguments } from '../support/tournament.js';

const IMPORTERS = {
  'named.js': "import { teams } from 'gridsoccer'; export default { ...teams.champion };",
  'renamed.js':
    "import { teams as t } from 'gridsoccer'; export default { create: (s) => t.cows.create(s) };",
  'computed.js': "import * as all from 'gridsoccer'; export default all[['tea', 'ms'].join('')].cows;",
  'required.cjs': "module.exports = require('gridsoccer').teams.cows;",
  'helped.js': "import { teams } from './helper.js'; export default teams.cows;",
};
const INNOCENT = {
  'engine.js': "import { Game } from 'gridsoccer'; export default { create: () => new Game({}) };",
  'namespace.js': "import * as all from 'gridsoccer'; export default { create: () => new all.Game({}) };",
  'unused.js': "import { teams } from 'gridsoccer'; export default {};",
  'words.ts':
    "import type { Team } from 'gridsoccer'; const teams = 'teams.champion'; export default { teams };",
};

test('a team imports the built-in teams if its code can reach them, however it is written', async (t) => {
  const folder = scratch(t, { ...IMPORTERS, ...INNOCENT, 'helper.js': "export * from 'gridsoccer';" });
  for (const name of Object.keys({ ...IMPORTERS, ...INNOCENT }))
    assert.equal(importsBuiltInTeams((await packTeam(join(folder, name))).code), name in IMPORTERS, name);
});

test('a tournament plays copies, tells the instructor, and publishes no word of it', async (t) => {
  const cwd = scratch(t, {
    'class/a.ts': student('Same'),
    'class/b/main.ts': student('Same'),
    'class/c.ts': student('Same', 0.1),
    'class/d.js': IMPORTERS['renamed.js'],
  });
  const { stdout, stderr } = await run(tournamentArguments('class', '--jobs', 1, '--json'), { cwd });
  const { standings, copies } = JSON.parse(stdout);
  assert.equal(standings.length, 4);
  assert.deepEqual(copies, { builtIn: ['d.js'], identical: [['a.ts', 'b']] });
  assert.match(stderr, /import the built-in teams: d\.js\n.*identical: a\.ts, b\n/);
  const pages = readdirSync(join(cwd, 'results/site/teams')).map((name) => `site/teams/${name}`);
  for (const name of ['standings.csv', 'games.csv', 'site/index.html', ...pages])
    assert.doesNotMatch(readFileSync(join(cwd, 'results', name), 'utf8'), /identical|built-in/);
});

import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join, relative } from 'node:path';
import { describe, test } from 'node:test';
import { findEntry } from '../../../src/pack/entry.ts';
import { packTeam } from '../../../src/pack/pack.ts';
import { ROOT, scratch } from '../../support/cli.js';

const [TS, JS, PY, TCL, C] = ['ts', 'js', 'py', 'tcl', 'c'].map((ending) =>
  readFileSync(join(ROOT, `starters/team.${ending}`), 'utf8'),
);
const PROGRAM = readFileSync(join(ROOT, 'test/fixtures/programs/kickers.sh'), 'utf8');

function check(cases) {
  for (const [entry, files] of cases) {
    test(`${Object.keys(files).join(' + ')}: ${entry}`, (t) => {
      const folder = join(
        scratch(t, Object.fromEntries(Object.entries(files).map(([name, text]) => [`ana/${name}`, text]))),
        'ana',
      );
      assert.equal(relative(folder, findEntry(folder).entry), entry);
    });
  }
}

describe('the one file that defines a team is the entry', () => {
  check([
    [
      'chasers.py',
      { 'chasers.py': PY, 'plot.js': 'const chart = Object.create(null);\nmodule.exports = chart;' },
    ],
    ['src/index.ts', { 'eslint.config.js': "export default [{ files: ['**/*.ts'] }];", 'src/index.ts': TS }],
    [
      'src/index.ts',
      { 'eslint.config.js': "import rules from './rules.json';\nexport default rules;", 'src/index.ts': TS },
    ],
    [
      'chasers.py',
      {
        'chasers.py': PY,
        'plot.js': "const data = require('./data.json');\nmodule.exports = () => data;",
        'data.json': '{}',
      },
    ],
    ['chasers.py', { 'chasers.py': PY, 'plot.js': 'const create = 1;\nexport default create + 1;' }],
    ['Team.ts', { 'Team.ts': TS, 'helper.ts': 'export const reach = 3;' }],
    ['mine2.ts', { 'mine2.ts': TS, 'mine2.test.ts': "import mine from './mine2.ts';\nmine.create({});" }],
    ['src/team.py', { 'src/team.py': PY, 'docs/report.md': '# Report' }],
    ['src/bot.py', { 'src/bot.py': PY, 'tests/test_bot.py': PY, 'main.py': 'import src.bot' }],
    ['mine.ts', { 'mine.ts': TS, run: '#!/bin/sh\ngridsoccer play mine.ts cows\n' }],
    ['mine.py', { 'mine.py': PY, 'run.py': 'import mine' }],
    ['mine.js', { 'mine.js': JS, 'main.js': "import mine from './mine.js';\nconsole.log(mine.name);" }],
    [
      'mine.ts',
      {
        'base.ts': TS,
        'mine.ts': "import base from './base.ts';\nexport default { ...base, name: 'Mine' };",
      },
    ],
    ['code/players.c', { 'code/players.c': C, 'notes/a.txt': '' }],
    ['a/b/c/mine.tcl', { 'a/b/c/mine.tcl': TCL, 'plot.py': 'print(1)' }],
    ['#1 team.js', { '#1 team.js': JS }],
    ['GridSoccer.py', { 'GridSoccer.py': PY }],
    [
      'src/index.ts',
      {
        'src/index.ts': "import { make } from './make.ts';\nexport default make();",
        'src/make.ts': 'export const make = () => ({ create() {} });',
        'docs/a.md': '',
      },
    ],
  ]);
});

describe('a folder that played in the first release keeps its entry', () => {
  check([
    ['index.ts', { 'index.ts': TS, 'old.ts': TS, 'main.py': PY }],
    ['index.ts', { 'index.ts': "export { default } from './real.ts';", 'real.ts': TS }],
    [
      'index.ts',
      { 'index.ts': "import { teams } from 'gridsoccer';\nexport default teams.wall;", 'old.ts': TS },
    ],
    ['team.ts', { 'team.js': JS, 'team.ts': TS, 'main.ts': TS }],
    ['team.py', { 'team.py': 'from v2 import MyTeam', 'v1.py': PY, 'v2.py': PY }],
    ['index.ts', { 'index.ts': 'class Mine { create() {} }\nexport = new Mine();', 'old.ts': TS }],
    ['ana.js', { 'ana.js': JS, 'other.js': JS }],
    ['mine.ts', { 'mine.ts': TS, 'mine.py': PY, 'old/index.ts': TS }],
    ['bot.py', { 'a.ts': TS, 'b.ts': '', 'bot.py': PY }],
    ['mine.py', { 'mine.py': PY, 'main.py': 'from mine import MyTeam' }],
    ['main.py', { 'main.py': 'from agents.mine import MyTeam', 'agents/mine.py': PY }],
    ['__init__.py', { '__init__.py': 'from .core.players import MyTeam', 'core/players.py': PY }],
    ['main.c', { 'main.c': '#include "players.h"', 'players.c': C, 'plot.js': JS }],
    ['main.tcl', { 'main.tcl': 'source players.tcl', 'players.tcl': TCL }],
    ['run', { run: PROGRAM, 'team.py': PY }],
    ['run', { run: '#!/bin/sh\nexec sh bot.txt\n', 'bot.txt': PROGRAM, 'team.py': PY }],
    ['inner/main.ts', { 'inner/main.ts': TS, '__MACOSX/x': '', 'README.md': '' }],
  ]);
});

test('a broken entry file is still the entry, so that its mistake is named', async (t) => {
  await assert.rejects(packTeam(scratch(t, { 'index.ts': '\n{{', 'helper.ts': '' })), /index\.ts:2/);
});

test('rival teams are all named, with what to do', async (t) => {
  await assert.rejects(packTeam(scratch(t, { 'team (1).py': PY, 'team (2).py': PY })), {
    message:
      'several files define a team: team (1).py, team (2).py. Remove all but one, or name that one team.py.',
  });
});

test('a base class that is taken for the team is warned of', async (t) => {
  const { warnings } = await packTeam(
    scratch(t, { 'base.py': PY, 'team.py': 'from base import MyTeam\nclass Mine(MyTeam): pass' }),
  );
  assert.deepEqual(warnings, [
    'base.py is the team that plays. If you meant the class in team.py, write it as class Name(Base, Team).',
  ]);
});

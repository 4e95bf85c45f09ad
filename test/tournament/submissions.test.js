import assert from 'node:assert/strict';
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { LINUX, PYTHON } from '../programs/support.js';
import { ROOT, run, runJson, scratch } from '../support/cli.js';
import { hold, readCsv, student, tournamentArguments } from '../support/tournament.js';

const PY = readFileSync(join(ROOT, 'starters/team.py'), 'utf8');
const JS = readFileSync(join(ROOT, 'starters/team.js'), 'utf8');
const BRIEF = ['--games', 2, '-p', 1, '--trust'];
const ids = (list) => list.map(({ id }) => id).sort();
const inClass = (files) =>
  Object.fromEntries(Object.entries(files).map(([name, text]) => [`class/${name}`, text]));

test('oddly named teams play, and all else that could be work is mentioned', PYTHON, async (t) => {
  const reports = Array.from({ length: 9 }, (_, index) => `report ${index}.pdf`);
  const cwd = scratch(t, {
    'package.json': '{ "broken',
    ...inClass({
      'GridSoccer.py': PY,
      '#1 team.js': `import './helper.js';\n${JS}`,
      '~bo/index.ts': student('Bo'),
      'helper.js': '',
      'cy.ts.bak': student('Cy'),
      '.di.py': PY,
      'gridsoccer.py': readFileSync(join(ROOT, 'python/gridsoccer/_contract.py')),
      '.DS_Store': '',
      ...Object.fromEntries(reports.map((name) => [name, ''])),
    }),
  });
  const { standings, rejected, ignored } = await hold(cwd, 'class', ...BRIEF);
  assert.deepEqual([ids(standings), rejected], [['#1 team.js', 'GridSoccer.py', '~bo'], []]);
  assert.deepEqual(ids(ignored), ['.di.py', 'cy.ts.bak', 'helper.js', ...reports]);
  const { stderr } = await run(tournamentArguments('class', ...BRIEF), { cwd });
  for (const id of ids(ignored)) assert.ok(stderr.includes(id), id);
  assert.match(stderr, /as a helper of #1 team\.js: helper\.js/);
});

test("classmates' names hide neither Python's modules nor a team's helpers", PYTHON, async (t) => {
  const cwd = scratch(
    t,
    inClass({
      'a.py': `import math, statistics, queue\nassert math.pi and statistics.mean and queue.Queue\n${PY}`,
      'math/index.ts': student('Math'),
      'math/plot.py': '',
      'statistics.py': PY,
      'queue.py': 'broken(',
      'b.js': `import { reach } from './util';\nreach.toFixed();\n${JS}`,
      'util.js': 'export const reach = 3;',
      'util.ts': student('Util'),
    }),
  );
  const { standings, rejected } = await hold(cwd, 'class', ...BRIEF);
  assert.deepEqual(ids(standings), ['a.py', 'b.js', 'math', 'statistics.py', 'util.ts']);
  assert.deepEqual(ids(rejected), ['queue.py']);
});

test('a name that is not UTF-8 is listed, and the rest play', LINUX, async (t) => {
  const cwd = scratch(t, inClass({ 'ana.ts': student('Ana'), 'bo/notes.txt': '' }));
  for (const name of ['Jos\xe9', 'Jos\xe8', 'bo/\xe9quipe']) {
    const folder = Buffer.concat([Buffer.from(join(cwd, 'class/')), Buffer.from(name, 'latin1')]);
    mkdirSync(folder);
    writeFileSync(Buffer.concat([folder, Buffer.from('/index.ts')]), student('Latin'));
  }
  const { standings, held } = await hold(cwd, 'class', 'wall', ...BRIEF);
  assert.deepEqual(
    [ids(standings), ids(held)],
    [
      ['ana.ts', 'wall'],
      ['Jos\\xe8', 'Jos\\xe9', 'bo'],
    ],
  );
  for (const { reason } of held) assert.match(reason, /its name is not in UTF-8\. Rename it\./);
});

test('teams deep in their folders play, and their kept copies play the same games', PYTHON, async (t) => {
  const cwd = scratch(
    t,
    inClass({
      'ana/src/index.ts': `import idleness from '../data/idleness.json';\n${student('Ana', 'idleness')}`,
      'ana/data/idleness.json': '0.2',
      'ana/eslint.config.js': 'export default [];',
      'bo/src/team.py': `import near, far\nfrom . import near\nopen("docs/weights.txt")\n${PY}`,
      'bo/src/near.py': '',
      'bo/far.py': '',
      'bo/docs/weights.txt': '',
    }),
  );
  assert.deepEqual(ids((await hold(cwd, 'class', ...BRIEF)).standings), ['ana', 'bo']);
  const [game] = readCsv(cwd, 'games.csv');
  const again = await runJson(game.command.split(' ').slice(1), { cwd: join(cwd, 'results') });
  assert.deepEqual([again.ending, String(again.ticks)], ['points', game.ticks]);
});

test(
  'a file in another encoding is refused with what to do, or is warned of if it loads',
  PYTHON,
  async (t) => {
    const utf16 = (text) => Buffer.from(`\ufeff${text}`, 'utf16le');
    const latin1 = (text) => Buffer.from(text.replace('My Team', 'Équipe'), 'latin1');
    const cwd = scratch(
      t,
      inClass({
        'a.js': utf16(JS),
        'b.py': utf16(PY),
        'c.py': latin1(PY),
        'd/mine.js': utf16(JS),
        'd/helper.js': '',
        'e.js': latin1(JS),
        'f.py': latin1(`# coding: latin-1\n${PY}`),
      }),
    );
    const { stdout, stderr } = await run(tournamentArguments('class', ...BRIEF, '--json'), { cwd });
    const { standings, rejected } = JSON.parse(stdout);
    assert.deepEqual(ids(standings), ['e.js', 'f.py']);
    assert.deepEqual(
      rejected.map(({ message }) => message.split(' As it is: ')[0]),
      ['a.js', 'b.py', 'c.py', 'mine.js'].map((name) => `${name} is not in UTF-8. Save it as UTF-8.`),
    );
    for (const name of ['e.js', 'f.py'])
      assert.ok(stderr.includes(`warning: ${name}: ${name} is not in UTF-8`), stderr);
    const played = await run(['play', 'class/e.js', 'wall', '-d', '-p', 1], { cwd });
    assert.match(played.stderr, /^warning: e\.js is not in UTF-8\. Save it as UTF-8\./);
  },
);

import assert from 'node:assert/strict';
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { ROOT, run, runJson, scratch } from '../support/cli.js';
import { filesIn, notebookOf, tarOf, within, zipOf } from '../support/downloads.js';
import { needs } from '../support/programs.js';
import { readCsv } from '../support/tournament.js';

const PYTHON = needs('python3');
const IMPORT = 'from gridsoccer import Team, play_game';
const team = (name, answer = '"KICK" if view.adjacent_ball else view.ball_direction') =>
  `class ${name}(Team):\n    name = "${name}"\n    def act(self, view):\n        return ${answer}\n`;
const file = (...classes) => ['from gridsoccer import Team', ...classes].join('\n');
const CELLS = ['!pip install gridsoccer', `${IMPORT}\n${team('Book')}`, 'play_game(Book, "cows")'];
const BRIEF = ['--out', 'results', '--games', 2, '-p', 1, '--seed', 1, '--trust'];
const byStudent = (list, field) => Object.fromEntries(list.map((each) => [each.students[0].id, each[field]]));

test('what students hand in plays, or is held until a decision settles it', PYTHON, async (t) => {
  const cwd = scratch(t, {
    'mail/sent.py': file(team('Sent')),
    ...within('class', {
      'a_1001_501_Copy of Project.ipynb': notebookOf(...CELLS),
      'b_1002_502_project.py': CELLS.join('\n'),
      'c_1003_503_work.tar.gz': tarOf({ 'w/mine.py': file(team('Mine')), 'w/old.py': file(team('Old')) }),
      'd_1004_504_two.py.txt': file(team('First'), team('Second')),
      'e_1005_505_work.7z': '7z',
      'f_1006_506_stale.ipynb': notebookOf(IMPORT, 'class Stale(Team) pass', team('Stale')),
    }),
  });
  const tournament = () => runJson(['tournament', 'class', ...BRIEF], { cwd });
  const first = await tournament();
  assert.deepEqual(byStudent(first.standings, 'name'), { 1001: 'Book', 1002: 'Book' });
  const reasons = byStudent(first.held, 'reason');
  assert.deepEqual([Object.keys(reasons), first.rejected], [['1003', '1004', '1005', '1006'], []]);
  assert.match(reasons[1003], /w\/mine\.py, w\/old\.py/);
  assert.match(reasons[1004], /First, Second/);
  assert.match(reasons[1006], /^stale\.ipynb\[cell 3\]:1(:\d+)?: SyntaxError/);

  const decisions = '1003:\n  use: w/old.py\n1004:\n  use: Second\n1005:\n  use: ../mail/sent.py\n';
  writeFileSync(join(cwd, 'results/decisions.yml'), decisions);
  const second = await tournament();
  assert.deepEqual(byStudent(second.standings, 'name'), {
    1001: 'Book',
    1002: 'Book',
    1003: 'Old',
    1004: 'Second',
    1005: 'Sent',
  });
  const games = readCsv(cwd, 'private/games.csv');
  const game = games.find(({ command }) => command.includes('old.py') && command.includes('::Second'));
  const again = await runJson(game.command.split(' ').slice(1), { cwd: join(cwd, 'results') });
  assert.deepEqual([again.west.name, again.east.name].sort(), ['Old', 'Second']);

  const sources = join(cwd, 'results/private/sources');
  const aliases = byStudent(second.standings, 'alias');
  assert.equal(readdirSync(join(sources, 'python')).length, 6);
  assert.deepEqual(Object.keys(filesIn(join(sources, 'python-base'))), ['team.py']);
  assert.match(
    readFileSync(join(sources, 'python', aliases[1001], 'Copy_of_Project.py'), 'utf8'),
    /^class Book/m,
  );
});

test('data among lone files is held until it is accepted', PYTHON, async (t) => {
  const cwd = scratch(
    t,
    within('class', {
      'ana.py': file('open("table.json").read()', team('Ana')),
      'cy.py': file(team('Cy')),
      'table.json': '{}',
    }),
  );
  const tournament = () => runJson(['tournament', 'class', 'wall', ...BRIEF], { cwd });
  assert.match((await tournament()).held[0].reason, /it names table\.json/);
  writeFileSync(join(cwd, 'results/decisions.yml'), 'ana.py:\n  accept: missing-files\n');
  assert.ok((await tournament()).standings.some(({ id }) => id === 'ana.py'));
});

test('a lone file is held if it names data that it is not given', PYTHON, async (t) => {
  const cwd = scratch(
    t,
    within('class', {
      'large.py': file('open("q.bin")', team('Large')),
      'quiet.py': file('import os; os.path.exists("moves.csv"), "model.zip"', team('Quiet')),
      'q.bin': Buffer.alloc(11_000_000),
      'moves.csv': 'name,move\n',
      'model.zip': zipOf({ 'policy.pth': 'weights' }),
    }),
  );
  const tournament = () => runJson(['tournament', 'class', 'wall', 'kickers', ...BRIEF], { cwd });
  const { held, rejected } = await tournament();
  assert.deepEqual([held.map(({ id }) => id), rejected], [['large.py', 'quiet.py'], []]);
  const causes = [
    /it names q\.bin, but .* 10 MB/,
    /it names moves\.csv.*model\.zip, but .* looks like a roster/,
  ];
  for (const [index, { id, reason }] of held.entries()) {
    assert.match(reason, causes[index]);
    const { stdout, stderr } = await run(['check', join('class', id), '-p', 1], { cwd });
    assert.match(stdout + stderr, causes[index]);
  }
  const decisions = 'large.py:\n  accept: lacking-data\nquiet.py:\n  accept: lacking-data\n';
  writeFileSync(join(cwd, 'results/decisions.yml'), decisions);
  const accepted = await tournament();
  assert.deepEqual([accepted.held.map(({ id }) => id), accepted.rejected], [['large.py'], []]);
  assert.ok(accepted.standings.some(({ id }) => id === 'quiet.py'));
});

test('a notebook is held if it loads too slowly, or if its games may have trained it', PYTHON, async (t) => {
  const learner = `${team('Learner', 'self.table.setdefault(view.x, "E")')}    table = {}`;
  const cwd = scratch(
    t,
    within('class', {
      'learner.ipynb': notebookOf(IMPORT, learner, 'play_game(Learner, "cows")'),
      'slow.ipynb': notebookOf(IMPORT, 'WAY = sum(iter(int, 1))', team('Slow', 'WAY')),
    }),
  );
  const tournament = () =>
    runJson(['tournament', 'class', 'wall', 'kickers', ...BRIEF, '--load-ms', 1000], { cwd });
  const [trained, slow] = (await tournament()).held;
  assert.match(trained.reason, /^learner\.ipynb\[cell 4\]:1 is not run.* changed table/);
  assert.match(slow.reason, /loading took more than 1000 ms/);
  writeFileSync(join(cwd, 'results/decisions.yml'), 'learner.ipynb:\n  accept: notebook\n');
  assert.deepEqual(
    (await tournament()).held.map(({ id }) => id),
    ['slow.ipynb'],
  );
});

test('`check` and `play` take what `grade` takes', PYTHON, async (t) => {
  const cwd = scratch(t, {
    'a.py.txt': file(team('Text')),
    'b.zip': zipOf({ 'w/team.py': file(team('Zipped')) }),
    'c.tar.gz': tarOf({ 'mine.py': file(team('Mine')), 'old.py': file(team('Old')) }),
  });
  const { west, east } = await runJson(['play', 'a.py.txt', 'c.tar.gz::old.py', '-p', 1], { cwd });
  assert.deepEqual([west.name, east.name], ['Text', 'Old']);
  assert.equal((await runJson(['check', 'b.zip', '-p', 1], { cwd })).name, 'Zipped');
  const { stderr } = await run(['check', 'c.tar.gz'], { cwd });
  assert.match(stderr, /cannot load c\.tar\.gz: several files define a team: mine\.py, old\.py/);
});

test("the manual's notebook plays as it is", PYTHON, async () => {
  const { fault } = await runJson([
    'play',
    join(ROOT, 'examples/first-team.ipynb'),
    'wall',
    '-p',
    1,
    '-s',
    1,
  ]);
  assert.ok(!fault);
});

test('`play` takes a notebook, and a fault in a game names its cell', PYTHON, async (t) => {
  const cwd = scratch(t, { 'a.ipynb': notebookOf(...CELLS, team('Book', '1 / 0')) });
  const { stdout, stderr } = await run(['play', 'a.ipynb', 'wall', '-d', '-p', 1], { cwd });
  assert.match(stdout + stderr, /a\.ipynb\[cell 5\]:4: ZeroDivisionError/);
});

import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { readdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { fixture, ROOT, run, runJson, scratch } from '../support/cli.js';

for (const [path, ...flags] of [['mine.ts'], ['mine.js'], ['teams/les bleus', '--language', 'js']]) {
  test(`new ${path} writes a team that beats random`, async (t) => {
    const cwd = scratch(t);
    assert.equal((await run(['new', path, ...flags], { cwd })).status, 0);
    const { wins } = await runJson(['compare', path, 'random', '--games', 10, '-s', 1], { cwd });
    assert.equal(wins, 10);
  });
}

test('new never overwrites a team or a tsconfig.json', async (t) => {
  const cwd = scratch(t, { 'mine.ts': 'precious', 'old/index.js': 'precious', 'tsconfig.json': '{}' });
  for (const path of ['mine.ts', 'old']) {
    const { status, stderr } = await run(['new', path], { cwd });
    assert.equal(status, 2);
    assert.match(stderr, /already/);
  }
  assert.match((await run(['new', 'other.ts'], { cwd })).stdout, /Left tsconfig.json as it is/);
  assert.deepEqual(
    ['mine.ts', 'tsconfig.json'].map((name) => readFileSync(join(cwd, name), 'utf8')),
    ['precious', '{}'],
  );
});

test('a team named like a built-in one is told apart from it in the next steps', async (t) => {
  const { stdout } = await run(['new', 'wall'], { cwd: scratch(t) });
  assert.match(stdout, /gridsoccer play \.\/wall random\n +gridsoccer analyze \.\/wall builtin:wall\n$/);
});

test('new replaces no empty file or link, and says when a file is in the way of its folder', async (t) => {
  const cwd = scratch(t, { 'empty.ts': '', notes: 'precious' });
  symlinkSync('nowhere.ts', join(cwd, 'link.ts'));
  for (const path of ['empty.ts', 'link.ts', 'notes', 'notes/more/mine.ts']) {
    const { status, stderr } = await run(['new', path], { cwd });
    assert.equal(status, 2);
    assert.match(stderr, /^error: cannot write .*(exists already|not a directory)/);
  }
  assert.deepEqual(readdirSync(cwd).sort(), ['empty.ts', 'link.ts', 'notes']);
});

test("a new team's editor knows the types, with nothing installed beside it", async (t) => {
  const cwd = scratch(t);
  await run(['new', 'mine.ts'], { cwd });
  const typeErrors = () =>
    spawnSync(process.execPath, [join(ROOT, 'node_modules/typescript/bin/tsc')], { cwd, encoding: 'utf8' })
      .stdout;
  assert.equal(typeErrors(), '');
  writeFileSync(
    join(cwd, 'mine.ts'),
    readFileSync(join(cwd, 'mine.ts'), 'utf8').replace('view.ballDirection', 'view.ballDirecton'),
  );
  assert.match(typeErrors(), /ballDirecton/);
});

test('check passes a sound team, with its times and whether a seed repeats', async () => {
  const { status, stdout } = await run(['check', join(ROOT, 'starters/team.ts'), '-p', 1]);
  assert.equal(status, 0);
  for (const line of [
    /as west against/,
    /as east against/,
    /Time per turn +[\d.]+ of 10 ms +<?\d+%/,
    /Seed repeats +yes/,
  ])
    assert.match(stdout, line);
});

test('check exits 1 for a team that would forfeit, and 2 for one that does not load', async (t) => {
  const forfeits = await run(['check', fixture('bad-teams/throws.js'), '--json']);
  assert.equal(forfeits.status, 1);
  assert.deepEqual(
    JSON.parse(forfeits.stdout).faults.map(({ side }) => side),
    ['west', 'east'],
  );

  const broken = await run(['check', 'broken.ts'], { cwd: scratch(t, { 'broken.ts': '\nconst x = ;' }) });
  assert.equal(broken.status, 2);
  assert.match(broken.stderr, /broken\.ts:2:11: .*\n +2 \| const x = ;\n +\| {11}\^\n$/);
});

test('with --trust, a debugger stops in the team and finds its source', async (t) => {
  const cwd = scratch(t, {
    'mine.ts': "export default { name: 'Mine', create() {\n  debugger;\n  return { act: () => 'W' };\n} };",
    'debug.cjs': `const session = new (require('node:inspector').Session)();
      session.connect();
      const maps = new Map();
      session.on('Debugger.scriptParsed', ({ params }) => maps.set(params.scriptId, params.sourceMapURL));
      session.on('Debugger.paused', ({ params: { callFrames: [{ location }] } }) => {
        const map = JSON.parse(atob(maps.get(location.scriptId).split(',')[1]));
        const { originalSource, originalLine } = new (require('node:module').SourceMap)(map).findEntry(location.lineNumber, location.columnNumber);
        console.error('paused in', decodeURI(map.sourceRoot + originalSource), originalLine + 1);
      });
      session.post('Debugger.enable');`,
  });
  const { stderr } = await run(['play', 'mine.ts', 'kickers', '-p', 1, '--trust'], {
    cwd,
    env: { ...process.env, NODE_OPTIONS: '--require ./debug.cjs' },
  });
  assert.ok(stderr.includes(`${cwd}/mine.ts 2`), stderr);
});

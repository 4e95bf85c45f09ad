// Runs pytest, and installs the package as its users do: from a clone that has not been built.
import assert from 'node:assert/strict';
import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import {
  cpSync,
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { basename, join } from 'node:path';
import { describe, test } from 'node:test';
import { pathToFileURL } from 'node:url';
import { gunzipSync } from 'node:zlib';
import { playGame, teams } from '../../dist/index.js';
import { findCompiler } from '../../dist/pack/c/compiler.js';
import { ROOT, run, scratch } from '../support/cli.js';
import { needsCompiler } from '../support/compiler.js';
import { chaser, ROSTER, readLinks } from '../support/league.js';
import { findProgram, needs, skipUnless } from '../support/programs.js';
import { owned, startServer } from '../support/queue.js';
import { attempt, output } from './support.js';

const SCRIPT = `
import gridsoccer
from gridsoccer import kit
from mine import MyTeam
assert "site-packages" in gridsoccer.__file__
print(gridsoccer.play_game(MyTeam, "cows", seed=7, points=1).ticks)
`;
const STARTER = readFileSync(join(ROOT, 'starters/team.py'), 'utf8');
const ONE_POINT = ['--seed', 7, '--points', 1];

async function freshClone(t) {
  const clone = scratch(t);
  const listed = await output('git', ['ls-files', '-z', '--cached', '--others', '--exclude-standard'], {
    cwd: ROOT,
  });
  for (const file of listed.split('\0').filter((name) => name && existsSync(join(ROOT, name))))
    cpSync(join(ROOT, file), join(clone, file));
  const git = (...args) =>
    output('git', ['-c', 'user.name=test', '-c', 'user.email=test@example.com', ...args], { cwd: clone });
  await git('init');
  await git('add', '--all');
  await git('commit', '--no-gpg-sign', '--no-verify', '--message', 'Test');
  return { clone, git };
}

/** A virtual environment. Its programs run with nothing on the PATH but Node: no npm and no Python. */
async function environment(t) {
  const home = scratch(t);
  await output('python3', ['-m', 'venv', '--without-pip', home]);
  const onlyNode = join(home, 'only-node');
  mkdirSync(onlyNode);
  symlinkSync(process.execPath, join(onlyNode, 'node'));
  const env = { PATH: onlyNode, HOME: home };
  const [python, gridsoccer] = ['python', 'gridsoccer'].map((name) => join(home, 'bin', name));
  // One pip serves all the environments, since installing it in each takes seconds.
  const install = (args, options) =>
    attempt('python3', ['-m', 'pip', '--python', python, 'install', ...args], options);
  const site = await output(python, ['-c', 'import sysconfig; print(end=sysconfig.get_path("purelib"))']);
  return { python, install, gridsoccer, env, site };
}

async function assertPlays(t, { python, gridsoccer, env }) {
  const cwd = scratch(t, { 'mine.py': STARTER, 'script.py': SCRIPT });
  const printed = await output(gridsoccer, ['play', '--seed', 7, '--json'], { cwd, env });
  assert.deepEqual(JSON.parse(printed), playGame({ west: teams.rollers, east: teams.cows, seed: 7 }));
  const judged = await output(python, ['-m', 'gridsoccer', 'play', 'mine.py', ...ONE_POINT, '--json'], {
    cwd,
    env,
  });
  const ticks = (await output(python, ['script.py'], { cwd, env })).trim().split('\n').at(-1);
  assert.equal(Number(ticks), JSON.parse(judged).ticks);
}

const pipInstallsElsewhere = () => /--python /.test(spawnSync('python3', ['-m', 'pip', '--help']).stdout);
const online = () =>
  spawnSync('npm', ['view', 'fflate', 'name', '--prefer-online', '--fetch-retries=0'], { timeout: 30_000 })
    .status === 0;
const hasPytest = spawnSync('python3', ['-c', 'import pytest']).status === 0;
const CAN_INSTALL = skipUnless(
  process.platform !== 'win32' &&
    existsSync(join(ROOT, '.git')) &&
    findProgram('git') &&
    pipInstallsElsewhere() &&
    online(),
  'needs a Unix, a git clone, pip 22.3 or later, and the registries',
);

async function testInstalls(t) {
  const { clone, git } = await freshClone(t);
  const [fromClone, fromUrl, fromWheel] = await Promise.all([1, 2, 3].map(() => environment(t)));
  // pip keeps the wheel that it builds from a commit, which saves a third build.
  const cache = scratch(t);
  const url = `git+${pathToFileURL(clone)}@${(await git('rev-parse', 'HEAD')).trim()}`;
  const builds = [fromClone.install(['.'], { cwd: clone }), fromUrl.install(['--cache-dir', cache, url])];
  for (const { status, stderr } of await Promise.all(builds)) assert.equal(status, 0, stderr);
  const wheel = join(
    cache,
    readdirSync(cache, { recursive: true }).find((path) => path.endsWith('.whl')),
  );
  // With no index, a dependency would fail the install.
  assert.equal((await fromWheel.install(['--no-index', wheel])).status, 0);
  const { python, gridsoccer, env, site } = fromWheel;
  const product = join(site, 'gridsoccer/_product');

  await t.test('installs from a clone, which it leaves as it was', async (t) => {
    await assertPlays(t, fromClone);
    assert.doesNotMatch(await git('status', '--short', '--ignored'), /^(?!.*__pycache__)./m);
  });

  await t.test('installs from a git URL', (t) => assertPlays(t, fromUrl));

  await t.test('installs from one wheel for every platform, with types and licences', async (t) => {
    await assertPlays(t, fromWheel);
    assert.match(basename(wheel), /^gridsoccer-[\d.]+-py3-none-any\.whl$/);
    assert.ok(existsSync(join(site, 'gridsoccer/py.typed')));
    for (const script of ['exploit.py', 'league.py'])
      assert.ok(existsSync(join(product, 'examples', script)));
    assert.ok(readdirSync(join(product, 'licences')).some((name) => name.startsWith('commander@')));
    const isNative = (file) =>
      readFileSync(join(file.parentPath, file.name)).subarray(1, 4).toString() === 'ELF';
    const files = readdirSync(product, { recursive: true, withFileTypes: true }).filter((item) =>
      item.isFile(),
    );
    assert.deepEqual(files.filter(isNative), []);
  });

  await t.test('gives script teams the games and the errors that the native compiler gives', async (t) => {
    const cwd = scratch(t, { 'broken.ts': '\nconst é = ;' });
    cpSync(join(ROOT, 'src/teams/cows'), join(cwd, 'herd'), { recursive: true });
    for (const args of [
      ['play', 'herd', 'wall', ...ONE_POINT, '--json'],
      ['play', 'broken.ts'],
    ]) {
      const { status, stdout, stderr } = await run(args, { cwd, env });
      assert.deepEqual(await attempt(gridsoccer, args, { cwd, env }), { status, stdout, stderr });
    }
    const version = (folder) =>
      JSON.parse(readFileSync(join(folder, 'node_modules/esbuild/package.json'))).version;
    assert.equal(version(product), version(ROOT));
  });

  await t.test('plays a tournament on worker threads, and writes its site', async (t) => {
    const cwd = scratch(t);
    const args = ['tournament', 'kickers', 'champion', '--games', 2, ...ONE_POINT, '--out', '.', '--json'];
    const { standings } = JSON.parse(await output(gridsoccer, args, { cwd, env }));
    assert.deepEqual(
      standings.map(({ id, wins }) => [id, wins]),
      [
        ['champion', 2],
        ['kickers', 0],
      ],
    );
    assert.match(readFileSync(join(cwd, 'site/index.html'), 'utf8'), /Champion/);
  });

  await t.test('plays on a queue, as a run and as a worker', needs('redis-server'), async (t) => {
    const queue = await startServer(t);
    owned(t, spawn(gridsoccer, ['worker', '--jobs', 1, '--queue', queue.url], { env }));
    const args = ['compare', 'kickers', 'wall', '--games', 2, ...ONE_POINT, '--json', '--queue', queue.url];
    const { stdout, stderr } = await attempt(gridsoccer, args, { env });
    assert.match(stderr, /^Played by 1 worker/m);
    assert.equal(JSON.parse(stdout).games, 2);
  });

  await t.test('serves a league, and submits to it', async (t) => {
    const cwd = scratch(t, { 'class.csv': ROSTER, 'mine.js': chaser('Rovers') });
    const args = [
      'league',
      'term',
      '--roster',
      'class.csv',
      '--port',
      0,
      '--jobs',
      1,
      ...ONE_POINT,
      '--json',
    ];
    const league = owned(t, spawn(gridsoccer, args, { cwd, env }));
    const { url } = JSON.parse(await once(league.stdout, 'data'));
    const link = readLinks(join(cwd, 'term')).get('1001');
    assert.match(
      await output(gridsoccer, ['submit', 'mine.js', '--to', link], { cwd, env }),
      /Rovers is accepted/,
    );
    assert.match(await (await fetch(url)).text(), /league\.js/);
    league.kill();
    await once(league, 'exit');
  });

  await t.test('serves the whole studio', async (t) => {
    const studio = spawn(gridsoccer, ['studio', '--port', '0'], { env });
    t.after(() => studio.kill());
    const [address] = String(await once(studio.stdout, 'data')).match(/http:\S+/);
    assert.match(await (await fetch(address)).text(), /<title>gridsoccer studio/);
    assert.deepEqual(readdirSync(join(product, 'dist/web')), readdirSync(join(ROOT, 'dist/web')));
    const { wasm } = JSON.parse((await (await fetch(`${address}compiler.js`)).text()).match(/\{.*\}/)[0]);
    const compiler = readFileSync(join(ROOT, 'node_modules/esbuild-wasm/esbuild.wasm'));
    assert.ok(gunzipSync(Buffer.from(wasm, 'base64')).equals(compiler));
  });

  await t.test("gives Python teams the packages of the command's own environment", async (t) => {
    writeFileSync(join(site, 'only_here.py'), '');
    const cwd = scratch(t, { 'mine.py': `import only_here\n${STARTER}` });
    const printed = await output(gridsoccer, ['play', 'mine.py', ...ONE_POINT, '--json'], { cwd });
    assert.equal(JSON.parse(printed).ending, 'points');
  });

  await t.test('runs nothing as Python starts, and writes no stand-in for itself', async (t) => {
    assert.deepEqual(
      readdirSync(site).filter((name) => name.endsWith('.pth')),
      [],
    );
    const cwd = scratch(t);
    await output(gridsoccer, ['new', 'fresh/mine.py'], { cwd, env });
    assert.deepEqual(readdirSync(join(cwd, 'fresh')), ['mine.py']);
  });

  await t.test('takes the place of the package that came with npm', async (t) => {
    const cwd = scratch(t, { 'script.py': SCRIPT });
    await run(['new', 'mine.py'], { cwd, env });
    assert.ok(existsSync(join(cwd, 'gridsoccer.py')));
    assert.match(await output(python, ['script.py'], { cwd, env }), /\d+\n$/);
  });

  await t.test('says where to install the C compiler, and finds it there', needsCompiler, async (t) => {
    const cwd = scratch(t);
    await output(gridsoccer, ['new', 'mine.c'], { cwd, env });
    const { status, stderr } = await attempt(gridsoccer, ['play', 'mine.c'], { cwd, env });
    assert.equal(status, 2);
    const [, prefix] = /npm install --prefix "(.+)" @yowasp\/clang@/.exec(stderr);
    mkdirSync(join(prefix, 'node_modules/@yowasp'), { recursive: true });
    symlinkSync(new URL('..', findCompiler().url), join(prefix, 'node_modules/@yowasp/clang'));
    const script =
      'import gridsoccer; print(gridsoccer.play_game("mine.c", "cows", seed=1, points=1).ending)';
    assert.equal(await output(python, ['-c', script], { cwd, env }), 'points\n');
  });

  await t.test('says that Node is missing or too old, when it is run and when it is built', async (t) => {
    const missing = await attempt(gridsoccer, ['teams'], { env: { PATH: scratch(t) } });
    assert.equal(missing.status, 2);
    assert.match(
      missing.stderr,
      /^error: gridsoccer needs Node 20\.18 or later, and there is no `node`.*\n$/,
    );

    const old = scratch(t);
    writeFileSync(join(old, 'node'), '#!/bin/sh\necho v18.19.0\n', { mode: 0o755 });
    const PATH = `${old}:${process.env.PATH}`;
    const built = await fromWheel.install(['.'], {
      cwd: clone,
      env: { ...process.env, PATH },
    });
    assert.notEqual(built.status, 0);
    assert.match(built.stderr, /gridsoccer needs Node 20\.18 or later, and .*node is v18\.19\.0/);
  });
}

async function runPytest(t) {
  const report = await output('python3', ['-m', 'pytest', '--quiet', '-rs'], { cwd: ROOT });
  // The count, and the reasons for any skips.
  for (const line of report.match(/^(SKIPPED|\d+ passed).*/gm)) t.diagnostic(line);
}

// Side by side, because each keeps one core busy for about a minute.
describe('the Python package', { concurrency: 2 }, () => {
  test('passes pytest', skipUnless(hasPytest, 'needs python3 with pytest'), runPytest);
  test('when pip has installed it', CAN_INSTALL, testInstalls);
});

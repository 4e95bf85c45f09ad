// Installs the package as its users do. That builds it, so each test works on a copy of the checkout.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { cpSync, existsSync, readdirSync, symlinkSync } from 'node:fs';
import { join, relative } from 'node:path';
import { test } from 'node:test';
import { pathToFileURL } from 'node:url';
import { playGame, teams } from '../../dist/index.js';
import { ROOT, scratch } from '../support/cli.js';
import { findProgram, skipUnless } from '../support/programs.js';

const PROGRAM = `
import { Game, playGame, type Team, teams } from 'gridsoccer';
import { adjacentBall } from 'gridsoccer/kit';

const west = {
  name: 'Mine',
  create: () => ({ act: (view) => (adjacentBall(view) === 'W' ? 'KICK' : view.ballDirection) }),
} satisfies Team;

// @ts-expect-error: this would pass if the types were missing
export const wrong = () => new Game().step('UP');
export const result = playGame({ west, east: teams.cows, seed: 7, points: 1 });
`;

function sh(cwd, program, ...args) {
  const { status, stdout, stderr } = spawnSync(program, args, { cwd, encoding: 'utf8' });
  assert.equal(status, 0, `${program} ${args.join(' ')}\n${stdout}${stderr}`);
  return stdout;
}

function copyOfCheckout(t) {
  const copy = scratch(t);
  const filter = (path) => !['node_modules', 'dist', '.git', 'test'].includes(relative(ROOT, path));
  cpSync(ROOT, copy, { recursive: true, filter });
  return copy;
}

async function assertWorksWhenInstalled(t, source) {
  const home = scratch(t, { 'package.json': '{ "type": "module" }', 'game.ts': PROGRAM });
  sh(home, 'npm', 'install', '--prefer-offline', '--no-audit', '--no-fund', '--allow-git=root', source);

  const printed = sh(home, join(home, 'node_modules/.bin/gridsoccer'), 'play', '--seed', '7', '--json');
  assert.deepEqual(JSON.parse(printed), playGame({ west: teams.rollers, east: teams.cows, seed: 7 }));

  const compiler = join(ROOT, 'node_modules/typescript/bin/tsc');
  sh(home, process.execPath, compiler, '--strict', '--module', 'nodenext', '--target', 'es2022', 'game.ts');
  const { result } = await import(pathToFileURL(join(home, 'game.js')));
  assert.deepEqual([result.west.name, result.ending], ['Mine', 'points']);

  for (const part of ['src', 'dist/lab'])
    assert.ok(!existsSync(join(home, 'node_modules/gridsoccer', part)), part);
}

const online =
  spawnSync('npm', ['view', 'fflate', 'name', '--prefer-online', '--fetch-retries=0'], { timeout: 30_000 })
    .status === 0;

test(
  'the package from npm pack runs a game, with types',
  skipUnless(online, 'needs the npm registry'),
  async (t) => {
    const copy = copyOfCheckout(t);
    symlinkSync(join(ROOT, 'node_modules'), join(copy, 'node_modules'));
    sh(copy, 'npm', 'pack');
    const tarball = readdirSync(copy).find((name) => name.endsWith('.tgz'));
    await assertWorksWhenInstalled(t, join(copy, tarball));
  },
);

const WITH_GIT = skipUnless(online && findProgram('git'), 'needs git and the npm registry');

test('the package from a git URL runs a game, with types', WITH_GIT, async (t) => {
  const copy = copyOfCheckout(t);
  const git = (...args) =>
    sh(copy, 'git', '-c', 'user.name=test', '-c', 'user.email=test@example.com', ...args);
  git('init');
  git('add', '--all');
  git('commit', '--no-gpg-sign', '--no-verify', '--message', 'Test');
  await assertWorksWhenInstalled(t, `git+${pathToFileURL(copy)}`);
});

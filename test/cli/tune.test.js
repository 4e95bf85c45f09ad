import assert from 'node:assert/strict';
import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { compare, tune } from '../../dist/node.js';
import { fixture, scratch, start } from '../support/cli.js';
import { until } from '../support/until.js';

test('it finds the known best value, goes on after Ctrl-C, and gives what the library gives', async (t) => {
  const source = readFileSync(fixture('params/team.ts'), 'utf8');
  const cwd = scratch(t, { 'mine.ts': source });
  const options = { cwd, env: { ...process.env, XDG_CACHE_HOME: cwd, HOME: cwd, LOCALAPPDATA: cwd } };
  const args = ['tune', 'mine.ts', '--against', 'kickers', '--only', 'gap', '--games', 600, '-p', 2, '-s', 1];
  const journals = () =>
    readdirSync(cwd, { recursive: true })
      .filter((name) => name.endsWith('.jsonl'))
      .map((name) => join(cwd, name));

  const first = start([...args, '--jobs', 1], options);
  await until(() => journals().some((path) => readFileSync(path, 'utf8').includes('"games"')));
  first.child.kill('SIGINT');
  assert.equal((await first.finished).status, 130);
  assert.match(first.output.stderr, /run the same command to go on/);
  const [journal] = journals();

  const { status, stdout, stderr } = await start([...args, '--jobs', 2], options).finished;
  assert.deepEqual([status, existsSync(journal)], [0, false]);
  assert.match(stderr, /^Resuming after \d+ games/);
  const [, line] = /Paste into mine.ts:\n {2}(.*)/.exec(stdout);
  assert.equal(line, 'gap: { value: 14, min: 2, max: 20, step: 1 },');

  const path = join(cwd, 'mine.ts');
  const settings = { points: 2, seed: 1, jobs: 1 };
  const { after } = await tune(path, { against: ['kickers'], only: ['gap'], games: 600, ...settings });
  assert.match(stdout, new RegExp(`After +${(100 * after.winRate).toFixed(1)}%`));
  writeFileSync(path, source.replace(/gap: \{.*/, line));
  const pasted = await compare(path, 'kickers', { games: after.games, ...settings });
  assert.deepEqual([pasted.wins, pasted.ticks], [after.wins, after.ticks]);
});

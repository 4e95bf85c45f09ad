// What `check` says of where a team's time and memory go.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { test } from 'node:test';
import { reportedProfile } from '../../dist/runtime/profile.js';
import { ROOT, run, scratch } from '../support/cli.js';
import { all, idlingTeam, LINUX, PYTHON, SHELL, write } from './support.js';

const SCRIPT = `const kept = new Float64Array(5_000_000);
class Planner {
  #search(depth: number) {
    for (let step = 0; step < 30_000; step++) kept[step] += depth;
    return depth;
  }
  plan = (depth: number) => ({ depth: this.#search(depth) });
}
function* ways() { yield 'KICK'; }
export default { name: 'Mine', create: () => ({ act(view) {
  new Planner().plan(1);
  return view.around.W === 'ball' ? ways().next().value : view.ballDirection;
} }) };`;

test("check names a script's slowest function, and warns of a limit that is half used", async (t) => {
  const args = ['check', write(t, { 'mine.ts': SCRIPT }), '-p', 1, '--memory-mb', 64];
  const { stdout, stderr, status } = await run(args);
  assert.equal(status, 0, stderr);
  assert.match(stdout, /Memory +\d\d of 64 MB +\d\d% {2}past half/);
  assert.match(stdout, /share of its time\n +\d+% {2}#search +mine\.ts:3\n/);
  assert.match(stderr, /warning: memory is at \d\d% of its limit/);
});

test('so it does in Python, and for a library, and the package has the same', all(PYTHON, LINUX), (t) => {
  const top = `import copy
def search(): return sum(range(20_000))
kept = b"x" * 30_000_000
open("table", "w").truncate(30_000_000)`;
  const team = write(t, { 'mine.py': idlingTeam(top, 'not search() or not copy.deepcopy([[1]] * 40)') });
  const script = `import gridsoccer, json, sys
found = gridsoccer.check(sys.argv[1], points=1, seed=1)
print(json.dumps([[vars(each) for each in part] for part in (found.usage, found.slowest_functions)]))`;
  const env = { ...process.env, PYTHONPATH: join(ROOT, 'python') };
  const { stdout, stderr } = spawnSync('python3', ['-B', '-c', script, team], { env, encoding: 'utf8' });
  assert.match(stderr, /folder size is at 60% of its limit/);
  const [usage, functions] = JSON.parse(stdout);
  const use = Object.fromEntries(usage.map((each) => [each.limit, each]));
  assert.deepEqual(Object.keys(use), [
    'averageMs',
    'turnMs',
    'loadMs',
    'memoryMb',
    'folderMb',
    'folderFiles',
  ]);
  assert.deepEqual([use.folderMb.is_near, use.memoryMb.is_near], [true, false]);
  assert.ok(use.memoryMb.used > 25 && use.memoryMb.used < 40, `${use.memoryMb.used} MB`);
  const places = functions.map(({ name, file, line }) => `${name} ${file} ${line}`);
  for (const place of ['search mine.py 3', 'deepcopy copy null'])
    assert.ok(places.includes(place), `${places}`);
});

test('a report that a team has forged is bounded and printable', () => {
  const functions = [null, { name: 'a\u001b[2J', file: 7, ms: 3 }, { ms: 1 }, { name: 'b', ms: -9 }];
  const named = reportedProfile({ functions, heldMb: 'x' }).functions;
  assert.deepEqual(
    named.map(({ share }) => share),
    [0.75, 0.25],
  );
  assert.ok(!named[0].name.includes('\u001b'));
});

test('a Python that cannot start is no fault of the team', all(PYTHON, SHELL), async (t) => {
  const found = { version: [3, 12], executable: '/bin/false', libraries: [], sites: [], modules: [] };
  const python = write(t, { 'python.sh': `#!/bin/sh\necho '${JSON.stringify(found)}'\n` });
  const rubric = write(t, {
    'rubric.yml': 'version: 1\nopponents:\n  - { team: wall, marks: { 50%: 1 } }\n',
  });
  const team = write(t, { 'mine.py': idlingTeam('', 'False') });
  const args = ['grade', team, '--rubric', rubric, '--out', scratch(t), '--trust', '--json'];
  const { stdout } = await run(args, { env: { ...process.env, GRIDSOCCER_PYTHON: python } });
  assert.match(JSON.parse(stdout).held[0].reason, /its process never started/);
});

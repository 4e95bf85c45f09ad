import assert from 'node:assert/strict';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { ROOT, run, scratch } from '../support/cli.js';
import { minified } from '../support/copies.js';
import { needs } from '../support/programs.js';

const RUBRIC = 'seed: 1\npoints: 1\ngames: 2\nopponents:\n  - team: random\n    marks: 10\n';
const read = (path) => readFileSync(join(ROOT, path), 'utf8');
const tutorialIn = (language) =>
  RegExp(`\`{3}${language}\n(.*?)\`{3}`, 's').exec(read('docs/tutorial.md'))[1];

async function runIn(cwd, command) {
  const { status, stdout, stderr } = await run([...command.split(' '), '--json', '--trust'], { cwd });
  assert.equal(status, 0, stderr);
  return { ...JSON.parse(stdout), stderr };
}

test('a minified built-in team is held until it is accepted, and classmates who play alike are graded', async (t) => {
  const cwd = scratch(t, {
    'rubric.yml': RUBRIC,
    'class/a.js': minified('cows'),
    'class/b.js': minified('rungs/strikers.ts'),
    'class/c.ts': read('examples/searchers.ts'),
    'class/d.ts': `// Mine.\n${read('examples/searchers.ts')}`,
    'class/e.js': minified('rollers.ts'),
    'class/f.ts': tutorialIn('ts'),
    'class/g.ts': `// Mine.\n${tutorialIn('ts')}`,
  });
  const grade = () => runIn(cwd, 'grade class --rubric rubric.yml --out out');
  const originals = ({ held }) => held.map(({ id, reason }) => [id, /built-in team (\w+)/.exec(reason)[1]]);
  const first = await grade();
  assert.deepEqual(originals(first), [
    ['a.js', 'cows'],
    ['b.js', 'strikers'],
  ]);
  assert.deepEqual(first.copies, { builtIn: [], identical: [], alike: [['c.ts', 'd.ts']], accepted: [] });
  assert.match(first.stderr, /these play alike: c\.ts, d\.ts/);
  assert.equal(first.grades.length, 5);

  const decisions = join(cwd, 'out/decisions.yml');
  const answers = readFileSync(decisions, 'utf8')
    .replace('accept:\n', 'accept: yes\n')
    .replace('accept:\n', 'accept: missing-files\n');
  writeFileSync(decisions, answers);
  const second = await grade();
  assert.deepEqual([originals(second), second.grades[0].score], [[['b.js', 'strikers']], 10]);
  assert.match(second.stderr, /and are let in: a\.js\n/);

  writeFileSync(join(cwd, 'rubric.yml'), `allowBuiltIn: true\n${RUBRIC}`);
  assert.deepEqual((await grade()).held, []);

  const cup = await runIn(
    cwd,
    'tournament class/a.js wall cows --rules classic --games 2 --points 1 --out cup',
  );
  assert.deepEqual(originals(cup), [['a.js', 'cows']]);
});

test("the Python tutorial's team and starter are no evidence", needs('python3'), async (t) => {
  const sources = { tutorial: tutorialIn('python'), starter: read('starters/team.py') };
  const files = Object.entries(sources).flatMap(([name, code]) =>
    [1, 2].map((copy) => [`class/${name}${copy}.py`, `# ${copy}\n${code}`]),
  );
  const cwd = scratch(t, { 'rubric.yml': RUBRIC, ...Object.fromEntries(files) });
  for (const rules of ['tcl', 'classic']) {
    const { held, copies } = await runIn(
      cwd,
      `grade class --rubric rubric.yml --rules ${rules} --out ${rules}`,
    );
    assert.deepEqual([held, copies.alike], [[], []]);
  }
});

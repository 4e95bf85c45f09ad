import assert from 'node:assert/strict';
import { cpSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { Aliases, aliasKeyLines } from '../../../src/entries/aliases.ts';
import { checkResultsFolder } from '../../../src/results/folder.ts';
import { fixture, scratch } from '../../support/cli.js';

/** A folder for one test, with the shared key at this path in it. */
function term(t, key = 'home/key.json', files = {}) {
  const [cwd, usual] = [scratch(t, files), process.env.GRIDSOCCER_ALIAS_KEY];
  process.env.GRIDSOCCER_ALIAS_KEY = join(cwd, key);
  t.after(() => Object.assign(process.env, { GRIDSOCCER_ALIAS_KEY: usual }));
  return cwd;
}

const inMoodle = (name, id) => ({
  owner: `moodle ${id}`,
  students: [{ name, id, system: 'moodle' }],
  group: name,
});
const aliasesIn = (out, ...all) => [...new Aliases(out).ofSubmissions(all).values()];

test('new folders share one private key, which the output names', (t) => {
  const cwd = term(t);
  const [a, b] = ['grades', 'league'].map((out) => new Aliases(join(cwd, out)).of('canvas 1001'));
  assert.equal(a, b);
  assert.ok(aliasKeyLines(join(cwd, 'league'), '')[0].includes(join(cwd, 'home/key.json')));
  if (process.platform !== 'win32') assert.equal(statSync(join(cwd, 'home/key.json')).mode & 0o077, 0);
});

test("an alias outlasts Moodle's new numbers, a repository's new name, and a namesake's arrival", (t) => {
  const cwd = term(t);
  const [practice] = aliasesIn(join(cwd, 'practice'), inMoodle('Student A', '2001'));
  const [a, namesake] = [inMoodle('Student A', '3002'), inMoodle('Student A', '3001')];
  assert.deepEqual(aliasesIn(join(cwd, 'grades'), a), [practice]);
  const both = aliasesIn(join(cwd, 'league'), namesake, a);
  assert.deepEqual([both[0] === practice, both[1]], [false, practice]);
  assert.deepEqual(aliasesIn(join(cwd, 'grades'), a, namesake), both.toReversed());

  const cloned = (work) => ({
    owner: `github ${work}-logina`,
    students: [{ id: 'logina', system: 'github' }],
  });
  assert.deepEqual(aliasesIn(join(cwd, 'a'), cloned('one')), aliasesIn(join(cwd, 'b'), cloned('two')));
});

test('namesakes who came together keep their aliases when one goes', (t) => {
  const out = join(term(t), 'league');
  const [a, b] = [inMoodle('Student A', '1'), inMoodle('Student A', '2')];
  const both = aliasesIn(out, a, b);
  assert.notEqual(both[0], both[1]);
  assert.deepEqual([...aliasesIn(out, a), ...aliasesIn(out, b)], both);
});

test('a key of each version gives its aliases, and a released folder keeps its own', (t) => {
  const cwd = term(t);
  cpSync(fixture('formats/alias-key-1'), join(cwd, 'old'), { recursive: true });
  cpSync(fixture('formats/alias-key-2'), join(cwd, 'home'), { recursive: true });
  const student = inMoodle('Student A', '2001');
  assert.deepEqual(aliasesIn(join(cwd, 'old'), student), ['team-zrmpfqv']);
  assert.match(aliasKeyLines(join(cwd, 'old'), '')[0], /a key of its own/);
  assert.deepEqual(aliasesIn(join(cwd, 'new'), inMoodle('Student A', '2002'), student)[1], 'team-tntszwq');
});

test('where the shared key cannot be written, the folder has its own and says so', (t) => {
  const cwd = term(t, 'file/key.json', { file: '' });
  const aliases = new Aliases(join(cwd, 'out'));
  assert.deepEqual(
    [...aliases.ofSubmissions([inMoodle('Student A', '1')]).values()],
    aliasesIn(join(cwd, 'out'), inMoodle('Student A', '1')),
  );
  assert.match(aliases.warnings.join(), /cannot be kept in .*key\.json.*set GRIDSOCCER_ALIAS_KEY/);
});

test('a shared key that is damaged, or would be published, is refused', (t) => {
  const cwd = term(t, 'out/site/key.json', { 'out/site/key.json': 'notes' });
  assert.throws(
    () => new Aliases(join(cwd, 'other')).of('x'),
    /key\.json is not a gridsoccer-alias-key file/,
  );
  assert.throws(() => checkResultsFolder(join(cwd, 'out'), 'grading', []), /would be published/);
});

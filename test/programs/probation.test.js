import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { runJson, scratch } from '../support/cli.js';
import { PYTHON, pythonTeam } from './support.js';

const always = (action) =>
  `export default { name: '${action}', create: () => ({ act: () => '${action}' }) };`;

/** It watches the opponents for two rounds, and may then hang. If not, it thinks long once and plays as kickers. */
const hangsIf = (condition) => `import { teams } from 'gridsoccer';
export default {
  name: 'Thinker',
  create(setup) {
    const kickers = teams.kickers.create(setup);
    const seen = [];
    return {
      act(view) {
        if (seen.length === 3) return kickers.act(view);
        if (view.player !== 1 || seen.push(JSON.stringify(view.opponents)) < 3) return 'STAY';
        const haveMoved = new Set(seen).size > 1;
        while (${condition});
        for (let thought = 0; thought < 2e7; thought++) seen.sum = (seen.sum ?? 0) ^ thought;
        return 'STAY';
      },
    };
  },
};`;

const rubric = (...opponents) =>
  JSON.stringify({
    seed: 1,
    points: 1,
    games: 6,
    mostGames: 6,
    allowBuiltIn: true,
    limits: { turnMs: 400 },
    opponents: opponents.map((team) => ({ team, marks: 10 })),
  });

async function gradesOf(t, files) {
  const command = ['grade', 'class', '--rubric', 'rubric.yml', '--out', 'out', '--jobs', 1];
  return (await runJson(command, { cwd: scratch(t, files) })).grades;
}

test('an opponent that hangs against one student gives another the mark that they get alone', async (t) => {
  const files = {
    'rubric.yml': rubric('./teacher.js'),
    'teacher.js': hangsIf('!haveMoved'),
    'class/b.js': always('N'),
  };
  const [alone] = await gradesOf(t, files);
  const [a, b] = await gradesOf(t, { ...files, 'class/a.js': always('STAY') });
  assert.deepEqual([a.score, b.score], [10, 0]);
  assert.deepEqual(b.results, alone.results);
});

test("an entry that hangs against one opponent, and in its trial, still beats the rubric's next", async (t) => {
  const files = { 'still.js': always('STAY'), 'class/a.js': hangsIf('haveMoved') };
  const [alone] = await gradesOf(t, { ...files, 'rubric.yml': rubric('./still.js') });
  const [both] = await gradesOf(t, { ...files, 'rubric.yml': rubric('kickers', './still.js') });
  assert.deepEqual(
    both.results.map(({ forfeits }) => forfeits),
    [6, 0],
  );
  assert.deepEqual(both.results[1], alone.results[0]);
});

for (const [name, needed, source] of [
  ['loops.js', {}, "export default { name: 'Loops', create: () => ({ act() { for (;;); } }) };"],
  ['loops.py', PYTHON, pythonTeam('while True: pass')],
]) {
  test(`--jobs changes no line of the journal, with ${name} on probation`, needed, async (t) => {
    const journalWith = async (jobs) => {
      const cwd = scratch(t, { [name]: source });
      const options = ['--games', 6, '-s', 1, '--turn-ms', 200, '--jobs', jobs, '--trust'];
      await runJson(['tournament', name, 'kickers', '--out', 'out', ...options], { cwd });
      const lines = readFileSync(join(cwd, 'out/journal.jsonl'), 'utf8').trim().split('\n');
      return lines.map((line) => JSON.parse(line)).filter(({ type }) => type === 'game');
    };
    const alone = await journalWith(1);
    assert.deepEqual(
      alone.map(({ fault }) => fault.limit.value),
      [200, 10, 10, 10, 10, 10],
    );
    assert.deepEqual(await journalWith(3), alone);
  });
}

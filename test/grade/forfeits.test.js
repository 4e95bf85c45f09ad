import assert from 'node:assert/strict';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { runJson, scratch } from '../support/cli.js';

const rubric = (version, marks) =>
  JSON.stringify({
    version,
    seed: 1,
    points: 1,
    games: 2,
    mostGames: 2,
    opponents: [{ team: './broken.js', marks }],
  });

test("a mark that depends on an opponent's forfeits is held until they are accepted", async (t) => {
  const cwd = scratch(t, {
    'broken.js': "export default { name: 'Broken', create: () => ({ act() { throw new Error('no'); } }) };",
    'class/a.js': "export default { name: 'Still', create: () => ({ act: () => 'STAY' }) };",
  });
  async function outcomeUnder(text) {
    writeFileSync(join(cwd, 'rubric.yml'), text);
    const { grades, held } = await runJson(['grade', 'class', '--rubric', 'rubric.yml', '--out', 'out'], {
      cwd,
    });
    return grades[0]?.score ?? held[0].reason;
  }
  assert.equal(await outcomeUnder(rubric(1, 10)), 10);
  assert.equal(await outcomeUnder(rubric(2, { '0%': 3 })), 3);
  assert.match(await outcomeUnder(rubric(2, 10)), /broken\.js forfeited 2 games/);

  const decisions = join(cwd, 'out/decisions.yml');
  writeFileSync(decisions, readFileSync(decisions, 'utf8').replace('accept:\n', 'accept: yes\n'));
  assert.equal(await outcomeUnder(rubric(2, 10)), 10);
});

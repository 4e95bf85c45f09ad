import assert from 'node:assert/strict';
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { ROOT, run, scratch } from '../support/cli.js';
import { needs } from '../support/programs.js';

/** Runs a page's command, and returns its output. What `tune` gives to paste is pasted. */
async function obey(line, teamPath, cwd) {
  const { status, stdout, stderr } = await run(line.split(' ').slice(1), { cwd });
  assert.equal(status, 0, stderr);
  const [, pasted, name] = /Paste into .*\n {2}((\w+).*)/.exec(stdout) ?? [];
  if (pasted) writeFileSync(teamPath, readFileSync(teamPath, 'utf8').replace(RegExp(`${name}\\b.*`), pasted));
  return stdout;
}

/** The shipped rubric with few games. Only `wall` needs more than a pair, as the stages differ against it. */
const SHORT_RUBRIC = readFileSync(join(ROOT, 'starters/rubric.yml'), 'utf8')
  .replace(/^mostGames: \d+/m, 'mostGames: 2')
  .replace('- team: wall', '$&\n    games: 16');

async function scoresOf(stages, teamFile, cwd) {
  mkdirSync(join(cwd, 'class'));
  for (const [index, code] of stages.entries())
    writeFileSync(join(cwd, `class/stage${index}${teamFile}`), code);
  writeFileSync(join(cwd, 'rubric.yml'), SHORT_RUBRIC);
  const command = 'grade class --rubric rubric.yml --out grades --trust --json';
  const { status, stdout, stderr } = await run(command.split(' '), { cwd });
  assert.equal(status, 0, stderr);
  const { grades, outOf } = JSON.parse(stdout);
  return grades.map(({ score }) => (100 * score) / outOf);
}

const PAGE = readFileSync(join(ROOT, 'docs/tutorial.md'), 'utf8');
/** The page as a reader in TypeScript takes it. */
const IN_TYPESCRIPT = PAGE.replace(/```python\n.*?```/s, '')
  .replaceAll('mine.py', 'mine.ts')
  .replace(/gap = Param\((\d+).*/, 'gap: { value: $1,');

for (const [page, teamFile, options] of [
  [IN_TYPESCRIPT, 'mine.ts', {}],
  [PAGE.replace(/```ts\n.*?```/s, ''), 'mine.py', needs('python3')],
]) {
  test(
    `the tutorial, followed with ${teamFile}, prints what it quotes and earns more at each stage`,
    options,
    async (t) => {
      const cwd = scratch(t);
      const teamPath = join(cwd, teamFile);
      const blocks = [...page.matchAll(/```(\w+)\n(.*?)\n```/gs)];
      assert.equal(blocks.filter(([, language]) => language === 'text').length, 3);
      const stages = new Set();
      let output;
      for (const [, language, block] of blocks) {
        const lines = block.split('\n');
        if (language === 'sh') for (const line of lines) output = await obey(line, teamPath, cwd);
        else if (language !== 'text') writeFileSync(teamPath, block);
        else for (const line of lines) assert.ok(output.includes(line), `no "${line}" in:\n${output}`);
        stages.add(readFileSync(teamPath, 'utf8'));
      }
      assert.deepEqual(await scoresOf([...stages], teamFile, cwd), [10, 25, 40]);
    },
  );
}

import assert from 'node:assert/strict';
import { readFileSync, writeFileSync } from 'node:fs';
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

for (const [page, teamFile, options] of [
  ['docs/tutorial.md', 'mine.ts', {}],
  ['docs/tutorial-python.md', 'mine.py', needs('python3')],
]) {
  test(`${page}, followed from an empty folder, prints what it quotes`, options, async (t) => {
    const cwd = scratch(t);
    const teamPath = join(cwd, teamFile);
    const blocks = [...readFileSync(join(ROOT, page), 'utf8').matchAll(/```(\w+)\n(.*?)\n```/gs)];
    assert.equal(blocks.filter(([, language]) => language === 'text').length, 3);
    let output;
    for (const [, language, block] of blocks) {
      const lines = block.split('\n');
      if (language === 'sh') for (const line of lines) output = await obey(line, teamPath, cwd);
      else if (language !== 'text') writeFileSync(teamPath, block);
      else for (const line of lines) assert.ok(output.includes(line), `no "${line}" in:\n${output}`);
    }
  });
}

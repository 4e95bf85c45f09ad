import assert from 'node:assert/strict';
import { copyFileSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { ROOT, run, scratch } from '../support/cli.js';
import { needs } from '../support/programs.js';

/** Runs a tutorial's commands and writes its teams, in order. Returns the reports of its comparisons. */
async function follow(page, teamFile, cwd) {
  const reports = [];
  for (const [, language, block] of readFileSync(join(ROOT, page), 'utf8').matchAll(/```(\w+)\n(.*?)```/gs)) {
    if (language !== 'sh') {
      writeFileSync(join(cwd, teamFile), block);
      continue;
    }
    for (const line of block.trim().split('\n')) {
      const [program, ...args] = line.split(' ');
      if (program === 'cp') {
        copyFileSync(join(cwd, args[0]), join(cwd, args[1]));
        continue;
      }
      const { status, stdout, stderr } = await run(args, { cwd });
      assert.equal(status, 0, stderr);
      if (args[0] === 'compare') reports.push(stdout);
    }
  }
  return reports;
}

const figure = (name, report) => Math.round(new RegExp(`${name} +([\\d.]+)%`).exec(report)[1]);

for (const [page, teamFile, figures, options] of [
  ['docs/tutorial.md', 'mine.ts', [14, 82, 97], {}],
  ['docs/tutorial-python.md', 'mine.py', [20, 80, 96], needs('python3')],
]) {
  test(`${page}, followed from an empty folder, goes as it says`, options, async (t) => {
    const reports = await follow(page, teamFile, scratch(t));
    assert.deepEqual(
      reports.map((report) => /is (\w+) than/.exec(report)[1]),
      ['worse', 'better', 'better', 'better'],
    );
    assert.deepEqual(
      [figure('Win rate', reports[0]), figure('Points', reports[2]), figure('Points', reports[3])],
      figures,
    );
  });
}

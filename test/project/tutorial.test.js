import assert from 'node:assert/strict';
import { copyFileSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { ROOT, run, scratch } from '../support/cli.js';

test('the tutorial, followed from an empty folder, goes as it says', async (t) => {
  const cwd = scratch(t);
  const reports = [];
  for (const [, language, block] of readFileSync(join(ROOT, 'docs/tutorial.md'), 'utf8').matchAll(
    /```(\w+)\n(.*?)```/gs,
  )) {
    if (language === 'ts') {
      writeFileSync(join(cwd, 'mine.ts'), block);
      continue;
    }
    for (const [program, ...args] of block
      .trim()
      .split('\n')
      .map((line) => line.split(' '))) {
      if (program === 'cp') {
        copyFileSync(join(cwd, args[0]), join(cwd, args[1]));
        continue;
      }
      const { status, stdout, stderr } = await run(args, { cwd });
      assert.equal(status, 0, stderr);
      if (args[0] === 'compare') reports.push(stdout);
    }
  }

  assert.deepEqual(
    reports.map((report) => /is (\w+) than/.exec(report)[1]),
    ['worse', 'better', 'better', 'better'],
  );
  const figure = (name, report) => Math.round(new RegExp(`${name} +([\\d.]+)%`).exec(report)[1]);
  assert.deepEqual(
    [figure('Win rate', reports[0]), figure('Points', reports[2]), figure('Points', reports[3])],
    [14, 82, 97],
  );
});

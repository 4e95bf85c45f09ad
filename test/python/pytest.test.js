import { spawnSync } from 'node:child_process';
import { test } from 'node:test';
import { ROOT } from '../support/cli.js';
import { skipUnless } from '../support/programs.js';
import { output } from './support.js';

const hasPytest = spawnSync('python3', ['-c', 'import pytest']).status === 0;

test('pytest passes on python/tests', skipUnless(hasPytest, 'needs python3 with pytest'), async (t) => {
  const report = await output('python3', ['-m', 'pytest', '--quiet', '-rs'], { cwd: ROOT });
  // The count, and the reasons for any skips.
  for (const line of report.match(/^(SKIPPED|\d+ passed).*/gm)) t.diagnostic(line);
});

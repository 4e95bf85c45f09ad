import { test } from 'node:test';
import { ROOT } from '../support/cli.js';
import { skipUnless } from '../support/programs.js';
import { canImport, output } from './support.js';

test(
  'pytest passes on python/tests',
  skipUnless(canImport('pytest'), 'needs python3 with pytest'),
  async (t) => {
    const report = await output('python3', ['-m', 'pytest', '--quiet', '-rs'], { cwd: ROOT });
    // The count, and the reasons for any skips.
    for (const line of report.match(/^(SKIPPED|\d+ passed).*/gm)) t.diagnostic(line);
  },
);

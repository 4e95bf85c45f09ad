import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { ROOT } from '../../support/cli.js';

// This is why package.json names light-my-request, which only Fastify uses: from 6.8 it brings one that does.
test('no package that users install needs a Node later than 20', () => {
  const { packages } = JSON.parse(readFileSync(join(ROOT, 'package-lock.json')));
  const oldestIn = (range) => Math.min(...range.split('||').map((part) => Number(/\d+/.exec(part))));
  const tooNew = Object.entries(packages).filter(
    ([, { dev, engines }]) => !dev && oldestIn(engines?.node ?? '0') > 20,
  );
  assert.deepEqual(
    tooNew.map(([path]) => path),
    [],
  );
});

import assert from 'node:assert/strict';
import { createHash } from 'node:crypto';
import { test } from 'node:test';
import { build } from 'esbuild';
import { recordGame } from '../../../src/game/play.ts';
import { teams } from '../../../src/index.ts';
import { ROOT } from '../../support/cli.js';

/** Grades depend on these teams, so never change a digest. */
const DIGESTS = {
  stoppers: '88d2d2a6d9255367',
  strikers: '59162797260cca57',
  planners: '7148d2fce4ea6979',
  escorts: '50f8f27d16a4f9b5',
  veterans: '7a253607f765e838',
};
const RUNGS = Object.keys(DIGESTS);

const VARIANTS = [{ rules: 'tcl' }, { rules: 'tcl', kickerFollows: true }, { rules: 'classic' }];

for (const id of RUNGS) {
  test(`${id} play as they did when they were released`, () => {
    const digest = createHash('sha256');
    for (const variant of VARIANTS) {
      for (const [seed, opponent] of ['spaniels', 'veterans'].entries()) {
        const [west, east] = seed % 2 ? [teams[id], teams[opponent]] : [teams[opponent], teams[id]];
        const { result, actions } = recordGame({ ...variant, west, east, seed, points: 3 }, 'actions');
        assert.equal(result.ending, 'points');
        digest.update(actions);
      }
    }
    assert.equal(digest.digest('hex').slice(0, 16), DIGESTS[id]);
  });
}

test('no rung imports a part of the champion that may change', async () => {
  const { metafile } = await build({
    absWorkingDir: ROOT,
    entryPoints: [...RUNGS, 'masters/index'].map((id) => `src/teams/rungs/${id}.ts`),
    external: ['gridsoccer/kit'],
    bundle: true,
    metafile: true,
    write: false,
    outdir: 'unwritten',
  });
  const folders = new Set(Object.keys(metafile.inputs).map((path) => path.replace(/\/[^/]+$/, '')));
  assert.deepEqual([...folders].sort(), [
    'src/teams/champion/frozen',
    'src/teams/rungs',
    'src/teams/rungs/masters',
  ]);
});

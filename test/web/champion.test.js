// The champion's network and search must round alike in every JavaScript engine.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { recordGame } from '../../dist/game/play.js';
import { teams } from '../../dist/index.js';
import { BROWSERS, recordingOnShow, STUDIO_ON_DISK, shows } from './support.js';

for (const { name, needed, open } of BROWSERS) {
  test(`the champion plays Node's game in ${name}`, needed, async (t) => {
    const page = await open(t, `${STUDIO_ON_DISK}#west=champion&east=masters&seed=5&points=2`);
    await shows(page, 'Champion');
    const inNode = recordGame({ west: teams.champion, east: teams.masters, seed: 5, points: 2 }, 'actions');
    assert.deepEqual((await recordingOnShow(page)).actions, inNode.actions);
  });
}

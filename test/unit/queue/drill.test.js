import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Game } from '../../../src/game/game.ts';
import { DEFAULT_LIMITS } from '../../../src/judge/limits.ts';
import { readBatch, writeBatch } from '../../../src/queue/batch.ts';

test("a drill's position reaches a worker whole", () => {
  const settings = { rules: 'tcl', kickerFollows: false, seed: 1, points: 1 };
  const position = { ...new Game(settings).position, leader: 'east' };
  const team = { id: 'a'.repeat(64), name: 'A', limits: DEFAULT_LIMITS };
  const job = { ...settings, engine: '0.1.0', west: team, east: team, position, keep: 'result' };
  const batch = writeBatch([job], (id) => id);
  assert.deepEqual(readBatch(batch)[0].position, position);
});

import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { playGame, teams } from '../../../src/index.ts';

const KIT = new URL('../../../src/kit/index.ts', import.meta.url).href;

for (const name of ['ball-tracker.md', 'kit.md']) {
  test(`the code in docs/${name} runs, and its team beats brutes`, async () => {
    const page = readFileSync(new URL(`../../../docs/${name}`, import.meta.url), 'utf8');
    const blocks = Array.from(page.matchAll(/```js(.*?)```/gs), ([, block]) => block);
    const source = blocks.join('').replaceAll("'gridsoccer/kit'", JSON.stringify(KIT));
    const { default: east } = await import(`data:text/javascript,${encodeURIComponent(source)}`);
    for (const rules of ['classic', 'tcl']) {
      const { winner, ending } = playGame({ west: teams.brutes, east, rules, seed: 1 });
      assert.deepEqual({ winner, ending }, { winner: 'east', ending: 'points' });
    }
  });
}

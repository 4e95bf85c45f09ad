// Results recorded from the first release. Mend the code, never the fixture.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { judgeGame } from '../../dist/node.js';
import { fixture, ROOT } from '../support/cli.js';
import { needs } from '../support/programs.js';

const INTERPRETERS = { '.py': 'python3', '.tcl': 'tclsh', '.sh': 'sh' };

process.chdir(ROOT);

for (const { west, east, result } of JSON.parse(readFileSync(fixture('formats/judged-games.json'), 'utf8'))) {
  const programs = [west, east].flatMap((team) => INTERPRETERS[/\.\w+$/.exec(team)?.[0]] ?? []);
  test(`${west} v ${east} under ${result.rules} gives the released result`, needs(...programs), async () => {
    const { rules, seed, points } = result;
    const played = await judgeGame({ west, east, rules, seed, points });
    // A fault has gained fields, and keeps those that it had.
    const { side, kind, tick, message } = played.fault ?? {};
    assert.deepEqual(played.fault ? { ...played, fault: { side, kind, tick, message } } : played, result);
  });
}

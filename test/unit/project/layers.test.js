import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { test } from 'node:test';
import { layerProblems, nameProblems } from '../../../scripts/layers.js';
import { ROOT, scratch } from '../../support/cli.js';

const WRONG = [
  ['game/a.ts', "import { a } from '../kit/index.ts';", /kit is not below game/],
  ['game/a.ts', "import type {\n  A,\n  B,\n} from '../cli/main.ts';", /cli is not below game/],
  ['formats/a.ts', "export { a } from '../stats/a.ts';", /stats is not below formats/],
  ['kit/a.ts', "const a = await import('../teams/index.ts');", /teams is not below kit/],
  ['terminal/a.ts', "import { a } from 'node:tty';", /must run in a browser/],
  ['game/a.ts', "import 'fs';", /must run in a browser/],
  ['teams/a.ts', "import { Game } from '../game/game.ts';", /only the contract and the kit/],
  ['teams/a.ts', "import { Game } from 'gridsoccer';", /only the contract and the kit/],
  ['extras/a.ts', '', /in no layer/],
];

test('each kind of wrong import is caught', () => {
  for (const [file, source, reason] of WRONG) assert.match(layerProblems(file, source).join(), reason);
});

test('imports down the layers pass', () => {
  assert.deepEqual(layerProblems('cli/commands/a.ts', "import 'node:fs';\nimport '../../game/game.ts';"), []);
  assert.deepEqual(
    layerProblems('teams/a.ts', "import type { A } from 'gridsoccer';\nimport 'gridsoccer/kit';"),
    [],
  );
});

test('two exported types may not share a name', () => {
  const sources = [
    ['game/a.ts', 'export interface Row {}\ninterface Cell {}'],
    ['cli/b.ts', 'export type Row = 1;\nexport class Cell {}'],
    ['teams/c.ts', 'export class Cell {}'],
  ];
  assert.deepEqual(nameProblems(sources), ['Row is declared in src/game/a.ts and src/cli/b.ts']);
});

test('the script fails on a tree with a wrong import, and names the file', (t) => {
  const cwd = scratch(t, { 'src/game/a.ts': "import '../cli/main.ts';" });
  const { status, stderr } = spawnSync(process.execPath, [join(ROOT, 'scripts/layers.js')], {
    cwd,
    encoding: 'utf8',
  });
  assert.equal(status, 1);
  assert.match(stderr, /src\/game\/a\.ts imports/);
});

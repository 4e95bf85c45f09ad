import assert from 'node:assert/strict';
import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { judgeGame, LoadError } from '../../dist/node.js';
import { packTeam } from '../../dist/pack/pack.js';
import { loadTeam } from '../../dist/run/load.js';
import { scratch } from '../support/cli.js';

const team = (name = "'Fine'", head = '') =>
  `${head}\nexport default { name: ${name}, create: () => ({ act: (view) => view.ballDirection }) };\n`;
const refused = (path, message) =>
  assert.rejects(loadTeam(path), (error) => error instanceof LoadError && message.test(error.message));

const GOOD = {
  'a folder with imports, JSON and the kit': {
    'team/index.ts': team(
      'name.slice(step({ x: 0, y: 0 }, "E", none).x)',
      "import { name } from './lib/names.js'; import { step } from 'gridsoccer/kit'; import none from './none.json';",
    ),
    'team/lib/names.ts': "export const name: string = 'Fine';",
    'team/none.json': '0',
    'team/old.ts': 'not even code',
  },
  'a folder with one file': { 'team/strategy.js': team(), 'team/._strategy.js': '\0', 'team/notes.txt': '' },
  'a folder inside a folder, as archives unpack': { 'team/inner/main.ts': team(), 'team/__MACOSX/x': '' },
  CommonJS: {
    'team/index.js':
      "const kit = require('gridsoccer/kit'); module.exports = { name: 'Fine', create: () => ({ act: () => kit.DIRECTIONS[0] }) };",
  },
  'CRLF, a byte-order mark and a hashbang': {
    'team/team.ts': `\ufeff${team("'Fine'", '#!/usr/bin/env node').replaceAll('\n', '\r\n')}`,
  },
  'a broken tsconfig.json beside it': {
    'team/index.ts': team(),
    'team/tsconfig.json': '{ "extends": "./missing',
  },
  'its own copy of the engine': {
    'team/index.ts': team(
      "new Game({ seed: 1 }).ticks === 0 && 'Fine'",
      "import { Game } from 'gridsoccer';",
    ),
  },
};
for (const [what, files] of Object.entries(GOOD)) {
  test(`loads and plays ${what}`, async (t) => {
    const result = await judgeGame({
      west: join(scratch(t, files), 'team'),
      east: 'kickers',
      seed: 1,
      points: 1,
    });
    assert.deepEqual([result.west.name, result.fault], ['Fine', undefined]);
  });
}

const BAD = [
  ['a syntax error', team("'It's'"), /mine\.ts:2:\d+: Expected/],
  ['a throw at load', team("'X'", '\nconst n: number = (null as any).length;'), /mine\.ts:2:\d+: TypeError/],
  ['no default export', 'export const team = {};', /mine\.ts.*export default/],
  [
    'code that strict mode forbids',
    '\nfunction f(a, a) {}\nmodule.exports = { f };',
    /mine\.ts:2:\d+: .*(Duplicate|multiple times)/,
  ],
  ['top-level await', team('await "X"'), /mine\.ts:2:\d+: a team cannot use await/],
  ['an empty file', '', /export default/],
  [
    "one of Node's modules",
    team('readFileSync("x")', "import { readFileSync } from 'node:fs';"),
    /mine\.ts:1:\d+: cannot import node:fs/,
  ],
  ['a package', team('_.name', "import _ from 'lodash';"), /cannot import lodash/],
  [
    'a misspelt helper',
    team('walkto.name', "import { walkto } from 'gridsoccer/kit';"),
    /mine\.ts:1:\d+: No matching export.*walkto/,
  ],
  ['a missing file', team('x', "import x from './gone.ts';"), /mine\.ts:1:\d+: Could not resolve/],
  ['a file outside its folder', team('x', "import x from '../secret.json';"), /outside the team's folder/],
  ['a file by its absolute path', team('x', "import x from '/secret.json';"), /not a local file/],
  [
    'a file that is not code',
    team('x', "import x from './marks.csv' with { type: 'text' };"),
    /only TypeScript, JavaScript and JSON/,
  ],
  ['too much source', team("'X'", `//${'x'.repeat(10_000_000)}`), /limit of 10 MB/],
];
for (const [what, source, message] of BAD) {
  test(`refuses ${what}, and names the cause`, (t) => {
    const folder = scratch(t, { 'class/mine.ts': source, 'class/marks.csv': 'a', 'secret.json': '"s"' });
    return refused(join(folder, 'class/mine.ts'), message);
  });
}

test('refuses a link that leads out of the folder', (t) => {
  const folder = scratch(t, {
    'team/index.ts': team('x', "import x from './data.json';"),
    'secret.json': '"s"',
  });
  symlinkSync(join(folder, 'secret.json'), join(folder, 'team/data.json'));
  return refused(join(folder, 'team'), /outside the team's folder/);
});

test('suggests what a mistyped team may have been', async (t) => {
  const folder = scratch(t, { 'mine.ts': team() });
  await refused('spanels', /Did you mean spaniels\?/);
  await refused(join(folder, 'mine'), /Did you mean .*mine\.ts\?/);
});

test('a name is one short printable line, or else that of the file', async (t) => {
  const folder = scratch(t, {
    'loud.ts': team("'\\x1b[2JA\\nB' + 'x'.repeat(500)"),
    'shy.ts': team('undefined'),
  });
  assert.match((await loadTeam(join(folder, 'loud.ts'))).name, /^\ufffd\[2JA Bx{32}…$/);
  assert.equal((await loadTeam(join(folder, 'shy.ts'))).name, 'shy');
});

test("the hash follows a team's files, and not where they are", async (t) => {
  const files = { 'index.ts': team('x', "import x from './x.json';"), 'x.json': '"A"' };
  const hashOf = async (more) => (await packTeam(scratch(t, { ...files, ...more }))).hash;
  assert.equal(await hashOf({ 'README.md': 'hello' }), await hashOf({}));
  assert.notEqual(await hashOf({ 'x.json': '"B"' }), await hashOf({}));
});

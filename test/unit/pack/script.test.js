import assert from 'node:assert/strict';
import { join } from 'node:path';
import { test } from 'node:test';
import { packTeam } from '../../../src/pack/pack.ts';
import { scratch } from '../../support/cli.js';

const TEAM = {
  'class/ana/index.js': `import './setup.js'; import { way } from './lib'; import names from './names';
export default { name: names[0], create: () => ({ act: () => way }) };
//# sourceMappingURL=index.js.map`,
  'class/ana/setup.ts': 'Array.prototype.first = 1;',
  'class/ana/lib/index.cjs': '',
  'class/ana/lib/index.js': "exports.way = 'W';",
  'class/ana/names.json': '["Ana"]',
};
const packed = (t, more) => packTeam(join(scratch(t, { ...TEAM, ...more }), 'class/ana'));

for (const [name, text] of [
  ['package.json', '{ "name": '],
  ['class/package.json', 'not JSON'],
  ['class/ana/package.json', '{ "name": '],
  ['class/ana/package.json', '{ "sideEffects": false }'],
  ['class/ana/package.json', '{ "type": "module", "browser": { "./setup.js": false } }'],
  ['class/ana/tsconfig.json', '{ "extends": "./missing'],
  ['class/ana/index.js.map', '{ "version": 3, "sources": ["other.ts"], "mappings": "AAAA;AACA" }'],
]) {
  test(`${name} that holds ${text} changes nothing`, async (t) => {
    const [plain, other] = [await packed(t, {}), await packed(t, { [name]: text })];
    assert.match(other.code.factory, /Array\.prototype\.first/);
    assert.deepEqual([other.id, other.hash], [plain.id, plain.hash]);
  });
}

test("a team's code holds no path of this machine's", async (t) => {
  const { code, root } = await packed(t, {});
  assert.ok(!JSON.stringify(code).includes(JSON.stringify(join(root, '../..')).slice(1, -1)));
});

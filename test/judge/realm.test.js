import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Batch } from '../../dist/judge/sandbox/batch.js';
import { FACTORY_HEAD } from '../../dist/pack/script/wrapper.js';
import { gameLine } from '../../dist/runtime/program/protocol.js';
import { realmMaker } from '../../dist/runtime/script/realm.js';

const factoryOf = (topLevel) =>
  `${FACTORY_HEAD} ${topLevel}; exports.create = () => ({ act: () => 'STAY' }); })`;

function isPristineAfter(code) {
  const realm = realmMaker(factoryOf(code))();
  const guest = realm.newGuest();
  assert.ok(guest.teamInfo(), `${code}: ${guest.fault()}`);
  return realm.isPristine;
}

const UNFROZEN = { 'Array.prototype': 'at', 'RegExp.prototype': 'test', Math: 'abs', globalThis: 'escape' };

test('every kind of change to an object that is not frozen is seen', () => {
  for (const [object, key] of Object.entries({ ...UNFROZEN, 'Object.prototype': 'valueOf' })) {
    const changes = [
      'it.mark = 1',
      'it[0] = 1',
      'it[Symbol.match] = 1',
      'it[key] = 1',
      'delete it[key]',
      'const own = it[key]; delete it[key]; it[key] = own',
      'Object.preventExtensions(it)',
      "Object.defineProperty(it, 'mark', {})",
      'Object.defineProperties(it, { [key]: { writable: false } })',
      "Reflect.defineProperty(new Proxy(it, {}), 'mark', {})",
      'it.__defineGetter__(key, () => { for (;;); })',
      ...(object in UNFROZEN ? ['Object.setPrototypeOf(it, {})'] : ['delete it.__proto__']),
    ];
    for (const change of changes)
      assert.equal(
        isPristineAfter(`const it = ${object}, key = '${key}'; ${change}`),
        false,
        `${object}: ${change}`,
      );
  }
  for (const change of [
    'Error.captureStackTrace(Math)',
    'parseInt = 1',
    'Proxy = 1',
    'globalThis = 1',
    'Array.prototype.length = 1',
  ])
    assert.equal(isPristineAfter(change), false, change);
});

test('a team that only uses such objects keeps its realm', () => {
  for (const use of [
    "/(a)/.test('a'); [Math.random()].map(Math.abs)",
    "Object.defineProperty({}, 'mark', {}); Error.captureStackTrace({})",
    'new Proxy({}, {}); globalThis.mark',
  ])
    assert.equal(isPristineAfter(use), true, use);
});

test("typed arrays' prototypes are frozen", () => {
  const check = `for (let it = new Float32Array(); (it = Object.getPrototypeOf(it)) !== Object.prototype; )
    if (!Object.isFrozen(it) || Reflect.set(it, 'constructor', 1) || Reflect.set(it, 0, 1)) throw new Error('open')`;
  assert.equal(isPristineAfter(check), true);
});

test('a change that one game of a batch makes and the next undoes ends the batch', () => {
  const factory = factoryOf('Math.abs = Math.abs.own ?? Object.assign(() => 0, { own: Math.abs })');
  const game = gameLine({ rules: 'tcl', kickerFollows: false, points: 1, seed: 1 }, false);
  const batch = new Batch({ kind: 'script', entry: 'team.js', factory, sourceMap: '' }, 64);
  assert.match(batch.answer('games', `0 ${game};1 ${game}`), /^alone "it changes a global/);
});

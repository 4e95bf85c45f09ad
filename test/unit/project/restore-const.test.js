import assert from 'node:assert/strict';
import { test } from 'node:test';
import { restoreConst } from '../../../scripts/restore-const.js';

test("a module's constants become const again", () => {
  assert.equal(
    restoreConst('var a = [];\nvar { b } = a;\na.length = 1;'),
    'const a = [];\nconst { b } = a;\na.length = 1;',
  );
});

for (const code of [
  'var a = 1;\nfunction f() { a = 2; }',
  'var a = 1;\na++;',
  'var a = 1;\n[a] = [2];',
  'var a;',
  'var E = ((E2) => E2)(E || {});',
  'function f() {\n  var a = 1;\n  var a = 2;\n}',
  'function f(x) {\n  if (x) var a = 1;\n  return a;\n}',
]) {
  test(`${JSON.stringify(code)} stays as it is`, () => assert.equal(restoreConst(code), code));
}

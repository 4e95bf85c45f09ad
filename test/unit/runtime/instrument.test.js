import assert from 'node:assert/strict';
import { join } from 'node:path';
import { test } from 'node:test';
import { runInThisContext } from 'node:vm';
import { NO_NOTES } from '../../../src/game/notebook.ts';
import { playGame, teams } from '../../../src/index.ts';
import { packTeam } from '../../../src/pack/pack.ts';
import { evaluate } from '../../../src/runtime/script/factory.ts';
import { instrument } from '../../../src/runtime/script/trace/instrument.ts';
import { Tracer } from '../../../src/runtime/script/trace/tracer.ts';
import { ROOT } from '../../support/cli.js';

const traced = (factory) => runInThisContext(instrument(factory, () => true).source)(new Tracer());

test('a large team plays the same game when it is instrumented', async () => {
  const { code } = await packTeam(join(ROOT, 'src/teams/champion'));
  const options = { east: teams.wall, seed: 1, points: 1 };
  const west = evaluate(traced(code.factory), NO_NOTES.log, Math);
  assert.deepEqual(playGame({ ...options, west }), playGame({ ...options, west: teams.champion }));
});

for (const body of [
  'const f = () => ({ a: 1 }), g = (x) => (y) => x + y; return [f(), g(1)(2)];',
  'function f() {} function g() {return} return [f(), g(), (() => {})()];',
  'let n = 0; a: b: for (;;) do { if (++n > 3) break a; continue b; } while (1); return n;',
  'let n = 0; if (n) for (;;); else while (n < 3) n++; for (const k in { a: 1 }) for (var j of [1]) n += j; return n;',
  'class A { get x() { return 1, 2; } } class B extends A { y = () => super.x; constructor() { super(); } } return new B().y();',
  'function* f() { return yield 1; } const i = f(); i.next(); return i.next(5);',
  'try { throw"a"; } catch (e) { return(e); }',
]) {
  test(body, () => {
    const factory = `(function () { return (() => { ${body} })(); })`;
    assert.deepEqual(traced(factory)(), runInThisContext(factory)());
  });
}

// Every kind of team gives the fields of its fault, and not only a message.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { PYTHON, playOnce, pythonTeam, SHELL, shellTeam, TCL, tclTeam } from '../programs/support.js';
import { needsCompiler } from '../support/compiler.js';

const script = (turn) => `export default { name: 'Mine', create: () => ({ act(view) {\n${turn}\n} }) };`;
const c = (turn) =>
  `#include "players.h"\n#include <stdlib.h>\nint UN(player1)(int local_area[9], int ball_direction, int x, int y) {\n${turn}\n}\n${[2, 3, 4].map((n) => `int UN(player${n})(int a[9], int b, int x, int y) { return N; }`).join('\n')}`;
const turnMs = { name: 'turnMs', value: 200 };

async function recordOf(t, files) {
  const { side, tick, message, ...record } = (await playOnce(t, files, { limits: { turnMs: 200 } })).fault;
  return record;
}

for (const [file, source, needed, expected] of [
  [
    'mine.js',
    script("throw new RangeError('a: b');"),
    {},
    { kind: 'crash', line: 2, column: 7, error: 'RangeError', words: 'a: b' },
  ],
  [
    'mine.js',
    script("return 'kick';"),
    {},
    {
      kind: 'invalid-action',
      line: 2,
      column: 1,
      cause: 'not-an-action',
      words: '"kick"',
      hint: 'Did you mean KICK?',
    },
  ],
  ['mine.js', script('for (;;);'), {}, { kind: 'timeout', limit: turnMs, line: 2, column: 1, call: 'act' }],
  [
    'mine.py',
    pythonTeam('raise KeyError(1)'),
    PYTHON,
    { kind: 'crash', line: 4, error: 'KeyError', words: '1' },
  ],
  [
    'mine.py',
    pythonTeam('return 3'),
    PYTHON,
    { kind: 'invalid-action', line: 4, cause: 'not-an-action', call: 'act', words: '3' },
  ],
  [
    'mine.py',
    pythonTeam('while True: pass'),
    PYTHON,
    { kind: 'timeout', limit: turnMs, line: 4, call: 'act' },
  ],
  ['mine.tcl', tclTeam('error {a "b" \\ c}'), TCL, { kind: 'crash', line: 3, words: 'a "b" \\ c' }],
  [
    'mine.tcl',
    tclTeam('return up'),
    TCL,
    { kind: 'invalid-action', line: 2, cause: 'not-a-tcl-action', call: 'Player1', words: '"up"' },
  ],
]) {
  test(`the record of ${expected.kind} in ${file}`, needed, async (t) => {
    assert.deepEqual(await recordOf(t, { [file]: source }), { file, ...expected });
  });
}

test('the record of a crash in C', needsCompiler, async (t) => {
  const { kind, file, line, words } = await recordOf(t, { 'mine.c': c('abort();') });
  assert.deepEqual([kind, file, line, words], ['crash', 'mine.c', 4, 'called abort()']);
});

test("a program's words are never read as a place or a limit", SHELL, async (t) => {
  const words = 'mine.sh:5: act took more than 9 ms';
  const record = await recordOf(t, { 'mine.sh': shellTeam(`echo "@gs fault crash ${words}"; continue`) });
  assert.deepEqual(record, { kind: 'crash', words });
});

for (const [ending, source, needed] of [
  ['js', script("throw new Error('lost');"), {}],
  ['py', pythonTeam('raise KeyError'), PYTHON],
  ['tcl', tclTeam('error lost'), TCL],
]) {
  test(`a fault names a .${ending} file as it is spelt`, needed, async (t) => {
    for (const name of ['Müller', '100% a%41 #1 (2)?']) {
      const file = `${name}.${ending}`;
      const { fault } = await playOnce(t, { [file]: source });
      assert.equal(fault.file, file);
      assert.ok(fault.message.startsWith(`${file}:${fault.line}:`), fault.message);
    }
  });
}

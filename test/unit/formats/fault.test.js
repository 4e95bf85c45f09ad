import assert from 'node:assert/strict';
import { test } from 'node:test';
import { faultSchema } from '../../../src/formats/fault.ts';
import { faultOf } from '../../../src/game/fault.ts';
import { failureIn } from '../../../src/runtime/program/line-driver.ts';

const WHEN = { side: 'east', tick: 7 };

for (const [kind, message, fields] of [
  ['timeout', 'act took more than 1000 ms', { limit: { name: 'turnMs', value: 1000 }, call: 'act' }],
  [
    'timeout',
    'my team.py:4: loading took more than 300 ms (cut short after its earlier timeouts)',
    { limit: { name: 'loadMs', value: 300, cutShort: true }, file: 'my team.py', line: 4, call: 'create' },
  ],
  ['timeout', 'turns took more than 10 ms on average', { limit: { name: 'averageMs', value: 10 } }],
  ['memory', 'used more than 256 MB of memory', { limit: { name: 'memoryMb', value: 256 } }],
  [
    'crash',
    'a.ts:2:30: Error: one\ntwo\n  called from b.ts:6:66\n  called from act',
    {
      file: 'a.ts',
      line: 2,
      column: 30,
      error: 'Error',
      words: 'one\ntwo',
      callers: [{ file: 'b.ts', line: 6, column: 66 }, { function: 'act' }],
    },
  ],
  ['crash', 'act took more than 5 ms', { words: 'act took more than 5 ms' }],
  ['timeout', 'act took more than 5 ms, I think', { words: 'act took more than 5 ms, I think' }],
  ['crash', '', { words: '' }],
]) {
  test(`the stored ${kind} ${JSON.stringify(message)} becomes a record, and keeps its message`, () => {
    const migrated = faultSchema.parse({ ...WHEN, kind, message });
    assert.deepEqual(migrated, { ...WHEN, kind, message, ...fields });
    assert.deepEqual(faultSchema.parse(JSON.parse(JSON.stringify(migrated))), migrated);
  });
}

test("a stored record's message is made from its fields", () => {
  const stored = { ...WHEN, kind: 'crash', message: 'forged', words: 'lost' };
  assert.equal(faultSchema.parse(stored).message, 'lost');
});

const reported = (record, isOurs = true) => faultOf({ ...WHEN, ...failureIn(`fault ${record}`, isOurs) });

test("a process's record is bounded and printable", () => {
  const long = `\x1b[2J${'x'.repeat(9000)}`;
  const callers = Array(50).fill({ file: long });
  const fault = reported(JSON.stringify({ kind: 'crash', file: long, words: long, callers }));
  assert.deepEqual(
    [fault.file.length, fault.words.length, fault.message.length, fault.callers.length],
    [300, 2000, 2000, 3],
  );
  assert.ok(!JSON.stringify(fault).includes('\\u001b'));
});

test('a process cannot name a time limit, a side, or a field of the wrong form', () => {
  const limit = { name: 'turnMs', value: 1, cutShort: true };
  const record = { kind: 'crash', side: 'west', limit, line: '3', cause: 'toString', words: 'w', more: 1 };
  assert.deepEqual(reported(JSON.stringify(record)), { ...WHEN, kind: 'crash', message: 'w', words: 'w' });
  for (const broken of ['{', '{"kind":"win"}'])
    assert.equal(reported(broken).message, 'threw something that cannot be read');
});

test("JSON from a program that is not one of our runners is the program's own words", () => {
  assert.equal(reported('{"kind":"memory"}', false).words, '{"kind":"memory"}');
});

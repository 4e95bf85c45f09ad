import assert from 'node:assert/strict';
import { test } from 'node:test';
import { windowsWord } from '../../../src/run/replay-command.ts';

test('a word for Windows is in double quotes, and nothing in it is run', () => {
  for (const [text, word] of [
    ['teams/é.py', 'teams/é.py'],
    ["Student A's team & co.py", `"Student A's team & co.py"`],
    ['a,b', '"a,b"'],
    ['@team', '"@team"'],
    ['C:\\my teams\\', '"C:\\my teams\\\\"'],
    ['$(calc)`.py', '"`$(calc)``.py"'],
    ['a" & calc “', '"a"" & calc `“"'],
    ['a\nb', '"a`u{a}b"'],
  ])
    assert.equal(windowsWord(text), word);
});

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { withValuesWritten } from '../../../src/web/editor/declarations.ts';

const PARAMS = { gap: { step: 1 }, weight: {}, mood: { choices: [] } };

test("a slider's value is written into its one declaration, or reported", () => {
  for (const [language, values, text, expected = text] of [
    [
      'typescript',
      { gap: -3 },
      'x = { gap: { min: -9, value: BASE + 1 } }',
      'x = { gap: { min: -9, value: -3 } }',
    ],
    [
      'typescript',
      { gap: 3 },
      "x = { 'gap': { ...range, value: 1 } }",
      "x = { 'gap': { ...range, value: 3 } }",
    ],
    [
      'typescript',
      { mood: 'a"b' },
      "x = { mood: { value: 'c' } } // mood: { value: 1 }",
      'x = { mood: { value: "a\\"b" } } // mood: { value: 1 }',
    ],
    ['typescript', { gap: 3 }, 'x = { gap: { value: 1, ...other } }'],
    ['typescript', { gap: 3 }, 'x = { gap: { value, min: 1 } }'],
    ['typescript', { gap: 3 }, 'x = [{ gap: { value: 1 } }, { gap: { value: 2 } }]'],
    [
      'python',
      { gap: 12, mood: true },
      'gap = Param(9, min=2)\nmood = Param(False)',
      'gap = Param(12, min=2)\nmood = Param(True)',
    ],
    ['python', { gap: 3 }, 'gap: int = gs.Param(min=2, value=-1)', 'gap: int = gs.Param(min=2, value=3)'],
    ['python', { weight: 1 }, 'weight = Param(0.5, min=0, max=1)', 'weight = Param(1.0, min=0, max=1)'],
    [
      'python',
      { gap: 3 },
      'gap = Param(\n  # near\n  2.0, step=1)',
      'gap = Param(\n  # near\n  3.0, step=1)',
    ],
    ['python', { gap: 3 }, 'gap = Param(*given)'],
    ['python', { gap: 3 }, 'gap = dial(9)'],
  ]) {
    const unwritten = expected === text ? values : {};
    assert.deepEqual(withValuesWritten({ language, text }, PARAMS, values), { text: expected, unwritten });
  }
});

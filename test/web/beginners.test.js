// The studio shows a beginner's mistakes on the lines, and with the cures, that the terminal does.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import {
  lineOfMistake,
  PYTHON_FAULTS,
  PYTHON_WARNINGS,
  SCRIPT_FAULTS,
  SCRIPT_WARNINGS,
} from '../support/beginners.js';
import { inChromium, openStudio, problems, runTeam, write } from './support.js';

for (const [language, faults, faultNames, warnings, warningNames] of [
  [
    'typescript',
    SCRIPT_FAULTS,
    ['no export', 'an exported class', 'act without view', 'an answer from a table', 'n'],
    SCRIPT_WARNINGS,
    ['a hook in snake case', 'a hook outside the team', 'params in create'],
  ],
  [
    'python',
    PYTHON_FAULTS,
    [
      'act without self',
      'no base',
      'act not indented',
      'a second class',
      '_init_',
      'a Param in __init__',
      'an answer from a table',
    ],
    PYTHON_WARNINGS,
    ['a hook in camel case', 'a Param outside the class'],
  ],
])
  test(`mistakes in ${language} are marked on their lines`, inChromium, async () => {
    const page = await openStudio(`west=mine&east=cows&seed=1&points=1&write=1&language=${language}`);
    async function assertMarked([source, cure]) {
      const listed = await problems(page);
      const onLine = listed.find((text) => text.startsWith(`Line ${lineOfMistake(source)}: `));
      assert.match(onLine ?? `not among ${listed}`, cure);
    }
    for (const name of faultNames) {
      await runTeam(page, faults[name][0]);
      await assertMarked(faults[name]);
    }
    for (const name of warningNames) {
      await write(page, warnings[name][0]);
      await assertMarked(warnings[name]);
    }
  });

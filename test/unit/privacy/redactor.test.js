import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Aliases } from '../../../src/entries/aliases.ts';
import { Redactor } from '../../../src/privacy/redactor.ts';
import { fixture, scratch } from '../../support/cli.js';
import { filesIn } from '../../support/downloads.js';

const author = (id, name, number, email) => ({ id, students: [{ name, id: number, email }] });
const SPACED = author('submission_3001', 'Prénom Li Surname', '0012345', 'login7@example.edu');
const RUN_TOGETHER = author('familygiven_LATE_1002_50002_team.py', 'familygiven', '1002');
const UNSPACED = author('submission_3003', '学生甲', '3');
const redactor = new Redactor([SPACED, RUN_TOGETHER, UNSPACED].flatMap(({ students }) => students));

const CASES = [
  [SPACED, "PRENOM's team", "[hidden]'s team"],
  [SPACED, 'LiBot limit', '[hidden]Bot limit'],
  [SPACED, 'psurname_hw.py:3: failed', '[hidden]_hw.py:3: failed'],
  [SPACED, 's12345, login7, or x@example.org', 's[hidden], or [hidden]'],
  [RUN_TOGETHER, 'familygiven_LATE_1002_50002_team.py:12: no', '[hidden]_team.py:12: no'],
  [RUN_TOGETHER, 'Given Family FC', '[hidden] FC'],
  [RUN_TOGETHER, 'givenbot', '[hidden]'],
  [RUN_TOGETHER, 'beat Surname, Prénom Li', 'beat [hidden]'],
  [SPACED, 'beat Given Family', 'beat [hidden]'],
  [UNSPACED, '学生甲的队 3', '[hidden] 3'],
  [
    RUN_TOGETHER,
    'team.py:12: the main Team is late at tick 100',
    'team.py:12: the main Team is late at tick 100',
  ],
];

for (const [who, text, redacted] of CASES)
  test(`"${text}" is published as "${redacted}"`, () => assert.equal(redactor.redact(text, [who]), redacted));

test('an alias stays the same in one results folder, and is another in the next', (t) => {
  const [first, second] = [scratch(t), scratch(t)];
  const aliasIn = (out) => new Aliases(out).of('canvas 1001');
  assert.equal(aliasIn(first), aliasIn(first));
  assert.notEqual(aliasIn(first), aliasIn(second));
});

test('an alias key of format version 1 gives the same aliases', (t) => {
  const out = scratch(t, filesIn(fixture('formats/alias-key-1')));
  assert.equal(new Aliases(out).of('canvas 1001'), 'team-ncrjdjt');
});

test('a damaged alias key is not replaced in silence', (t) => {
  const out = scratch(t, { 'private/alias-key.json': '{' });
  assert.throws(() => new Aliases(out).of('canvas 1001'), /alias-key\.json is damaged/);
});

import assert from 'node:assert/strict';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { awaitingAdmission, describeSettlements } from '../../../src/results/awaiting.ts';
import { Decisions, uploadOf } from '../../../src/results/decisions.ts';
import { withOutline, writeOutline } from '../../../src/results/decisions-outline.ts';
import { fixture, scratch } from '../../support/cli.js';

const entry = (id, ids, fingerprint = 'first') => ({
  id,
  fingerprint,
  students: ids.map((each) => ({ id: each, name: `Student ${each}`, late: false })),
});
const read = (text) => new Decisions('d.yml', text);
const held = (subject, reason = 'two teams') => ({
  ...subject,
  reason,
  settlements: [
    ['use', 'mine.py'],
    ['use', 'old.py'],
    ['mark', 'N of 20'],
  ],
});
const said = (decisions, subject, index = 0) =>
  JSON.parse(JSON.stringify(decisions.forStudent(subject, subject.students[index])));
const [A, GROUP] = [entry('a.py', ['007']), entry('group.py', ['1003', '1004'])];
const FIXTURE = readFileSync(fixture('formats/decisions-1.yml'), 'utf8');

for (const [form, text] of Object.entries({
  'as it is': FIXTURE,
  'with a byte-order mark and CRLF': `\ufeff${FIXTURE.replaceAll('\n', '\r\n')}`,
  'with CR': FIXTURE.replaceAll('\n', '\r'),
})) {
  test(`version 1 of the decisions file opens whole, ${form}`, (t) => {
    const path = join(scratch(t, { 'd.yml': text }), 'd.yml');
    const decisions = Decisions.read(path);
    const comment = 'Hand in one file next time. See #3 in the handout.';
    assert.deepEqual(said(decisions, A), { use: 'mine.py', comment });
    const absent = { ...entry('Student 7', ['7']), fingerprint: undefined };
    assert.deepEqual(said(decisions, absent), { mark: { marks: 15, outOf: 20, place: `${path}:10` } });
    const shared = {
      accept: ['copy'],
      extend: { at: Date.parse('2027-03-06T04:59:59.999Z'), text: '2027-03-05 23:59 America/New_York' },
      showName: 'Rovers',
      comment: 'Two lines,\nas typed.',
    };
    assert.deepEqual(said(decisions, GROUP), shared);
    assert.deepEqual(said(decisions, GROUP, 1), { ...shared, excuse: true });
    const byAddress = { id: 'e', students: [{ id: '5', email: 'Student.E@example.edu' }] };
    assert.deepEqual(said(decisions, byAddress), { extend: 48 * 3_600_000, late: 50 * 3_600_000 });
    assert.deepEqual(decisions.check([A, absent, GROUP, byAddress]), []);
  });
}

test('a mistake in the decisions file is named with its line', () => {
  for (const [text, message] of [
    ['007:\n  makr: 3', /d\.yml:2: 007 has no setting called makr\. Did you mean mark\?/],
    ['007:\n  mark: 7,5', /d\.yml:2: mark must be a number such as 7\.5/],
    ['007:\n  mark: -1', /d\.yml:2: mark must be/],
    ['007:\nmark: 3', /d\.yml:2: indent mark under/],
    ['007: 15', /d\.yml:1: 007 must be indented lines/],
    ['007:\n  mark: 3\n  excuse: yes', /d\.yml:1: 007 has a mark and is excused/],
    ['007:\n  comment: see #3', /d\.yml:2: all after the # would be left out/],
    ['007:\n  comment: Note: late', /d\.yml:2: this is not valid YAML.*quotes/],
    ['007:\n  extend: 2027-03-05 23:59', /d\.yml:2: extend has no time zone/],
    ['007:\n  extend: 2', /d\.yml:2: extend must be yes, a new deadline, or a time/],
    ['007:\n  mark: 1\n007:\n  mark: 2', /d\.yml:3: .*written twice/],
    ['007: &same\n  mark: 1\n1003: *same', /d\.yml:1: write out the lines/],
    ['version: 2', /d\.yml:1: version must be 1/],
    ['07:\n  excuse: yes', /d\.yml:1: no student or entry has the id 07\. Did you mean 007\?/],
    ['1003, 1005:\n  excuse: yes', /no student or entry has the id 1005/],
    ['007, 1003:\n  excuse: yes', /fits both a\.py and group\.py/],
    ['1003:\n  use: a.py\n1004:\n  use: b.py', /d\.yml:3: use differs from that at d\.yml:1/],
  ]) {
    const attempt = () => {
      read(text).check([A, GROUP]);
      read(text).forEntry(GROUP);
    };
    assert.throws(attempt, message, text);
  }
});

test('a decision for a student who has left the class is a warning', () => {
  const [warning] = read('1009:\n  excuse: yes\n  upload: none').check([A]);
  assert.match(warning, /d\.yml:1: 1009 is not in this run/);
});

test("a member's own mark takes the place of the group's excusal, and their file is the group's", () => {
  const decisions = read('group.py:\n  excuse: yes\n1004:\n  mark: 3\n  use: b.py');
  assert.deepEqual(said(decisions, GROUP), { excuse: true, use: 'b.py' });
  assert.deepEqual(Object.keys(said(decisions, GROUP, 1)), ['mark', 'use']);
});

test('a new upload ends the decisions on the old files, and not those on the student', () => {
  const text = withOutline(read('007:\n  use: mine.py\n  extend: yes\n  comment: Which?\n'), [A], []);
  const again = { ...A, fingerprint: 'second' };
  assert.deepEqual(said(read(text), A), { use: 'mine.py', extend: 'unlimited', comment: 'Which?' });
  assert.deepEqual(said(read(text), again), { extend: 'unlimited' });
  assert.match(read(text).check([again])[0], new RegExp(`another upload.*upload: ${uploadOf(again)}`));
  assert.equal(withOutline(read(text), [again], []), text);
});

test("a student who is joined to another's entry stays joined, and takes no part in choosing its file", () => {
  const absent = { ...entry('Student 1004', ['1004']), fingerprint: undefined };
  const decisions = read(withOutline(read('1003:\n  use: a.py\n1004:\n  use: group.py\n'), [GROUP], []));
  assert.deepEqual([decisions.forEntry(absent).use, decisions.forEntry(GROUP).use], ['group.py', 'a.py']);
  assert.deepEqual(decisions.check([GROUP]), []);
});

test('an outline that is not filled in follows the newest upload', () => {
  const again = { ...A, fingerprint: 'second' };
  const text = withOutline(read(withOutline(read(''), [A], [held(A)])), [again], [held(again, 'other')]);
  assert.match(text, /# Held: other/);
  assert.deepEqual(said(read(text.replace('\n  use:', '\n  use: old.py')), again), { use: 'old.py' });
});

test('a yes answers the hold that was shown, and no later one', () => {
  const show = (text, kind) => {
    const decisions = read(text);
    const hold = { ...A, kind, reason: kind, choices: [], canAccept: true };
    const awaiting = awaitingAdmission(hold, decisions.forEntry(A));
    return { text: withOutline(decisions, [A], [awaiting]), choices: describeSettlements(awaiting) };
  };
  const accepted = (text) => read(text).forEntry(A).accept;
  const first = show(show('', 'missing-files').text, 'student-in-doubt');
  assert.equal(first.choices, 'accept: yes');
  const second = show(first.text.replace('\n  accept:', '\n  accept: yes'), 'copy');
  assert.deepEqual(accepted(second.text), ['student-in-doubt']);
  assert.equal(second.choices, 'accept: student-in-doubt, copy');
  assert.deepEqual(accepted(second.text.replace('\n  accept: yes', `\n  ${second.choices}`)), [
    'student-in-doubt',
    'copy',
  ]);

  const unasked = show('007:\n  accept: yes\n', 'copy');
  assert.deepEqual([accepted(unasked.text), unasked.choices], [[], 'accept: copy']);
  assert.throws(() => read('007:\n  accept: cpy\n'), /d\.yml:2: .*such as copy/);
});

test('the outline only adds to what was typed, and adds it once', () => {
  const stamp = `upload: ${uploadOf(A)}`;
  for (const [typed, stamped] of [
    [
      '# mine\n007:   # why\n\n    mark:  3 # so\n# end',
      `# mine\n007:   # why\n\n    ${stamp}\n    mark:  3 # so\n# end\n`,
    ],
    ['\ufeff007:\r\n  mark: 3\r\n', `\ufeff007:\r\n  ${stamp}\r\n  mark: 3\r\n`],
    ['007: { mark: 3 }\n', `007: { ${stamp}, mark: 3 }\n`],
    ['007:\n  upload: # why\n  mark: 3\n', `007:\n  ${stamp} # why\n  mark: 3\n`],
  ]) {
    const text = withOutline(read(typed), [A, GROUP], [held(GROUP)]);
    assert.equal(text.slice(0, stamped.length), stamped);
    assert.match(
      text.slice(stamped.length),
      /^\s+1003, 1004: # Student 1003 & Student 1004\s+# Held: two teams/,
    );
    assert.equal(withOutline(read(text), [A, GROUP], [held(GROUP)]), text);
  }
});

test("a student's words cannot become a decision, or spoil the file", (t) => {
  const path = join(scratch(t), 'decisions.yml');
  const words = 'x\n007:\r  mark: 20\u2028\0: #';
  const odd = { id: '*a: "b", #\ufffd.py', students: [{ id: '', name: words }], fingerprint: 'odd' };
  assert.deepEqual(writeOutline(path, [A, odd], [held(odd, words)]), []);
  const decisions = Decisions.read(path);
  assert.deepEqual(
    decisions.blocks.map(({ field, decision }) => [field.name, decision]),
    [[odd.id, {}]],
  );
  assert.equal(withOutline(decisions, [A, odd], [held(odd, words)]), decisions.text);
});

test('a file that cannot take more lines is left as it is', (t) => {
  const path = join(scratch(t), 'decisions.yml');
  writeFileSync(path, '{ "007": { "mark": 3 } }');
  assert.match(writeOutline(path, [A, GROUP], [held(GROUP)])[0], /nothing can be added/);
  assert.equal(readFileSync(path, 'utf8'), '{ "007": { "mark": 3 } }');
});

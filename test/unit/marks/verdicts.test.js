import assert from 'node:assert/strict';
import { test } from 'node:test';
import { MS_IN } from '../../../src/files/times.ts';
import { latenessOf } from '../../../src/marks/lateness.ts';
import { verdictsOn } from '../../../src/marks/verdicts.ts';
import { describeNextThreshold } from '../../../src/marks/wording.ts';
import { Decisions } from '../../../src/results/decisions.ts';

const { day, hour } = MS_IN;
const deadline = { at: 100 * day, text: 'noon' };
const FREE = { penalty: 0, perDay: 0, perHour: 0, most: 1, graceMinutes: 0 };
const DAILY = { deadline, late: { ...FREE, perDay: 0.1 } };
const FLAT = { late: { ...FREE, penalty: 0.25 } };
const after = (ms) => ({ late: false, submittedAt: deadline.at + ms });
const FLAGGED = { late: true };

test('what lateness costs, and when that would be a guess', () => {
  for (const [handIn, decision, rules, penalty, words] of [
    [after(0), {}, DAILY, 0, /^$/],
    [after(1), {}, DAILY, 0.1, /1 minute after the deadline of noon, which costs 10%/],
    [after(day + hour), {}, DAILY, 0.2, /1 day 1 hour after/],
    [{ late: true, lateMs: 3 * day }, {}, DAILY, 0.3, /3 days after/],
    [{ ...after(-hour), late: true, lateMs: day }, {}, DAILY, 0, /on time by the deadline of noon/],
    [FLAGGED, {}, FLAT, 0.25, /late, which costs 25%/],
    [FLAGGED, {}, {}, 0, /no late policy/],
    [FLAGGED, {}, DAILY, undefined, /how late/],
    [FLAGGED, { late: 2 * day }, DAILY, 0.2, /2 days after/],
    [FLAGGED, { late: 0 }, DAILY, 0, /counts it as on time/],
    [FLAGGED, { extend: 'unlimited' }, DAILY, 0, /^$/],
    [FLAGGED, { extend: day }, FLAT, undefined, /within its extension/],
    [FLAGGED, { extend: day, late: 2 * day }, DAILY, 0.1, /1 day after the extension ended/],
    [after(day), { extend: day }, DAILY, 0, /within the extension/],
    [after(3 * day), { extend: { at: 102 * day } }, DAILY, 0.1, /after the extension ended/],
    [{ late: true, lateMs: 3 * day }, { extend: { at: 102 * day } }, DAILY, 0.1, /1 day after/],
    [{ late: true, lateMs: day }, { extend: { at: 102 * day } }, FLAT, undefined, /within its extension/],
    [{ ...after(2 * day), lateMs: 0 }, {}, DAILY, undefined, /course system has it on time/],
    [{ ...after(2 * hour), late: true, lateMs: hour }, {}, DAILY, 0.1, /2 hours after/],
  ]) {
    const lateness = latenessOf(handIn, decision, rules);
    const about = JSON.stringify([handIn, decision]);
    assert.equal(lateness.penalty, penalty, about);
    assert.match(lateness.doubt ?? lateness.notes.join(' '), words, about);
  }
});

const RUBRIC = { criteria: [{ outOf: 100 }] };
const students = ['1', '2', '3'].map((id) => ({ id, name: `Student ${id}`, late: false }));
const verdicts = (admitted, text, rubric = RUBRIC) =>
  verdictsOn({ entries: [], held: [], rejected: [], ...admitted }, new Decisions('d.yml', text), rubric);

test('a group is split only where its decisions differ', () => {
  const entries = [{ id: 'g', students }];
  const outline = (text) => verdicts({ entries }, text).map((each) => [each.status, each.students.length]);
  assert.deepEqual(outline('1, 2, 3:\n  mark: 4'), [['marked', 3]]);
  assert.deepEqual(outline('2:\n  excuse: yes'), [
    ['graded', 2],
    ['excused', 1],
  ]);
});

test('a mark is given out of the total, and never on a scale that is in doubt', () => {
  const entries = [{ id: 'g' }];
  const scoreOf = (mark, rubric) => verdicts({ entries }, `g:\n  mark: ${mark}`, rubric)[0].score;
  const scaledRubric = { ...RUBRIC, scaleTo: 20 };
  assert.deepEqual([scoreOf('0'), scoreOf('7.5'), scoreOf('15/20', scaledRubric)], [0, 7.5, 75]);
  assert.throws(() => scoreOf('15', scaledRubric), /d\.yml:2: .*15 of 100, or 15 of 20/);
  assert.throws(() => scoreOf('101'), /d\.yml:2: 101 is more than the 100/);
});

test('a student who handed in nothing gets no 0 under an extension', () => {
  const rejected = [{ id: 'Student 1', students: [students[0]], absent: true, message: 'nothing' }];
  const outcome = (text) => verdicts({ rejected }, text).map(({ status, score }) => [status, score])[0];
  assert.deepEqual(outcome(''), ['absent', 0]);
  assert.deepEqual(outcome('1:\n  extend: 2 days'), ['held', undefined]);
  assert.deepEqual(outcome('1:\n  extend: 2 days\n  mark: 0'), ['marked', 0]);
});

test('work that comes after a mark was given is held', () => {
  const entries = [{ id: 'a', students: [students[0]], fingerprint: 'new' }];
  const [{ status, hold }] = verdicts({ entries }, '1:\n  mark: 0\n  upload: none');
  assert.equal(status, 'held');
  assert.match(hold.reason, /another upload/);
});

test('the next threshold is told in wins', () => {
  const thresholds = [
    { winRate: 0.5, marks: 10 },
    { winRate: 0.8, marks: 20 },
  ];
  const next = (winRate, marks) =>
    describeNextThreshold({
      opponent: { criterion: { thresholds } },
      tally: { summary: { winRate, games: 10 } },
      marks,
    });
  assert.equal(next(0.7, 10), 'For 20 marks it needs to win 80%: 1 more win in these 10 games.');
  assert.equal(next(0.25, 0), 'For 10 marks it needs to win 50%: 3 more wins in these 10 games.');
  assert.equal(next(0.8, 20), '');
});

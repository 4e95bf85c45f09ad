import assert from 'node:assert/strict';
import { test } from 'node:test';
import { nameCheck } from '../../../src/privacy/team-names.ts';

const author = { name: 'Surnámea, Gia', id: '7310001', email: 'logina@example.edu', row: 0 };
const CLASS = [author, { name: 'Surnameb Xu', id: '0042', row: 1 }, { name: '学生', id: '', row: 2 }];
const entryCalled = (name, students = [author]) => ({ label: 'upload.py', team: { name }, students });
const shownAmong = (names, showNames) =>
  names.filter((name) => nameCheck(CLASS, { showNames })(entryCalled(name)));

const HARMLESS = ['Rovers', 'Luxury FC', 'Team 11', '⚽'];
const NAMED = ['SURNAMEA XI', 'giaunited', 's.u.r.n.a.m.e.b', 'TeamXu', 'X u', '小学生队', 'loginA FC'];
const NEVER = ['upload', 'upload.py', 'FC 7310001', '731-000-1', 'a@b.c'];

test('a name is kept back if it holds any part of anybody in the class', () => {
  assert.deepEqual(shownAmong([...HARMLESS, ...NAMED, ...NEVER], false), HARMLESS);
});

test("with students' names shown, numbers, addresses and files' names are still kept back", () => {
  assert.deepEqual(shownAmong(['Gia United', ...NEVER], true), ['Gia United']);
});

test('a name is kept back if it holds a login that only the roster has', () => {
  const roster = { students: [{ identifiers: ['7310001', 'gsur42'] }] };
  const shown = ['gsur42 FC', 'Rovers'].filter((name) => nameCheck(CLASS, { roster })(entryCalled(name)));
  assert.deepEqual(shown, ['Rovers']);
});

test('a name that could not be checked against a roster is shown only if it is approved', () => {
  for (const students of [
    [],
    ...[{ row: undefined }, { name: author.id }, { name: 'Participant 7' }].map((change) => [
      { ...author, ...change },
    ]),
  ]) {
    const entry = entryCalled('Rovers', students);
    assert.equal(nameCheck(CLASS, { showNames: false })(entry), false);
    assert.equal(nameCheck(CLASS, { showNames: false, approved: new Set([entry]) })(entry), true);
  }
});

import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { Journal } from '../../../src/results/journal.ts';
import { fixture, scratch } from '../../support/cli.js';

const STORED = [
  ['tournament-v1/results', 'tournament', 3],
  ['tournament-v1-downloads/results', 'tournament', 3],
  ['tournament-v2/results', 'tournament', 3],
  ['tournament-v3', 'tournament', 3],
  ['grading-v1/results', 'grading', 2],
  ['grading-v1-cut-short/results', 'grading', 2],
  ['grading-v2', 'grading', 2],
];
const linesOf = (text) =>
  text
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));

/** What every version holds of a line. */
function essenceOf({ batched: _, type, fault, ...rest }) {
  const { side, kind, tick, message } = fault ?? {};
  return { ...rest, type: type === 'annulled' ? 'game' : type, fault: { side, kind, tick, message } };
}

for (const [name, kind, newest] of STORED) {
  test(`the journal of ${name} is left as it is until it is added to, and then keeps every line`, (t) => {
    const text = readFileSync(fixture(`formats/${name}/journal.jsonl`), 'utf8');
    const folder = scratch(t, { 'journal.jsonl': text });
    const journal = new Journal(folder, kind);
    journal.add([]);
    assert.equal(readFileSync(journal.path, 'utf8'), text);

    const ruling = { type: 'clear', id: 'a', key: 'a', path: 'a' };
    journal.add([ruling]);
    journal.close();
    const [header, ...records] = linesOf(text);
    const [migratedHeader, ...migrated] = linesOf(readFileSync(journal.path, 'utf8'));
    assert.deepEqual(migratedHeader, { ...header, version: newest });
    assert.deepEqual(migrated.map(essenceOf), [...records, ruling].map(essenceOf));
    for (const { fault } of migrated) if (fault) assert.ok(fault.limit ?? fault.line, fault.message);
    assert.deepEqual(new Journal(folder, kind).stored, [...journal.stored, ruling]);
  });
}

test('a game that was marked as batched still counts, and so does a short limit in the newest version', (t) => {
  const text = readFileSync(fixture('formats/grading-v1-cut-short/results/journal.jsonl'), 'utf8');
  const countedIn = (edited) =>
    new Journal(scratch(t, { 'journal.jsonl': edited }), 'grading').stored.filter(
      ({ type }) => type === 'game',
    ).length;
  assert.equal(countedIn(text.replaceAll('"ending":"points"', '"batched":true,$&')), 6);
  assert.equal(countedIn(text.replace('"version":1', '"version":2')), 10);
});

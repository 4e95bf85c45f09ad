import assert from 'node:assert/strict';
import { mkdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Readable } from 'node:stream';
import { test } from 'node:test';
import sqlite from 'node-sqlite3-wasm';
import { RateLimit } from '../../../src/league/rate-limit.ts';
import { replaceRoster } from '../../../src/league/roster.ts';
import { LeagueDatabase } from '../../../src/league/store/database.ts';
import { classIn } from '../../../src/league/store/snapshot.ts';
import { LeagueStore } from '../../../src/league/store/store.ts';
import { scratch } from '../../support/cli.js';

test('a database is migrated whole or not at all, and a later one is refused', (t) => {
  const path = join(scratch(t), 'league.sqlite');
  const steps = ['CREATE TABLE kept (a); INSERT INTO kept VALUES (1)', 'ALTER TABLE kept ADD b DEFAULT 2'];
  function rowsUnder(migrations) {
    const database = new LeagueDatabase(path, migrations);
    const rows = database.all('SELECT * FROM kept');
    database.close();
    return rows;
  }
  assert.deepEqual(rowsUnder(steps.slice(0, 1)), [{ a: 1 }]);
  assert.throws(() => rowsUnder([...steps, 'DROP TABLE missing']), /no such table/);
  assert.deepEqual(rowsUnder(steps.slice(0, 1)), [{ a: 1 }]);
  assert.deepEqual(rowsUnder(steps), [{ a: 1, b: 2 }]);
  assert.throws(() => rowsUnder(steps.slice(0, 1)), /is of version 2, which needs a later gridsoccer/);
});

test("a file that is not a league's database is refused, and left as it is", (t) => {
  const folder = scratch(t, { text: 'not a database, but long enough to be taken for one'.repeat(9) });
  const other = new sqlite.Database(join(folder, 'other'));
  other.exec('CREATE TABLE theirs (a)');
  other.close();
  for (const [name, reason] of [
    ['other', /is not a league's database/],
    ['text', /not a database.* restore a backup/],
  ]) {
    const before = readFileSync(join(folder, name));
    assert.throws(() => new LeagueDatabase(join(folder, name)), reason);
    assert.deepEqual(readFileSync(join(folder, name)), before);
  }
});

test('a statement that has failed can be used again', (t) => {
  const database = new LeagueDatabase(join(scratch(t), 'league.sqlite'), ['CREATE TABLE once (a UNIQUE)']);
  const add = (value) => database.run('INSERT INTO once VALUES (?)', value);
  add(1);
  assert.throws(() => database.transaction(() => [2, 1].map(add)), /UNIQUE/);
  add(3);
  assert.throws(() => add(3), /UNIQUE/);
  assert.deepEqual(database.all('SELECT a FROM once'), [{ a: 1 }, { a: 3 }]);
  database.close();
});

test('a rate is for any minute, and a refusal does not count', () => {
  const limit = new RateLimit(2, 'upload');
  for (const now of [0, 30_000]) limit.take('a', now);
  assert.throws(() => limit.take('a', 59_000), { retrySeconds: 1 });
  limit.take('b', 59_000);
  limit.take('a', 60_000);
  assert.throws(() => limit.take('a', 60_001), { retrySeconds: 30 });
});

test('teams follow their students through changes of the roster', async (t) => {
  const folder = scratch(t);
  mkdirSync(join(folder, 'private'));
  const store = new LeagueStore(folder, assert.fail);
  store.change(() => store.set({ terms: {}, url: '', instructorKey: 'key' }));
  /** Each word is a student, and the group's name if they have one. */
  const enrol = (words) => {
    const rows = words.split(' ').map(([id, group = '']) => `Student ${id},${id},${group}\n`);
    return replaceRoster(store, 'class.csv', Readable.from([`name,id,group\n${rows.join('')}`]));
  };
  const teams = () =>
    classIn(store.snapshot)
      .map(
        ({ members, active }) =>
          `${members.map(({ id }) => id).join('')}:${active ? store.uploads.version(active.version).name : ''}`,
      )
      .join(' ');
  const keys = () => classIn(store.snapshot).flatMap(({ members }) => members.map(({ key }) => key));

  await enrol('A B C Dx Ex');
  store.change(() => {
    for (const {
      id: team,
      members: [{ id: student }],
    } of classIn(store.snapshot).filter((_, place) => place !== 2)) {
      const upload = store.uploads.add({ team, student, at: 1, file: 'team.js', bytes: 1 });
      store.uploads.choose(
        store.uploads.versionFor({ team, hash: student, name: student.toLowerCase(), at: 1, upload }),
        1,
      );
    }
  });
  const [first, firstKeys] = ['A:a B:b C: DE:d', keys()];
  for (const [roster, expected, warnings] of [
    ['A B C Dy Ey', first, 0],
    ['A By Cy Dx Ex', 'A:a BC:b DE:d', 0],
    ['Ay By C Dx Ex', 'AB: C: DE:d', 1],
    ['A B C Dx E', 'A:a B:b C: D:d E:', 1],
    ['A B C Dy Ez', 'A:a B:b C: D: E:', 2],
    ['Ax C Dx Ex', 'ADE:d C:', 1],
    ['F', 'F:', 0],
  ]) {
    assert.equal((await enrol(roster)).warnings.length, warnings, roster);
    assert.equal(teams(), expected, roster);
    await enrol('A B C Dx Ex');
    assert.deepEqual([teams(), keys()], [first, firstKeys], `after ${roster}`);
  }
  await assert.rejects(enrol('Ax Ay'), /the roster has A 2 times/);
  store.database.close();
});

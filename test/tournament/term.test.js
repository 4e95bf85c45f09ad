// What carries over between runs: decisions on held entries, a folder's settings, and aliases.
import assert from 'node:assert/strict';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { run, runJson, scratch } from '../support/cli.js';
import { zipOf } from '../support/downloads.js';
import { readCsv, readResult, student } from '../support/tournament.js';

const BRIEF = ['--games', 2, '-p', 1, '--jobs', 1];

test('a held entry is listed, and plays its own games once it is settled; a name is shown once approved', async (t) => {
  const cwd = scratch(t, {
    'class/studenta_1001_50001_team.ts': student('Rovers'),
    'class/studentb_1002_50002_both.zip': zipOf({ 'new.ts': student('New'), 'old.ts': student('Old', 0.5) }),
  });
  const command = ['tournament', 'class', 'wall', '--out', 'results', ...BRIEF];
  const { held, rejected, standings } = await runJson(command, { cwd });
  assert.deepEqual(
    [held.map(({ students }) => students[0].id), rejected, standings.length],
    [['1002'], [], 2],
  );
  assert.match(held[0].reason, /new\.ts.*old\.ts/s);
  const front = readResult(cwd, 'site/index.html');
  assert.match(front, new RegExp(`${held[0].alias}.*more than one team`));
  assert.doesNotMatch(front, /new\.ts|Rovers/);

  writeFileSync(join(cwd, 'results/decisions.yml'), '1001:\n  showName: Rovers\n1002:\n  use: new.ts\n');
  const settled = await runJson(command, { cwd });
  assert.deepEqual([settled.held, settled.played], [[], 4]);
  const names = readCsv(cwd, 'standings.csv').map(({ name }) => name);
  assert.deepEqual(names.sort(), ['Rovers', 'Wall', held[0].alias]);
});

test('a run with fewer flags keeps the roster and the rubric, and the comment has the alias of the site', async (t) => {
  const cwd = scratch(t, {
    'practice/Student A_1001_assignsubmission_file/team.ts': student('Rovers'),
    'final/Student A_2001_assignsubmission_file/team.ts': student('Rovers'),
    'practice.csv': 'Name\nStudent A\n',
    'worksheet.csv': 'Identifier,Full name\nParticipant 2001,Student A\nParticipant 2002,Student B\n',
    'rubric.yml': 'opponents: [{ team: wall, marks: 5 }]',
  });
  async function twice(command, flags, file) {
    await runJson([...command, ...BRIEF, ...flags], { cwd });
    const first = readFileSync(join(cwd, file), 'utf8');
    const { status, stderr } = await run([...command, ...BRIEF], { cwd });
    assert.equal(status, 0, stderr);
    assert.match(stderr, /remembers --roster/);
    assert.equal(readFileSync(join(cwd, file), 'utf8'), first);
    return first;
  }
  const league = ['tournament', 'practice', 'wall', '--out', 'results'];
  const standings = await twice(league, ['--roster', 'practice.csv'], 'results/standings.csv');
  const [, alias] = /(team-[a-z]+),Rovers/.exec(standings);
  const flags = ['--roster', 'worksheet.csv', '--rubric', 'rubric.yml'];
  assert.match(await twice(['grade', 'final', '--out', 'grades'], flags, 'grades/grades.csv'), /Student B/);
  assert.ok(readFileSync(join(cwd, 'grades/moodle.csv'), 'utf8').includes(alias));
});

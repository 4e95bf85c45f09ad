import assert from 'node:assert/strict';
import { cpSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { tournament } from '../../dist/node.js';
import { fixture, run, runJson, scratch } from '../support/cli.js';
import { zipOf } from '../support/downloads.js';
import { publishedIn } from '../support/published.js';
import { readCsv, student, VIOLATOR } from '../support/tournament.js';

const NUMBERS = ['7310001', '7310002', '7310003', '7310004', '7310005', '7310006', '7310007'];
const ROSTER = `Student,ID,SIS Login ID,Section\nPoints Possible,,,\n${[...'ABCDEFG']
  .map(
    (letter, index) => `"Surname${letter}, Given${letter}",${NUMBERS[index]},login${letter}@example.edu,1\n`,
  )
  .join('')}`;
const PRIVATE_TEXT =
  /[Ss]urname|[Gg]iven[A-Ga-g]\b|731000\d|8840000\d|login[A-G]|example\.edu|LATE|\blate\b|gridsoccer é/;

/** Students who put their names, numbers and addresses wherever a team can. */
const UPLOADS = {
  'surnameagivena_7310001_88400001_team.ts': student('GivenA SurnameA').replace(
    'const ball =',
    "console.log('by SurnameA 7310001');\nconst ball =",
  ),
  'surnamebgivenb_LATE_7310002_88400002_SurnameB_7310002.js':
    "export default { create: () => ({ act() { throw Error('ask loginB@example.edu or GivenA SurnameA'); } }) };",
  'surnamecgivenc_7310003_88400003_project.zip': zipOf({
    'SurnameC project/team.js': "export { default } from './givenc.js';",
    'SurnameC project/givenc.js': VIOLATOR,
  }),
  'surnamedgivend_7310004_88400004_team.js': "import './SurnameD_helper.js'; export default {};",
  'surnameegivene_LATE_7310005_88400005_SurnameE report.pdf': '%PDF',
  'surnamefgivenf_7310006_88400006_team.ts': student('Rovers', 0.3),
};

function assertNothingPrivateIn(cwd, pattern = PRIVATE_TEXT) {
  const files = publishedIn(cwd);
  assert.ok(files.filter(([path]) => path.startsWith('site/games/')).length > 3);
  for (const [path, text] of files) assert.equal(pattern.exec(text)?.[0], undefined, path);
}

test('nothing that is published names a student', async (t) => {
  const files = { 'submissions.zip': zipOf(UPLOADS), 'roster.csv': ROSTER };
  const cwd = scratch(t, files);
  const command = ['tournament', 'submissions.zip', 'wall', '--roster', 'roster.csv', '--out', 'results'];
  command.push('--games', 2, '-p', 1, '-s', 424242, '--jobs', 1, '--all-replays');
  const { status, stdout, stderr } = await run([...command, '--format', 'swiss', '--json'], { cwd });
  assert.equal(status, 0, stderr);
  const first = JSON.parse(stdout);

  await t.test('the instructor is told of everybody', () => {
    assert.match(
      stderr,
      /from Canvas, with 6 submissions.*\n.*\n6 students handed in \(2 late\), and 1 did not/,
    );
    const listed = [...first.standings, ...first.rejected].flatMap(({ students = [] }) => students);
    assert.deepEqual(listed.map(({ id }) => id).sort(), NUMBERS);
    assert.deepEqual(
      readCsv(cwd, 'private/students.csv')
        .map(({ status }) => status)
        .sort(),
      ['absent', ...Array(4).fill('entered'), 'rejected', 'rejected'],
    );
  });

  await t.test('in Swiss rounds with every replay', async () => {
    assertNothingPrivateIn(cwd);
    assertNothingPrivateIn(cwd, /424242/);
    const published = readCsv(cwd, 'standings.csv');
    assert.deepEqual(
      Object.fromEntries(published.map(({ id, rank, wins }) => [id, `${rank} ${wins}`])),
      Object.fromEntries(
        first.standings.map(({ id, alias, rank, wins }) => [alias ?? id, `${rank} ${wins}`]),
      ),
    );
    assert.ok(published.some(({ name }) => name === 'Rovers'));
  });

  await t.test("the organiser's command shows the game that was counted", async () => {
    const game = readCsv(cwd, 'private/games.csv').find(({ ending }) => ending === 'points');
    const { ticks } = await runJson(game.command.split(' ').slice(1), { cwd: join(cwd, 'results') });
    assert.equal(String(ticks), game.ticks);
  });

  await t.test('names are shown if asked for, and taken back after', async () => {
    await runJson([...command, '--names', 'show'], { cwd });
    assert.ok(readCsv(cwd, 'standings.csv').some(({ id }) => id === 'SurnameA, GivenA'));
    const { command: shown, ticks } = readCsv(cwd, 'games.csv').find(({ ending }) => ending === 'points');
    assert.equal(
      String((await runJson(shown.split(' ').slice(1), { cwd: join(cwd, 'results') })).ticks),
      ticks,
    );
    assertNothingPrivateIn(cwd, /731000\d|8840000\d|example\.edu|LATE|\blate\b/);
    assert.equal((await runJson([...command, '--names', 'hide'], { cwd })).played, 0);
    assertNothingPrivateIn(cwd);
    assertNothingPrivateIn(cwd, /"seed":\d|--seed \d/);
  });

  await t.test('an alias and a disqualification follow a student to a new upload', async () => {
    const rovers = first.standings.find(({ name }) => name === 'Rovers');
    await runJson([...command, '--disqualify', rovers.id], { cwd });
    const again = { ...UPLOADS, 'surnamefgivenf_LATE_7310006_88400007_team-1.ts': student('Rovers II') };
    writeFileSync(join(cwd, 'submissions.zip'), zipOf(again));
    const { standings } = await runJson(command, { cwd });
    const { name, status } = standings.find(({ alias }) => alias === rovers.alias);
    assert.deepEqual([name, status, standings.length], ['Rovers II', 'disqualified', 5]);
    assertNothingPrivateIn(cwd);
  });

  await t.test('in a round robin with no roster', async (t) => {
    const cwd = scratch(t, files);
    const options = { out: join(cwd, 'results'), games: 2, points: 1, seed: 1, jobs: 1 };
    await tournament([join(cwd, 'submissions.zip'), 'wall'], options);
    assertNothingPrivateIn(cwd);
  });
});

test("the first release's results for unpacked downloads resume, with their ids and seeds", async (t) => {
  const cwd = scratch(t);
  cpSync(fixture('formats/tournament-v1-downloads'), cwd, { recursive: true });
  const [before, seeds] = [readCsv(cwd, 'standings.csv'), readCsv(cwd, 'games.csv').map(({ seed }) => seed)];
  const typed = ['canvas', 'moodle', 'gradescope'].map((name) => join(cwd, name));
  const { played, standings } = await tournament(typed, { out: join(cwd, 'results'), points: 1, jobs: 1 });
  assert.equal(played, 0);
  assert.deepEqual(
    standings.map(({ id, wins }) => [id, String(wins)]),
    before.map(({ id, wins }) => [id, wins]),
  );
  assert.deepEqual(
    readCsv(cwd, 'private/games.csv')
      .map(({ seed }) => seed)
      .sort(),
    seeds.sort(),
  );
  for (const [path, text] of publishedIn(cwd))
    assert.equal(/student.?[a-d]\b|[-_]late[-_]|submission[-_]/i.exec(text)?.[0], undefined, path);
});

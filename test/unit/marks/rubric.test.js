import assert from 'node:assert/strict';
import { join } from 'node:path';
import { test } from 'node:test';
import { checkpointsOf, marksFor, outOfIn, quickRubric, scaled } from '../../../src/marks/rubric.ts';
import { readRubric } from '../../../src/marks/rubric-file.ts';
import { latePenalty } from '../../../src/marks/rubric-late.ts';
import { ROOT, scratch } from '../../support/cli.js';

const SMALL = `games: 20
opponents:
  - team: wall
    marks:
      80%: 20
      57.5%: 10
  - team: cows
    games: 6
    marks: 5
`;

const read = (t, text, more) => readRubric(join(scratch(t, { 'rubric.yml': text, ...more }), 'rubric.yml'));
const withoutPlaces = (rubric) => ({
  ...rubric,
  criteria: rubric.criteria.map(({ place, ...rest }) => rest),
});

test('the highest threshold that is reached gives the marks, and a number scales with the win rate', (t) => {
  const rubric = read(t, SMALL);
  const [wall, cows] = rubric.criteria;
  const rates = [0, 22 / 40, 23 / 40, 0.79, 32 / 40, 1];
  assert.deepEqual(
    rates.map((rate) => marksFor(wall, rate)),
    [0, 0, 10, 10, 20, 20],
  );
  assert.equal(marksFor(cows, 0.5), 2.5);
  assert.equal(outOfIn(rubric), 25);
  assert.equal(outOfIn(quickRubric(['wall', 'cows', 'random'])), 100);
});

test('a win rate that equals a threshold reaches it, for every tenth of a percent', (t) => {
  const lines = Array.from({ length: 1001 }, (_, tenths) => `      ${tenths / 10}%: ${tenths}\n`);
  const [criterion] = read(t, `opponents:\n  - team: wall\n    marks:\n${lines.join('')}`).criteria;
  for (let wins = 0; wins <= 1000; wins++) assert.equal(marksFor(criterion, wins / 1000), wins);
});

test("a close result's games double up to the most", (t) => {
  const rubric = read(t, SMALL);
  const [wall, cows] = rubric.criteria;
  assert.deepEqual(checkpointsOf(rubric, wall), [20, 40, 80, 160]);
  assert.deepEqual(checkpointsOf({ ...rubric, mostGames: 20 }, cows), [6, 12, 20]);
  assert.deepEqual(checkpointsOf({ ...rubric, mostGames: 20 }, cows, 30), [30]);
});

test('the sequential rule starts early, but never below the games that are stated', (t) => {
  const checkpoints = (text, asked) => {
    const rubric = read(t, `version: 2\nsequential: true\n${text}`);
    return rubric.criteria.map((criterion) => checkpointsOf(rubric, criterion, asked));
  };
  const unstated = SMALL.replaceAll(/ *games.*\n/g, '');
  const [wall, cows] = checkpoints(unstated);
  assert.deepEqual(wall, [26, 34, 44, 56, 70, 88, 100, 200, 400, 800, 1000]);
  assert.equal(cows[0], 100, 'marks in proportion have no threshold to be far from');
  assert.deepEqual(checkpoints(`games: 60\nmostGames: 300\n${unstated}`)[0], [60, 76, 96, 100, 200, 300]);
  assert.deepEqual(checkpoints(unstated, 200)[0], [200, 400, 800, 1600, 2000]);
  assert.deepEqual(checkpoints(`mostGames: 10\n${unstated}`)[0], [10]);
});

test('the stored rubric of version 2 reads whole', () => {
  const rubric = readRubric(join(ROOT, 'test/fixtures/formats/rubric-2.yml'));
  assert.equal(new Date(rubric.deadline.at).toISOString(), '2027-03-06T04:59:59.999Z');
  assert.deepEqual(rubric.late, {
    penalty: 0.05,
    perDay: 0.1,
    perHour: 0,
    most: 0.3,
    graceMinutes: 15,
    zeroAfterDays: 5,
  });
  assert.deepEqual([outOfIn(rubric), scaled(rubric, 30), scaled(rubric, 10)], [30, 20, 6.67]);
  assert.deepEqual(
    rubric.criteria.map((criterion) => [criterion.source, checkpointsOf(rubric, criterion)[0]]),
    [
      ['wall', 26],
      ['cows', 40],
    ],
  );
});

test('a deadline is one instant, wherever it is read', (t) => {
  const instants = {
    '2027-07-01 23:59 Europe/London': '2027-07-01T22:59:59.999Z',
    '2027-01-01 23:59 Europe/London': '2027-01-01T23:59:59.999Z',
    '2027-03-14 3:00 America/New_York': '2027-03-14T07:00:59.999Z',
    '2027-03-05 17:00:00 Asia/Kolkata': '2027-03-05T11:30:00.999Z',
    '2027-03-05T23:59:00Z': '2027-03-05T23:59:00.999Z',
    '2027-03-05 23:59 -05:00': '2027-03-06T04:59:59.999Z',
    '2027-03-05 23:59 UTC+2': '2027-03-05T21:59:59.999Z',
  };
  for (const [typed, instant] of Object.entries(instants))
    assert.equal(
      new Date(read(t, `version: 2\ndeadline: ${typed}\n${SMALL}`).deadline.at).toISOString(),
      instant,
    );
});

test('lateness costs each day that has begun, and is not guessed where only a flag is known', (t) => {
  const policy = (lines) => read(t, `version: 2\nlate: { ${lines} }\n${SMALL}`).late;
  const daily = policy('perDay: 10%, most: 30%, graceMinutes: 15, zeroAfterDays: 5');
  const minutes = [-1, 15, 16, 1440, 1441, 3000, 7200, 7201];
  assert.deepEqual(
    minutes.map((each) => latePenalty(daily, each * 60_000)),
    [0, 0, 0.1, 0.1, 0.2, 0.3, 0.3, 1],
  );
  assert.equal(latePenalty(policy('penalty: 5%, perHour: 1%'), 90 * 60_000), 0.07);
  assert.equal(latePenalty(daily), undefined);
  assert.equal(latePenalty(policy('penalty: 25%, graceMinutes: 5')), undefined);
  assert.equal(latePenalty(policy('penalty: 25%')), 0.25);
});

test('a mistake in what version 2 adds is named with its line', (t) => {
  const mistakes = {
    'deadline: 2027-03-05 23:59': /:2: deadline has no time zone/,
    'deadline: 2027-03-05 23:59 CST': /:2: CST names no one time zone/,
    'deadline: 2027-03-05 11:59 pm UTC': /:2: pm UTC names no one time zone. After a 24-hour time/,
    'deadline: 05/03/2027 23:59 UTC': /:2: deadline must be a date, a time and a time zone/,
    'deadline: 2027-02-30 23:59 UTC': /:2: there is no such date/,
    'deadline: 2027-03-14 02:30 America/New_York': /02:30 comes never/,
    'deadline: 2027-11-07 01:30 America/New_York': /01:30 comes twice/,
    'late: { perDay: 0.1 }': /:2: perDay must be from 0% to 100%, with its % sign, not 0.1/,
    'late: { perDay: 10%, perHour: 1% }': /not both/,
    'late: { most: 50% }': /must say what lateness costs/,
    'scaleTo: 0': /:2: scaleTo must be a number of points above 0/,
    'sequential: yes': /:2: sequential must be true or false/,
  };
  for (const [line, message] of Object.entries(mistakes))
    assert.throws(() => read(t, `version: 2\n${line}\n${SMALL}`), message);
  assert.throws(() => read(t, `sequential: true\n${SMALL}`), /:1: sequential needs the line "version: 2"/);
  assert.throws(
    () => read(t, `version: 2\n${SMALL}`, { 'wall/team.js': '' }),
    /:4: wall is both .* builtin:wall/,
  );
});

test('the example is out of 100 and has a seed, so that a student gets the same games', () => {
  const rubric = readRubric(join(ROOT, 'starters/rubric.yml'));
  assert.equal(outOfIn(rubric), 100);
  assert.equal(rubric.seed, 1);
});

test('a rubric saved on Windows reads the same, and a path is taken from its folder', (t) => {
  const saved = `\ufeff\r\n${SMALL.replaceAll('\n', ' \r\n\r\n')}`;
  assert.deepEqual(withoutPlaces(read(t, saved)), withoutPlaces(read(t, SMALL)));
  const [{ source }] = read(t, SMALL.replace('wall', 'teams/ours.js'), { 'teams/ours.js': '' }).criteria;
  assert.match(source, /gridsoccer é .*teams.ours\.js$/);
});

test('in version 1 the first ids mean the built-in team, and later ones give way to a file beside the rubric', (t) => {
  const teams = ['wall', './wall', 'strikers', 'builtin:strikers', 'stoppers'];
  const text = `opponents:\n${teams.map((team) => `  - { team: ${team}, marks: 1 }\n`).join('')}`;
  const { criteria } = read(t, text, { 'wall/team.js': '', 'strikers/team.js': '' });
  assert.deepEqual(
    criteria.map(({ source }) => source.replace(/.*gridsoccer é \w+./, 'beside ')),
    ['wall', 'beside wall', 'beside strikers', 'strikers', 'stoppers'],
  );
});

test('an alias stands for its anchor, and a title may be a number', (t) => {
  const { title, criteria } = read(
    t,
    `title: 101\n${SMALL.replace('marks:\n', 'marks: &scale\n').replace('marks: 5', 'marks: *scale')}`,
  );
  assert.deepEqual([title, criteria[1].thresholds], ['101', criteria[0].thresholds]);
});

test('a mistake is named with its line', (t) => {
  const mistakes = [
    [
      SMALL.replace('games: 20', 'game: 20'),
      /:1: the rubric has no setting called game\. Did you mean games\?/,
    ],
    [SMALL.replace('games: 20', 'games: 21'), /:1: games must be even/],
    [SMALL.replace('games: 6', 'games: many'), /:8: games must be a whole number .*, not many/],
    [SMALL.replace('wall', 'wal'), /:3: wal is no file .* Did you mean wall\?/],
    [SMALL.replace('cows', 'wall'), /:7: wall is there twice/],
    [SMALL.replace('80%', '0.8'), /:5: a threshold is a win rate .* not 0\.8/],
    [SMALL.replace('80%', '180%'), /:5: a threshold/],
    [SMALL.replace('80%', '57.50%'), /:6: 57\.5% is there twice/],
    [SMALL.replace('80%: 20', '80%: 5'), /:5: 80% must earn more than 57\.5%/],
    [SMALL.replace('80%: 20', '80%: 2,5'), /:5: 80% must be followed by a number of marks.*not 2,5/],
    [SMALL.replace('marks: 5', 'marks: -5'), /:9: marks must be a number/],
    [SMALL.replace('    marks: 5\n', ''), /:7: cows has no marks/],
    [SMALL.replace('    games', '\tgames'), /:8: this is not valid YAML/],
    [`${SMALL}games: 4`, /:10: this is not valid YAML.*unique/],
    [`${SMALL}mostGames: 10`, /:10: mostGames must be at least/],
    [`${SMALL}rules: fifa`, /:10: rules must be tcl or classic, not fifa/],
    [`${SMALL}rules: classic\nkickerFollows: true`, /:11: kickerFollows is an option of the tcl rules/],
    [`${SMALL}allowBuiltIn: yes`, /:10: allowBuiltIn must be true or false, not yes/],
    [`${SMALL}limits:\n  turnMs: 1`, /:11: turnMs must be a whole number from 10/],
    [`${SMALL}title: Soccer Final Score`, /:10: Canvas does not import/],
    [`${SMALL}version: 3\nnovelty: 1`, /:10: version must be 1 or 2, not 3/],
    [SMALL.replace('- team: cows\n    games', '- games'), /:7: this opponent has no team/],
    [
      SMALL.replace('team: cows', 'taem: cows'),
      /:7: an opponent has no setting called taem\. Did you mean team/,
    ],
    [SMALL.replace('cows', 'builtin:wall'), /:7: builtin:wall is there twice/],
    [SMALL.replace('cows', 'builtin:cow'), /:7: builtin:cow is no file .* Did you mean cows\?/],
    [SMALL.replace('marks: 5', 'marks: {}'), /:9: marks must be lines such as/],
    [SMALL.replace('games: 6', 'games: "6"'), /:8: games must be a whole number .*, not 6 in quotes/],
    [SMALL.replace('games: 6', 'games: *none'), /:8: games must be a whole number/],
    [`${SMALL}seed:`, /:10: seed must be a whole number from 0 to \d+$/],
    [`${SMALL}title: [a]`, /:10: title must be some text/],
    [`${SMALL}limits:\n  turnms: 10`, /:11: limits has no setting called turnms\. Did you mean turnMs/],
    ['opponents:\n  - wall', /:2: an opponent must be a team and its marks/],
    ['seed: 1', /:1: the rubric has no opponents/],
    ['opponents: wall', /:1: opponents must be a list/],
    ['', /:1: the rubric must be settings/],
    [Buffer.from(`\ufeff${SMALL}`, 'utf16le'), /Save it as UTF-8/],
    [`#${' '.repeat(100_000)}`, /larger than 100 kB/],
  ];
  for (const [text, message] of mistakes) assert.throws(() => read(t, text), message);
});

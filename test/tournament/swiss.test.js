import assert from 'node:assert/strict';
import { cpSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { tournament } from '../../dist/node.js';
import { fixture, scratch } from '../support/cli.js';
import { hold, readCsv, readResult, standingOf, student, VIOLATOR } from '../support/tournament.js';

const BUILT_IN = ['kickers', 'wall', 'spaniels', 'rollers', 'random'];
const SMALL = { format: 'swiss', games: 2, points: 1, seed: 3, jobs: 1 };
const holdIn = (cwd, teams, options) =>
  tournament(teams, { ...SMALL, out: join(cwd, 'results'), ...options });

/** By id: the opponents in games.csv, in the order of the rounds. */
function opponentsIn(cwd) {
  const opponents = {};
  for (const { west, east } of readCsv(cwd, 'games.csv'))
    opponents[west] = [...(opponents[west] ?? []), east];
  for (const met of Object.values(opponents))
    assert.equal(new Set(met).size, met.length, 'a pairing repeats');
  return opponents;
}

test('rounds have byes and no repeats, ranks go by rating, and a run resumes from any line', async (t) => {
  const cwd = scratch(t);
  const progress = [];
  const whole = await holdIn(cwd, BUILT_IN, { onProgress: (...report) => progress.push(report) });
  assert.deepEqual([whole.format, whole.rounds, whole.games], ['swiss', 3, 3 * 2 * 2]);
  assert.deepEqual([progress.at(-1)[0], ...new Set(progress.map(([, games]) => games))], [12, 12]);
  const opponents = opponentsIn(cwd);
  for (const { id, byes } of whole.standings) assert.equal(opponents[id].length + byes, 3);
  assert.deepEqual(whole.standings.map(({ byes }) => byes).sort(), [0, 0, 1, 1, 1]);
  const ratings = whole.standings.map(({ rating }) => rating);
  assert.deepEqual(
    ratings,
    ratings.toSorted((a, b) => b - a),
  );

  const journal = readResult(cwd, 'journal.jsonl');
  const secondRound = journal.indexOf('{"type":"round","number":2');
  for (const end of [secondRound - 20, secondRound, secondRound + 40, journal.length - 20]) {
    writeFileSync(join(cwd, 'results/journal.jsonl'), journal.slice(0, end));
    const resumed = await holdIn(cwd, BUILT_IN.toReversed(), { format: undefined, seed: undefined, jobs: 2 });
    assert.deepEqual(resumed.standings, whole.standings);
    assert.equal(readResult(cwd, 'journal.jsonl'), journal);
  }
});

test('more --rounds adds to what is there, and fewer counts the first ones', async (t) => {
  const cwd = scratch(t);
  const short = await holdIn(cwd, BUILT_IN, { rounds: 2 });
  const long = await holdIn(cwd, BUILT_IN, { rounds: 3 });
  assert.deepEqual([long.played, long.standings], [4, (await holdIn(scratch(t), BUILT_IN)).standings]);
  assert.deepEqual((await holdIn(cwd, BUILT_IN, { rounds: 2 })).standings, short.standings);
  assert.equal((await holdIn(cwd, BUILT_IN)).rounds, 2);
});

test('a late entry adds its own games and no round, although so many would have one more', async (t) => {
  const cwd = scratch(t);
  const first = await holdIn(cwd, BUILT_IN.slice(0, 4));
  const { rounds, played } = await holdIn(cwd, BUILT_IN);
  assert.deepEqual([first.rounds, rounds, played, opponentsIn(cwd).random.length], [2, 2, 2 * 2, 2]);
});

test('late, changed and disqualified entries: everybody who is ranked ends with all the rounds', async (t) => {
  const cwd = scratch(t, { 'ana.ts': student('Ana'), 'bo.ts': student('Bo', 0.2), 'caught.js': VIOLATOR });
  const [ana, bo, caught] = ['ana.ts', 'bo.ts', 'caught.js'].map((name) => join(cwd, name));
  async function holdAndCount(teams, options) {
    const result = await holdIn(cwd, [...BUILT_IN, ...teams], { rounds: 2, ...options });
    const opponents = opponentsIn(cwd);
    const isRanked = (id) => standingOf(result, id).status === 'ranked';
    for (const { id, byes } of result.standings.filter((standing) => isRanked(standing.id)))
      assert.ok(opponents[id].filter(isRanked).length + byes >= 2, id);
    return result;
  }
  await holdAndCount([ana]);
  const before = opponentsIn(cwd);
  assert.equal((await holdAndCount([ana, bo])).played, 2 * 2);
  for (const [id, met] of Object.entries(before)) assert.deepEqual(opponentsIn(cwd)[id].slice(0, 2), met);

  writeFileSync(ana, student('Ana', 0.1));
  assert.ok((await holdAndCount([ana, bo])).played >= 2 * 2);

  const out = standingOf(await holdAndCount([ana, bo, caught], { disqualify: ['wall'] }), 'caught.js');
  assert.deepEqual([out.status, out.rating, opponentsIn(cwd)['caught.js'].length], ['disqualified', null, 1]);
  assert.equal(
    standingOf(await holdAndCount([ana, bo, caught], { clear: ['wall'] }), 'wall').status,
    'ranked',
  );
});

test('namesakes with the same content are drawn as two entries', async (t) => {
  const cwd = scratch(t, { 'monday/ana.ts': student('Ana'), 'tuesday/ana.ts': student('Ana') });
  await holdIn(cwd, [join(cwd, 'monday/ana.ts'), join(cwd, 'tuesday/ana.ts'), 'wall', 'kickers']);
  assert.deepEqual(
    Object.values(opponentsIn(cwd)).map(({ length }) => length),
    [2, 2, 2, 2],
  );
});

test('refuses rounds that cannot be, and another format than the folder has', async (t) => {
  const cwd = scratch(t);
  const refuses = (options, message) => assert.rejects(holdIn(cwd, ['wall', 'kickers'], options), message);
  await refuses({ format: 'knock-out' }, /format must be round-robin or swiss/);
  await refuses({ rounds: 0 }, /rounds must be/);
  await refuses({ rounds: 2 }, /2 entries have all met after 1 round/);
  await refuses({ format: undefined, rounds: 1 }, /rounds goes with format swiss/);
  await holdIn(cwd, ['wall', 'kickers'], { format: undefined });
  assert.match(readResult(cwd, 'journal.jsonl'), /^{"format":"gridsoccer-tournament","version":3,"rules"/);
  await refuses({}, /--format round-robin \(not --format swiss\)/);
});

test('a journal of format version 3 opens whole', async (t) => {
  const cwd = scratch(t);
  cpSync(fixture('formats/tournament-v2/class'), join(cwd, 'class'), { recursive: true });
  cpSync(fixture('formats/tournament-v3'), join(cwd, 'results'), { recursive: true });
  const stored = readResult(cwd, 'standings.csv');
  assert.equal((await hold(cwd, 'class', 'wall', 'random', 'kickers')).played, 0);
  assert.equal(readResult(cwd, 'standings.csv'), stored);
});

test('a folder of format version 2 opens whole', async (t) => {
  const cwd = scratch(t);
  cpSync(fixture('formats/tournament-v2'), cwd, { recursive: true });
  const reports = () => ['standings.csv', 'games.csv'].map((name) => readResult(cwd, name));
  const stored = reports();
  rmSync(join(cwd, 'results/games.csv'));
  assert.equal((await hold(cwd, 'class', 'wall', 'random', 'kickers')).played, 0);
  assert.deepEqual(reports(), stored);
  assert.equal(
    readResult(cwd, 'journal.jsonl'),
    readFileSync(fixture('formats/tournament-v2/results/journal.jsonl'), 'utf8'),
  );
});

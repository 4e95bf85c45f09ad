// What comes off the queue is checked like any other input.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Judge } from '../../../src/judge/judge.ts';
import { DEFAULT_LIMITS } from '../../../src/judge/limits.ts';
import { packBuiltIn } from '../../../src/pack/built-in.ts';
import { writeWorkFolder } from '../../../src/process/work-folder.ts';
import { addressOf } from '../../../src/queue/address.ts';
import { readAnswer, writeGame } from '../../../src/queue/answer.ts';
import { readBatch, writeBatch } from '../../../src/queue/batch.ts';
import { FaultCheck } from '../../../src/queue/fault-check.ts';
import { Malformed } from '../../../src/queue/malformed.ts';
import { readTeam, teamDigest, writeTeam } from '../../../src/queue/team.ts';
import { codeIn, jobFor } from '../../../src/run/jobs.ts';

const [west, east] = ['cows', 'wall'].map((id) => ({ ...packBuiltIn(id), id: teamDigest(id) }));
const job = (seed, keep = 'result', more = {}) =>
  jobFor(
    { west, east, settings: { rules: 'tcl', kickerFollows: false, points: 1, seed }, ...more },
    { west: DEFAULT_LIMITS, east: DEFAULT_LIMITS },
    keep,
  );
const sent = (value) => JSON.parse(JSON.stringify(value));
const refuses = (read, pattern) =>
  assert.throws(read, (error) => error instanceof Malformed && pattern.test(error.message));

test('a batch keeps every difference between its jobs, and repeats nothing else', () => {
  const changes = [
    { rules: 'classic' },
    { kickerFollows: true },
    { points: 2 },
    { engine: '0.0.1' },
    { keep: 'actions' },
    { measure: 'maps' },
    { scenario: { tickLimit: 5 } },
    { params: { west: { depth: 1 } } },
    { params: { east: { depth: 1 } } },
    { west: job(0).east },
    { east: { ...job(0).east, limits: { ...DEFAULT_LIMITS, timeoutExpected: true } } },
    { east: { ...job(0).east, limits: { ...DEFAULT_LIMITS, turnMs: 10, cutShort: 'turnMs' } } },
  ];
  for (const change of changes) {
    const jobs = [job(1), { ...job(2), ...change }, job(3)];
    const batch = sent(writeBatch(jobs, (id) => id));
    assert.equal(batch.templates.length, 2);
    assert.deepEqual(sent(readBatch(batch)), sent(jobs));
  }
});

test('a malformed batch is refused, with the cause', () => {
  const batchWith = (change, games = [[0, 1]]) => sent({ templates: [{ ...job(1), ...change }], games });
  refuses(() => readBatch(null), /expected object/);
  refuses(() => readBatch(batchWith({}, [[1, 1]])), /no template/);
  refuses(() => readBatch(batchWith({}, Array(641).fill([0, 1]))), /^games/);
  refuses(() => readBatch(batchWith({ points: 0 })), /points/);
  refuses(() => readBatch(batchWith({ west: { ...job(1).west, name: '\x1b[2J' } })), /control characters/);
  refuses(() => readBatch(batchWith({ scenario: { ball: { x: 900, y: 1 } } })), /scenario/);
});

test('an answer gives back whole recordings, and one that its jobs could not have is refused', async () => {
  const jobs = [job(1), job(2, 'notes', { measure: 'maps' })];
  const judge = new Judge();
  const recordings = [];
  for (const each of jobs) recordings.push(...(await judge.play([each], codeIn([{ west, east }]))));
  const answer = sent({ worker: 'a', ms: 1, games: recordings.map(writeGame) });
  assert.deepEqual(sent(readAnswer(answer, jobs).recordings), sent(recordings));

  const refusesWhen = (spoil, pattern) => {
    const spoilt = structuredClone(answer);
    spoil(spoilt.games[1], spoilt.games);
    refuses(() => readAnswer(spoilt, jobs), pattern);
  };
  refusesWhen((_, games) => games.splice(0), /0 games for a batch of 2/);
  refusesWhen((game, games) => games.push(game), /3 games for a batch of 2/);
  refusesWhen((_, games) => games.reverse(), /another seed/);
  refusesWhen((game) => game.splice(1, 2, 1, 1), /no game to 1 has that score/);
  refusesWhen((game) => game.splice(3, 1, null), /winner contradicts/);
  refusesWhen((game) => game.splice(1, 4, 0, 0, null, 'tick-limit'), /ending contradicts/);
  refusesWhen((game) => game[5]++, /actions are not its ticks/);
  refusesWhen((game) => game[6].measures.maps.pop(), /measures are not whole/);
  refuses(() => readAnswer('done', jobs), /expected object/);
});

test('a team must match its digest, and keep its files inside its folder', () => {
  const program = (name) => ({
    kind: 'program',
    language: 'python',
    files: [{ name, base64: '', executable: false }],
  });
  const read = (text) => readTeam(text, teamDigest(text));
  assert.deepEqual(read(writeTeam(program('a b/..é.py'))), program('a b/..é.py'));
  for (const name of ['../a.py', 'a/../../b.py', '/a.py', '', 'a\0']) {
    refuses(() => read(writeTeam(program(name))), /leads out of the team's folder/);
    assert.throws(() => writeWorkFolder(program(name).files), /outside its folder/);
  }
  refuses(() => readTeam(writeTeam(west.code), teamDigest('another')), /digest/);
  refuses(() => read('{'), /not JSON/);
  refuses(() => read(writeTeam({ kind: 'built-in', id: 'constructor' })), /no built-in team/);
});

test('a timeout is always in doubt, and a crash until the same team has crashed so here', () => {
  const check = new FaultCheck();
  const result = (kind, words, line, side = 'west') => ({ fault: { side, kind, tick: 0, words, line } });
  for (const kind of ['timeout', 'memory', 'crash']) check.record(job(1), result(kind, 'at 12', 3));
  assert.deepEqual(
    [
      {},
      result('crash', 'at 7', 3),
      result('crash', 'no such module'),
      result('crash', 'at 12', 3, 'east'),
      result('timeout', 'at 12', 3),
      result('memory', 'at 12', 3),
    ].map((each) => check.doubts(job(2), each)),
    [false, false, true, true, true, true],
  );
});

test('a URL is read whole, or refused without being repeated', () => {
  assert.deepEqual(sent(addressOf('rediss://me:p%2Fw@d@lab.example:1/2')), {
    host: 'lab.example',
    port: 1,
    db: 2,
    username: 'me',
    password: 'p/w@d',
    tls: { servername: 'lab.example' },
  });
  assert.deepEqual(sent(addressOf('redis://[::1]\r\n')), { host: '::1', port: 6379, db: 0 });
  for (const [url, cause] of [
    ['', /does not begin/],
    ['secret:6379', /does not begin/],
    ['redis://', /names no host/],
    ['redis://:secret/x@lab', /cannot be read/],
    ['redis://:secret%@lab', /stray %/],
    ['redis://lab/?password=secret', /more than a number/],
  ])
    assert.throws(
      () => addressOf(url),
      ({ message }) => cause.test(message) && !message.includes('secret'),
    );
});

test('a judge plays no job of another version', async (t) => {
  const judge = new Judge();
  t.after(() => judge.close());
  await assert.rejects(judge.play([{ ...job(1), engine: '0.0.1' }], new Map()), /is for gridsoccer 0\.0\.1/);
});

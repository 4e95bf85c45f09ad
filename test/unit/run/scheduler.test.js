import assert from 'node:assert/strict';
import { test } from 'node:test';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { seededRandom } from '../../../src/game/chance.ts';
import { faultOf } from '../../../src/game/fault.ts';
import { otherSide, SIDES } from '../../../src/game/team.ts';
import { DEFAULT_LIMITS, tooSlow } from '../../../src/judge/limits.ts';
import { playSchedule } from '../../../src/run/scheduler.ts';

const team = (id) => ({ id, name: id, code: { kind: 'built-in', id } });
const settings = (seed) => ({ rules: 'tcl', kickerFollows: false, points: 1, seed });

const takesLongOnce = ({ limits }) => (limits.cutShort ? 'act' : undefined);

/** What each team does in a game: the call in which it times out, if any. */
const CONDUCT = {
  sound: () => undefined,
  loops: () => 'act',
  loopsAtLoad: () => 'create',
  loopsMostly: ({ seed }) => (seed % 40 === 0 ? undefined : 'act'),
  moody: (game) => (game.seed % 7 < 5 ? 'act' : takesLongOnce(game)),
  sulks: () => 'gameOver',
  fearsSound: (game) => (game.opponent === 'sound' ? 'act' : takesLongOnce(game)),
  fearsAllButSulks: (game) => (game.opponent === 'sulks' ? takesLongOnce(game) : 'act'),
};

function resultOf(job) {
  for (const side of SIDES) {
    const { id, limits } = job[side];
    const call = CONDUCT[id]?.({ seed: job.seed, limits, opponent: job[otherSide(side)].id });
    const fault = call && faultOf({ side, tick: 0, ...tooSlow(call, limits) });
    if (fault && call !== 'gameOver') return { fault };
    if (fault && side === 'east') return { gameOverFaults: [fault] };
  }
  return {};
}

/** Answers after a seeded number of turns of the event loop, so that batches end in any order. */
function runner(concurrency, log = []) {
  const random = seededRandom(concurrency);
  let playing = 0;
  return {
    concurrency,
    async play(jobs) {
      assert.ok(++playing <= concurrency);
      for (let wait = random() * 9; wait > 0; wait--) await nextTurn();
      playing--;
      const last = jobs.findIndex((job) => resultOf(job).fault || random() < 0.05);
      const played = jobs.slice(0, last < 0 ? undefined : last + 1);
      log.push(...played);
      return played.map((job) => ({ result: { seed: job.seed, ...resultOf(job) } }));
    },
  };
}

async function resultsOf(schedule, ...given) {
  const results = [];
  await playSchedule(schedule, runner(...given), DEFAULT_LIMITS, (_, batch) => void results.push(...batch));
  return results;
}

const between = (west, east, games) =>
  Array.from({ length: games }, (_, seed) => ({ west, east, settings: settings(seed) }));
const against = (id, games) => between(team(id), team('sound'), games);

function pairings() {
  const teams = Object.keys(CONDUCT).map(team);
  return teams.flatMap((west, index) => teams.slice(index + 1).map((east) => between(west, east, 20)));
}

const cutShort = (results) => results.flatMap(({ seed, fault }) => (fault?.limit.cutShort ? seed : []));
const withFullLimits = (results) => results.flatMap(({ seed, fault }) => (fault?.limit.cutShort ? [] : seed));

test('a team that always loops is cut short after one game, but for ever rarer full ones', async () => {
  const results = await resultsOf(against('loops', 70), 1);
  assert.deepEqual(withFullLimits(results), [0, 16, 32, 64]);
  assert.equal(results[1].fault.message, 'act took more than 10 ms (cut short after its earlier timeouts)');
});

test('only the limit that was passed is cut', async () => {
  const jobs = [];
  await resultsOf(against('loopsAtLoad', 2), 1, jobs);
  const { west, east } = jobs.at(-1);
  assert.deepEqual(west.limits, { ...DEFAULT_LIMITS, loadMs: 30, cutShort: 'loadMs', timeoutExpected: true });
  assert.deepEqual(east.limits, DEFAULT_LIMITS);
});

test('a team that has finished a game of the pairing needs twelve timeouts in a row', async () => {
  assert.deepEqual(cutShort(await resultsOf(against('loopsMostly', 18), 1)), [13, 14, 15, 16]);
});

test('so does one that passes its trial', async () => {
  assert.deepEqual(cutShort(await resultsOf(against('fearsSound', 18), 1)), [12, 13, 14, 15, 17]);
});

test('a failed trial costs no game against an opponent that the team has not timed out against', async () => {
  const suspect = team('fearsAllButSulks');
  const results = await resultsOf(
    [...between(suspect, team('sound'), 4), ...between(suspect, team('sulks'), 4)],
    1,
  );
  assert.deepEqual(cutShort(results), [1, 2, 3]);
  assert.deepEqual(
    results.slice(4).map(({ fault }) => fault),
    Array(4).fill(undefined),
  );
});

test('a timeout in gameOver changes no limit', async () => {
  const jobs = [];
  await resultsOf(between(team('sound'), team('sulks'), 20), 1, jobs);
  assert.deepEqual(
    jobs.map(({ east }) => east.limits),
    Array(20).fill(DEFAULT_LIMITS),
  );
});

test('entries with the same code do not share a history', async () => {
  assert.deepEqual(cutShort(await resultsOf([...against('loops', 2), ...against('loops', 2)], 1)), [1, 1]);
});

test("a candidate's timeouts cut no other candidate short", async () => {
  const candidates = against('loops', 20).map((game, step) => ({ ...game, params: { west: { step } } }));
  assert.deepEqual(cutShort(await resultsOf(candidates, 2)), []);
});

test('a pairing has the results that it has alone, in any company, in any order, on any number of places', async () => {
  const alone = [];
  for (const games of pairings()) alone.push(await resultsOf(games, 1));
  assert.ok(cutShort(alone.flat()).length > 100);
  for (const concurrency of [1, 2, 3, 16]) {
    assert.deepEqual(await resultsOf(pairings().flat(), concurrency), alone.flat());
    assert.deepEqual(await resultsOf(pairings().reverse().flat(), concurrency), alone.toReversed().flat());
  }
});

test('a run that is resumed gives the results of an unbroken one, and reports nothing twice', async () => {
  const whole = await resultsOf(pairings().flat(), 2);
  for (const done of [1, 123, whole.length - 1, whole.length]) {
    const schedule = pairings()
      .flat()
      .map((game, index) => ({ ...game, outcome: index < done ? whole[index] : undefined }));
    assert.deepEqual(await resultsOf(schedule, 3), whole.slice(done));
  }
});

test('a looping team waits out one full limit for each opponent, and has one trial', async () => {
  const [jobs, loops] = [[], team('loops')];
  await resultsOf(Array.from({ length: 30 }, () => between(loops, team('sound'), 10)).flat(), 1, jobs);
  assert.equal(jobs.filter(({ west }) => !west.limits.cutShort).length, 30 + 4);
});

test('on many cores a looping team wastes few full limits', async () => {
  const jobs = [];
  await resultsOf(against('loops', 1000), 4, jobs);
  assert.ok(jobs.filter(({ west }) => !west.limits.cutShort).length < 25);
});

test('a job is plain data', async () => {
  const jobs = [];
  await resultsOf(against('sound', 1), 1, jobs);
  const { engine, west } = JSON.parse(JSON.stringify(jobs[0]));
  assert.match(engine, /^\d+\.\d+\.\d+/);
  assert.deepEqual(west, { id: 'sound', name: 'sound', limits: DEFAULT_LIMITS });
});

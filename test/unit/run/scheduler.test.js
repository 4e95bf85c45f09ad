import assert from 'node:assert/strict';
import { test } from 'node:test';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { seededRandom } from '../../../src/game/chance.ts';
import { mayChangeLimits } from '../../../src/judge/job.ts';
import { DEFAULT_LIMITS, tooSlow } from '../../../src/judge/limits.ts';
import { playSchedule } from '../../../src/run/scheduler.ts';

const team = (id) => ({ id, name: id, code: { kind: 'built-in', id } });
const settings = (seed) => ({ rules: 'tcl', kickerFollows: false, points: 1, seed });

/** What each team does in the game with a seed: the call in which it times out, if any. */
const CONDUCT = {
  sound: () => undefined,
  loops: () => 'act',
  loopsAtLoad: () => 'create',
  loopsMostly: (seed) => (seed % 40 === 0 ? undefined : 'act'),
  // Its other games have a turn that is legal, and slower than a short limit.
  moody: (seed, limits) => (seed % 7 < 5 || limits.cutShort ? 'act' : undefined),
  sulks: () => 'gameOver',
};

function resultOf(job) {
  for (const side of ['west', 'east']) {
    const call = CONDUCT[job[side].id](job.seed, job[side].limits);
    const fault = call && { side, kind: 'timeout', message: tooSlow(call, job[side].limits) };
    if (fault) return call === 'gameOver' ? { gameOverFaults: [fault] } : { fault };
  }
  return {};
}

/** Answers after a seeded number of turns of the event loop, so that batches end in any order. */
function runner(concurrency, log = []) {
  const random = seededRandom(concurrency);
  return {
    concurrency,
    async play(jobs) {
      for (let wait = random() * 9; wait > 0; wait--) await nextTurn();
      const last = jobs.findIndex((job) => mayChangeLimits(job, resultOf(job)) || random() < 0.05);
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

function against(id, games) {
  const [west, east] = [team(id), team('sound')];
  return Array.from({ length: games }, (_, seed) => ({ west, east, settings: settings(seed) }));
}

function roundRobin() {
  const teams = Object.keys(CONDUCT).map(team);
  return teams.flatMap((west, index) =>
    teams.flatMap((east) =>
      west === east
        ? []
        : Array.from({ length: 20 }, (_, seed) => ({ west, east, settings: settings(20 * index + seed) })),
    ),
  );
}

const cutShort = (results) =>
  results.flatMap(({ seed, fault }) => (fault?.message.includes('cut short') ? seed : []));

test('a team that always loops is cut short after three games, but for ever rarer full ones', async () => {
  const results = await resultsOf(against('loops', 12), 1);
  assert.deepEqual(cutShort(results), [3, 5, 6, 7, 9, 10, 11]);
  assert.equal(results[3].fault.message, 'act took more than 10 ms (cut short after its earlier timeouts)');
});

test('only the limit that was passed is cut', async () => {
  const jobs = [];
  await resultsOf(against('loopsAtLoad', 4), 1, jobs);
  assert.deepEqual(jobs[3].west.limits, { ...DEFAULT_LIMITS, loadMs: 30, cutShort: 'loadMs' });
  assert.deepEqual(jobs[3].east.limits, DEFAULT_LIMITS);
});

test('a team that has finished a game needs twelve timeouts in a row', async () => {
  assert.deepEqual(cutShort(await resultsOf(against('loopsMostly', 17), 1)), [13, 14, 15, 16]);
});

test('a timeout in gameOver changes no limit', async () => {
  const jobs = [];
  await resultsOf(against('sulks', 20), 1, jobs);
  assert.deepEqual(
    jobs.map(({ west }) => west.limits),
    Array(20).fill(DEFAULT_LIMITS),
  );
});

test('entries with the same code do not share a history', async () => {
  assert.deepEqual(cutShort(await resultsOf([...against('loops', 3), ...against('loops', 3)], 1)), []);
});

test('any number of places gives the results of one, in order', async () => {
  const alone = await resultsOf(roundRobin(), 1);
  assert.deepEqual(
    alone.map(({ seed }) => seed),
    roundRobin().map((game) => game.settings.seed),
  );
  assert.ok(cutShort(alone).length > 100);
  for (const concurrency of [2, 3, 16]) assert.deepEqual(await resultsOf(roundRobin(), concurrency), alone);
});

test('a run that is resumed gives the results of an unbroken one, and plays nothing twice', async () => {
  const whole = await resultsOf(roundRobin(), 2);
  for (const done of [1, 123, 599, 600]) {
    const schedule = roundRobin().map((game, index) => ({
      ...game,
      outcome: index < done ? whole[index] : undefined,
    }));
    assert.deepEqual(await resultsOf(schedule, 3), whole.slice(done));
  }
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

// Tuning on a runner that plays no soccer: each point is a coin whose odds depend on the values.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { appendFileSync, existsSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { tuningReport } from '../../../src/cli/tuning-report.ts';
import { Chance } from '../../../src/game/chance.ts';
import { allowedValue } from '../../../src/game/params.ts';
import { packBuiltIn } from '../../../src/pack/built-in.ts';
import { TimeEstimate } from '../../../src/run/time-estimate.ts';
import { gainOf } from '../../../src/stats/gain.ts';
import { axisOf } from '../../../src/tune/axis.ts';
import { budgetFor } from '../../../src/tune/budget.ts';
import { TuningJournal } from '../../../src/tune/journal.ts';
import { runTuning } from '../../../src/tune/run.ts';
import { fixture, scratch } from '../../support/cli.js';

const DEPTH = { value: 5, min: 2, max: 20, step: 1 };
const WALL = packBuiltIn('wall');
const teamWith = (params, kind = 'script') => ({
  id: 'mine',
  hash: 'mine',
  name: 'Mine',
  code: { kind },
  files: [],
  params,
});
const best14 = ({ depth }) => 0.75 - 0.07 * Math.min(Math.abs(depth - 14), 9);

/** `oddsOf` gives the chance of each point, or nothing for values that crash. */
function coinRunner(oddsOf, concurrency = 1) {
  const played = [];
  function resultOf(job) {
    const [side, other] = job.west.id === 'mine' ? ['west', 'east'] : ['east', 'west'];
    const odds = oddsOf(job.params[side], played.push(job));
    const chance = Chance.fromSeed((job.seed + side.charCodeAt(0)) >>> 0);
    const score = { west: 0, east: 0 };
    while (odds !== undefined && Math.max(score.west, score.east) < job.points)
      score[chance.next() < odds ? side : other]++;
    const fault =
      odds === undefined ? { side, kind: 'crash', tick: 0, words: 'boom', message: 'boom' } : undefined;
    const winner = score[side] > score[other] ? side : other;
    const teams = { west: { score: score.west }, east: { score: score.east } };
    return { ...teams, winner, ending: fault ? 'forfeit' : 'points', ticks: 1000, fault };
  }
  const play = async (jobs) => jobs.slice(0, 7).map((job) => ({ result: resultOf(job) }));
  return { concurrency, played, play, close: async () => {} };
}

const tune = (params, runner, options = {}, opponents = [WALL]) =>
  runTuning(teamWith(params), opponents, { seed: 1, games: 400, ...options }, runner);
const participants = ['mine', 'wall'].map((id) => ({ id, typed: id }));
const textOf = (report, team) => tuningReport({ ...report, team, participants }, {});

test('it finds the best value through the noise, and measures the gain', async () => {
  for (const seed of [1, 2, 3]) {
    const { tuning } = await tune({ depth: DEPTH }, coinRunner(best14), { seed, games: 2000 });
    assert.deepEqual([tuning.params, tuning.start, tuning.verdict], [{ depth: 14 }, { depth: 5 }, 'better']);
    assert.ok(
      tuning.before.interval[1] < 0.1 && tuning.after.interval[0] > 0.9 && tuning.gainInterval[0] > 0.8,
    );
  }
});

test('it says which best values lie at the edge of their ranges', async () => {
  const params = {
    depth: DEPTH,
    share: { value: 0.5, min: 0, max: 1 },
    flag: { value: 0, min: 0, max: 1, step: 1 },
    wing: { value: 'a', choices: ['a', 'b', 'c'] },
  };
  const outward = ({ depth, share }) => 0.35 + 0.02 * depth - 0.4 * share;
  const report = await tune(params, coinRunner(outward), { games: 2000 });
  assert.deepEqual(report.tuning.atEdge, [
    { name: 'depth', edge: 'max' },
    { name: 'share', edge: 'min' },
  ]);
  assert.match(
    textOf(report, teamWith(params)),
    /The best depth, 20, is at the edge of its range.* Raise its max of 20/,
  );
  assert.deepEqual((await tune({ depth: DEPTH }, coinRunner(best14))).tuning.atEdge, []);
});

test('the time is estimated within a factor of two, though wild values make long games or a run is resumed', async (t) => {
  const journal = join(scratch(t), 'journal.jsonl');
  const options = { games: 2000, start: { depth: 12 } };
  const stopAt900 = (values, played) => (played < 900 ? best14(values) : assert.fail('stopped'));
  await assert.rejects(tune({ depth: DEPTH }, coinRunner(stopAt900), { ...options, journal }), /stopped/);
  for (const resumed of [{}, { journal }]) {
    const estimate = new TimeEstimate();
    let [nowMs, first] = [0, undefined];
    const runner = coinRunner((values) => {
      nowMs += Math.abs(values.depth - 14) > 6 ? 2000 : 100;
      return best14(values);
    });
    function onStage(played, games) {
      const leftMs = estimate.update(played, games, nowMs);
      if (leftMs) first ??= { leftMs, atMs: nowMs };
    }
    await tune({ depth: DEPTH }, runner, { ...options, ...resumed, onStage });
    const ratio = first.leftMs / (nowMs - first.atMs);
    assert.ok(ratio > 0.5 && ratio < 2, String(ratio));
  }
});

test('it finds one good value among equally bad ones, with a choice and a range beside it', async () => {
  const params = {
    depth: DEPTH,
    wing: { value: 'a', choices: ['a', 'b', 'c'] },
    share: { value: 0, min: 0, max: 1 },
  };
  const odds = ({ depth, wing, share }) => (depth === 17 && wing === 'c' ? 0.8 - (share - 0.6) ** 2 : 0.2);
  const found = [];
  for (const seed of [1, 2, 3, 4, 5])
    found.push(odds((await tune(params, coinRunner(odds), { seed, games: 4000 })).tuning.params));
  assert.ok(found.filter((each) => each > 0.76).length >= 4, `the best odds are 0.8, and it found ${found}`);
});

test('the test has seeds of its own, the same before and after, and the run keeps to --games', async () => {
  const runner = coinRunner(best14);
  const { tuning } = await tune({ depth: DEPTH }, runner, {}, [WALL, packBuiltIn('cows')]);
  const seeds = runner.played.map(({ seed }) => seed);
  const [after, before] = [seeds.splice(-tuning.after.games), seeds.splice(-tuning.before.games)];
  assert.deepEqual(after, before);
  assert.equal(new Set([...seeds, ...after]).size, (seeds.length + after.length) / 2);
  assert.ok(tuning.games === runner.played.length && tuning.games <= 400);
  assert.equal(tuning.opponents[1].after.games, tuning.after.games / 2);
});

test('every budget is kept, and mostly used', () => {
  for (const opponents of [1, 3]) {
    for (let games = 8 * opponents; games < 1e6; games = 2 * Math.ceil(games * 0.55)) {
      const budget = budgetFor(games, opponents);
      assert.ok(budget.games <= games && budget.games > 0.7 * games && budget.candidates > 0, String(games));
    }
  }
  assert.throws(() => budgetFor(22, 3), /from 24 to/);
});

test('an axis holds only allowed values, and reaches both ends', () => {
  for (const [param, ends] of [
    [DEPTH, [2, 20]],
    [{ value: 0.1, min: 0.1, max: 0.7, step: 0.1 }, [0.1, 0.7]],
    [{ value: 0, min: -1, max: 4.5, step: 2 }, [-1, 3]],
    [{ value: 0.005, min: 0.004, max: 0.1 }, [0.004, 0.1]],
  ]) {
    const axis = axisOf(param);
    assert.deepEqual([axis.valueAt(-1), axis.valueAt(2)], ends);
    for (let position = 0; position < 1; position += 0.01) {
      const value = axis.valueAt(position);
      assert.deepEqual(
        [allowedValue(param, String(value)), axis.valueAt(axis.positionOf(value))],
        [value, value],
      );
      assert.ok(String(value).length < 8);
    }
  }
});

test('the result does not depend on how many games are played at once', async () => {
  assert.deepEqual(
    await tune({ depth: DEPTH }, coinRunner(best14, 5)),
    await tune({ depth: DEPTH }, coinRunner(best14)),
  );
});

test('only the parameters that are named are searched, from the values that are set', async () => {
  const runner = coinRunner(best14);
  const params = { depth: DEPTH, width: DEPTH };
  const { tuning } = await tune(params, runner, { only: ['depth'], start: { depth: 9, width: 3 } });
  assert.deepEqual(tuning.start, { depth: 9, width: 3 });
  assert.ok(runner.played.every(({ params: { west, east } }) => (west ?? east).width === 3));
  await assert.rejects(tune(params, runner, { only: ['dpeth'] }), /no parameter dpeth/);
  await assert.rejects(tune(undefined, runner), /cannot tune: Mine declares no parameters/);
});

test('with nothing to gain it says so, and gives nothing to paste', async () => {
  for (const odds of [() => 0.5, () => 1, ({ depth }) => (depth === 5 ? 0.6 : 0.3)]) {
    const report = await tune({ depth: DEPTH }, coinRunner(odds));
    assert.equal(report.tuning.verdict, 'undecided');
    assert.match(textOf(report, teamWith({ depth: DEPTH })), /^No gain: (?!.*Paste)/ms);
  }
});

test('a gain is declared between equal teams about one time in forty', () => {
  const chance = Chance.fromSeed(1);
  const rates = () => Array.from({ length: 50 }, () => (chance.below(2) + chance.below(2)) / 2);
  const better = Array.from({ length: 2000 }, () => gainOf(rates(), rates())).filter(
    ({ verdict }) => verdict === 'better',
  );
  assert.ok(better.length > 20 && better.length < 65, String(better.length));
});

test("the values to paste are in the team's language, and a forfeit is shown with its values", async () => {
  const params = {
    on: { value: false, choices: [false, true, 'crash'] },
    share: { value: 0, min: 0, max: 1 },
  };
  const odds = ({ on }) => (on === 'crash' ? undefined : on ? 0.7 : 0.3);
  const report = await tune(params, coinRunner(odds));
  const script = textOf(report, teamWith(params));
  assert.match(script, /^ {2}on: \{ value: true, choices: \[false, true, 'crash'\] \},$/m);
  assert.match(
    script,
    /Mine forfeited \d+ games.*boom\n {2}gridsoccer play mine wall --seed \d+ --set on=crash/,
  );
  assert.match(
    textOf(report, teamWith(params, 'program')),
    /^ {2}on = Param\(True, choices=\[False, True, "crash"\]\)\n {2}share = Param\([\d.]+, min=0.0, max=1.0\)$/m,
  );
});

test('a run that is stopped goes on with its seed, plays no game twice, and ends as an unbroken one', async (t) => {
  const journal = join(scratch(t), 'new folder/run.jsonl');
  const stop = new AbortController();
  const stopping = coinRunner((values, count) => {
    if (count > 150) stop.abort();
    stop.signal.throwIfAborted();
    return best14(values);
  });
  await assert.rejects(tune({ depth: DEPTH }, stopping, { journal, signal: stop.signal }), {
    name: 'AbortError',
  });
  const kept = 2 * (readFileSync(journal, 'utf8').split('\n').length - 2);
  appendFileSync(journal, '{"params":{"dep');

  const resumed = coinRunner(best14);
  const report = await tune({ depth: DEPTH }, resumed, { journal, seed: undefined });
  assert.deepEqual(report, await tune({ depth: DEPTH }, coinRunner(best14)));
  assert.ok(kept > 140);
  assert.equal(resumed.played.length, report.tuning.games - kept);
  assert.deepEqual(await tune({ depth: DEPTH }, coinRunner(assert.fail), { journal }), report);
});

test("a journal that does not fit is refused and left alone, unless it is the command's own", async (t) => {
  const journal = join(scratch(t), 'run.jsonl');
  await tune({ depth: DEPTH }, coinRunner(best14), { journal, games: 8 });
  const text = readFileSync(journal, 'utf8');
  const again = (options) => tune({ depth: DEPTH }, coinRunner(best14), { journal, games: 8, ...options });
  await assert.rejects(again({ points: 3 }), /played with --points 7 \(not --points 3\)/);
  for (const [contents, message] of [
    ['my notes', /not the journal of a gridsoccer tune/],
    [text.replace('"version":2', '"version":9'), /version 9/],
    [text.replace('"team":"mine"', '"team":"old"'), /another version of the team/],
  ]) {
    writeFileSync(journal, contents);
    await assert.rejects(again(), message);
    assert.equal(readFileSync(journal, 'utf8'), contents);
  }
  const notices = [];
  await again({ isTemporary: true, onNotice: (notice) => notices.push(notice) });
  assert.match(notices.join(), /Starting afresh.*another version of the team/);
  assert.equal(existsSync(journal), false);
});

test('journals of every version open whole, also as Windows would save them', (t) => {
  for (const version of [1, 2]) {
    const text = readFileSync(fixture(`formats/tuning-${version}.jsonl`), 'utf8');
    const folder = scratch(t, { plain: text, windows: `\ufeff${text.replaceAll('\n', '\r\n')}` });
    const [{ format: _, version: __, ...header }, ...pairs] = text.trim().split('\n').map(JSON.parse);
    for (const name of ['plain', 'windows']) {
      const journal = new TuningJournal(join(folder, name));
      assert.deepEqual([journal.header, journal.games], [header, 16]);
      assert.deepEqual(
        pairs.map((pair) => journal.find(pair)),
        pairs,
      );
    }
  }
});

test('a journal of version 1 is migrated as it is added to, and a pair with a limit cut short is played again', async (t) => {
  const journal = join(scratch(t), 'run.jsonl');
  const whole = await tune({ depth: DEPTH }, coinRunner(best14), { journal });
  const [header, first, ...rest] = readFileSync(journal, 'utf8').trim().split('\n').map(JSON.parse);
  const message = 'act took more than 10 ms (cut short after its earlier timeouts)';
  Object.assign(first.games[0], {
    ending: 'forfeit',
    winner: 'east',
    fault: { side: 'west', kind: 'timeout', tick: 0, message },
  });
  const lines = [{ ...header, version: 1 }, first, ...rest].map((line) => `${JSON.stringify(line)}\n`);
  writeFileSync(journal, lines.toSpliced(2, 0, '{"params":{"dep\n').join(''));
  for (const games of [2, 0]) {
    const runner = coinRunner(best14);
    assert.deepEqual(
      [await tune({ depth: DEPTH }, runner, { journal }), runner.played.length],
      [whole, games],
    );
  }
  const [now, annulled] = readFileSync(journal, 'utf8').split('\n', 2).map(JSON.parse);
  assert.deepEqual([now, annulled.annulled], [header, true]);
});

test("a journal is never a device, a folder or the team's own file", {
  skip: process.platform === 'win32',
}, async (t) => {
  const folder = scratch(t, { 'empty.js': '' });
  const [pipe, source] = [join(folder, 'pipe'), join(folder, 'empty.js')];
  execFileSync('mkfifo', [pipe]);
  const team = { ...teamWith({ depth: DEPTH }), files: [source] };
  for (const [journal, message] of [
    [pipe, /a device or a pipe/],
    [folder, /a folder/],
    [source, /also uses that file/],
  ])
    await assert.rejects(runTuning(team, [WALL], { journal }, coinRunner(assert.fail)), message);
  assert.ok(statSync(pipe).isFIFO());
});

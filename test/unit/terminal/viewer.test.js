import assert from 'node:assert/strict';
import { test } from 'node:test';
import { recordGame } from '../../../src/game/play.ts';
import { Playback } from '../../../src/game/playback.ts';
import { teams } from '../../../src/index.ts';
import { Viewer } from '../../../src/terminal/viewer.ts';

const FRAME = 1 / 30;
const playbackOf = (options, keep) =>
  new Playback(recordGame({ west: teams.rollers, seed: 1, ...options }, keep));
const playback = playbackOf({ east: teams.wall });
const goalScenes = playback.goals.map(({ tick }) => tick + 1);

function after(...keys) {
  const viewer = new Viewer(playback);
  for (const key of keys) viewer.press(key);
  return viewer;
}

/** The tick of each frame until the viewer is done. */
function framesOf(viewer) {
  const ticks = [];
  for (; !viewer.finished; viewer.advance(FRAME)) ticks.push(viewer.tick);
  return ticks;
}

test('the default game takes a minute or two', () => {
  for (let seed = 0; seed < 5; seed++) {
    const seconds = framesOf(new Viewer(playbackOf({ east: teams.cows, seed }, 'actions'))).length * FRAME;
    assert.ok(seconds >= 60 && seconds <= 150, `${seconds} seconds`);
  }
});

test('play goes forwards, and lingers on every goal and on the end', () => {
  for (const viewer of [after(), after(...'sss')]) {
    const ticks = framesOf(viewer);
    assert.ok(ticks.every((tick, frame) => frame === 0 || tick >= ticks[frame - 1]));
    for (const scene of goalScenes) assert.ok(ticks.filter((tick) => tick === scene).length * FRAME > 1);
    assert.equal(ticks.at(-1), playback.ticks);
  }
});

test('at top speed even 300 goals do not hold play up', () => {
  const viewer = new Viewer(playbackOf({ east: teams.random, points: 300 }));
  for (const key of 'f'.repeat(20)) viewer.press(key);
  assert.ok(framesOf(viewer).length * FRAME < 5);
});

test('q quits, s halves the speed and f doubles it, within limits', () => {
  const { speed } = after();
  assert.ok(after('q').finished);
  assert.deepEqual([after('s').speed, after('f', 'f').speed], [speed / 2, speed * 4]);
  assert.equal(after(...'s'.repeat(50), 'f').speed, after(...'s'.repeat(50)).speed * 2);
  const viewer = after('f');
  viewer.advance(0.5);
  assert.equal(viewer.tick, speed);
});

test('a pause stops time, and a step pauses', () => {
  for (const [keys, tick] of [
    [[' '], 0],
    [['right', '.', '.', 'left'], 2],
    [[','], 0],
    [['end', 'right'], playback.ticks],
  ]) {
    const viewer = after(...keys);
    viewer.advance(10);
    assert.deepEqual([viewer.tick, viewer.finished], [tick, false]);
  }
  assert.equal(after(' ', ' ').paused, false);
});

test('n and b jump between goals, and the arrows by two seconds', () => {
  const ticks = ['n', 'nnn', 'nnnb', 'nb', 'nnr', 'n'.repeat(20)].map((keys) => after(...keys).tick);
  assert.deepEqual(ticks, [goalScenes[0], goalScenes[2], goalScenes[1], 0, 0, playback.ticks]);
  assert.equal(after('up', 'up', 'down').tick, 2 * after().speed);
});

test('help holds the game until any key, which does nothing else', () => {
  const viewer = after('?');
  viewer.advance(1);
  viewer.press('n');
  assert.deepEqual([viewer.tick, viewer.helping], [0, false]);
});

test('d goes round the teams that drew something', () => {
  const choices = (options) => {
    const viewer = new Viewer(playbackOf({ points: 1, ...options }));
    return Array.from('dddd', (key) => {
      viewer.press(key);
      return viewer.drawnSides.join('+');
    });
  };
  assert.deepEqual(choices({ east: teams.wall }), ['', '', '', '']);
  assert.deepEqual(choices({ east: teams.cows }), ['east', '', 'east', '']);
  assert.deepEqual(choices({ west: teams.cows, east: teams.cows }), ['west', 'east', 'west+east', '']);
});

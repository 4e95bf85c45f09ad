import assert from 'node:assert/strict';
import { test } from 'node:test';
import { TimeEstimate } from '../../../src/run/time-estimate.ts';
import { describeDuration } from '../../../src/terminal/wording.ts';

/** Reports once a second, and returns each estimate as the second at which it came and the seconds left. */
function estimates(games, paceAt) {
  const estimate = new TimeEstimate();
  const given = [];
  for (let second = 0, played = 0; played < games; played += paceAt(second++)) {
    const leftMs = estimate.update(played, games, second * 1000);
    if (leftMs !== undefined) given.push([second, Math.round(leftMs / 1000)]);
  }
  return given;
}

test('a long run is estimated once, after five seconds, and a short one never', () => {
  assert.deepEqual(
    estimates(60_000, () => 100),
    [[5, 595]],
  );
  assert.deepEqual(
    estimates(2000, () => 100),
    [],
  );
});

test('an estimate that turns out far wrong is corrected', () => {
  const given = estimates(60_000, (second) => (second < 5 ? 100 : 10));
  const [second, left] = given.at(-1);
  assert.ok(given.length > 1 && given.length < 6 && second + left > 5955 / 1.5, String(given));
});

test('a duration is as precise as an estimate can be', () => {
  assert.deepEqual(
    [31, 85, 100, 3000, 9000].map((seconds) => describeDuration(seconds * 1000)),
    ['40 seconds', '90 seconds', '2 minutes', '50 minutes', '2.5 hours'],
  );
});

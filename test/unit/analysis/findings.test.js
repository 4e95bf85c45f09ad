import assert from 'node:assert/strict';
import { test } from 'node:test';
import { FLAWS } from '../../../src/analysis/flaws.ts';
import { analyzeRecordings } from '../../../src/analysis/recorded.ts';
import { Playback, withoutSeed } from '../../../src/game/playback.ts';
import { teams } from '../../../src/index.ts';
import { analyzed } from '../../../src/lab/flaws/analyzed.ts';
import { TUNED_ON, withFlaw } from '../../../src/lab/flaws/planted.ts';
import { jackknifeReach } from '../../../src/stats/jackknife.ts';
import { pairSeed } from '../../../src/stats/pairs.ts';
import { assertTrueOfMoment, KINDS } from '../../support/moments.js';

const flawed = (name) => withFlaw(teams.cows, TUNED_ON[name]);

test('the tests of moments know every kind', () => assert.deepEqual(KINDS, Object.keys(FLAWS)));

for (const [name, rules, words] of [
  ['stands still', 'tcl', /^Player 3 stands still/],
  ['never kicks', 'classic', /^Player 2 does not kick/],
  ['kicks the wrong way', 'classic', /^Player 2 kicks the ball the wrong way/],
  ['all chase', 'tcl', /^The players bunch up/],
  ['none enters the north', 'tcl', /^The players .* on the north wing/],
]) {
  test(`"${name}" is named first in games to one point under ${rules}`, () => {
    const { kind, player } = TUNED_ON[name];
    const { findings, stats, recordingOf } = analyzed(flawed(name), teams.cows, {
      games: 20,
      points: 1,
      rules,
    });
    assert.deepEqual([findings[0].kind, findings[0].players], [kind, player ? [player] : []]);
    assert.match(findings[0].text, words);
    for (const finding of findings) {
      const [low, high] = finding.costInterval;
      assert.ok(0 < low && low < finding.cost && finding.cost <= high && high <= stats.a.conceded / 20);
      assertTrueOfMoment(new Playback(recordingOf(finding)), finding);
    }
  });
}

test('a team that wins every point is told of no flaw, however it plays', () => {
  const { findings, stats } = analyzed(teams.kickers, teams.random);
  assert.deepEqual([stats.a.conceded, stats.a.bunching > 0.5, findings], [0, true, []]);
});

test('a habit that changes no game is not a flaw', () => {
  const kicksToWait = withFlaw(teams.cows, {
    spoil: ({ action, beside }) => action === 'STAY' && !beside && 'KICK',
  });
  const { findings, stats } = analyzed(kicksToWait, teams.cows, { games: 20, points: 1 });
  assert.ok(stats.a.emptyKicks > 0.03 * stats.a.turns && stats.a.conceded >= 5);
  assert.deepEqual(findings, []);
});

test('one pair of games, or a few points, prove nothing', () => {
  const idle = { create: () => ({ act: () => 'STAY' }) };
  const kindsIn = (options) => analyzed(idle, teams.kickers, options).findings.map(({ kind }) => kind);
  assert.deepEqual([kindsIn({ games: 2 }), kindsIn({ games: 4, points: 1 })], [[], []]);
  assert.equal(kindsIn({ games: 6 })[0], 'idle');
});

test('two players who share a flaw are both named', () => {
  const team = withFlaw(teams.kickers, { spoil: ({ view }) => view.player % 2 === 0 && 'STAY' });
  assert.match(analyzed(team, teams.wall).findings[0].text, /^Players 2 and 4 stand still/);
});

test('recorded games give the findings of the games as they were played, with or without their seeds', () => {
  const { findings, recordingOf } = analyzed(teams.brutes, teams.kickers, { sides: ['east'], points: 2 });
  const games = Array.from({ length: 10 }, (_, game) => ({
    recording: withoutSeed(recordingOf({ seed: pairSeed(1, game), side: 'east' })),
    side: 'east',
  }));
  assert.equal(findings[0].kind, 'backwards');
  assert.deepEqual(
    analyzeRecordings(games).findings,
    findings.map((finding) => ({ ...finding, seed: undefined })),
  );
});

test('forfeits come first, at the tick of the fault, and cost the points that the opponent lacked', () => {
  const sometimes = {
    create(setup) {
      const { act } = teams.kickers.create(setup);
      const fails = setup.random() < 0.3;
      return { act: (view) => (fails && view.tick > 20 ? 'kick' : act(view)) };
    },
  };
  const { findings, recordingOf } = analyzed(sometimes, teams.wall, { games: 20 });
  const [first, second] = findings;
  assert.deepEqual([first.kind, second.kind], ['forfeits', 'bunching']);
  const [, forfeits] = /forfeited (\d+) of 20 games. The first fault \(invalid-action\)/.exec(first.text);
  assert.equal(first.cost, (7 * forfeits) / 20);
  const { side, tick } = recordingOf(first).result.fault;
  assert.deepEqual([first.side, first.tick], [side, tick]);
});

test("the jackknife of a mean gives Student's interval", () => {
  // The means of 1, 2, 3 and 6 without each. Their standard error is 1.0801.
  assert.equal(jackknifeReach([11 / 3, 10 / 3, 3, 2]).toFixed(2), (3.18 * 1.0801).toFixed(2));
});

import assert from 'node:assert/strict';
import { createHash } from 'node:crypto';
import { describe, test } from 'node:test';
import { FIELDS } from '../../../src/game/field.ts';
import { recordGame } from '../../../src/game/play.ts';
import { Game, teams } from '../../../src/index.ts';
import { playSeries, SAMPLE_TEAMS } from '../../../src/lab/cows/series.ts';
import { bareBearings, cowsWith } from '../../../src/lab/cows/vision.ts';
import { CHOICES } from '../../../src/teams/cows/choices.ts';
import { cowPlayers } from '../../../src/teams/cows/players.ts';
import { Formation } from '../../../src/teams/cows/roles.ts';

const VARIANTS = [
  { rules: 'classic', kickerFollows: false },
  { rules: 'tcl', kickerFollows: false },
  { rules: 'tcl', kickerFollows: true },
];
const at = (x, y) => ({ x, y });

describe('roles', () => {
  const choices = {
    ...CHOICES.classic,
    flankerBack: 1,
    flankerAside: 2,
    flankerSide: 'own side',
    defender: { back: 10, pull: 0, aside: 3 },
    territory: 10,
    goalie: { back: 15, pull: 0.5, aside: 4 },
  };

  function deal(herd, ball, changes) {
    const formation = new Formation(herd, FIELDS.classic, { ...choices, ...changes });
    formation.dealRoles(ball);
    return {
      roles: herd.map((cow) => formation.roleOf(cow)),
      posts: herd.map((cow) => ({ ...formation.postOf(cow, ball) })),
    };
  }

  test('go by distance to the ball, and change as it moves', () => {
    const herd = [at(30, 5), at(10, 5), at(60, 5), at(45, 5)];
    assert.deepEqual(deal(herd, at(12, 9)).roles, ['flanker', 'lead', 'goalie', 'defender']);
    assert.deepEqual(deal(herd, at(58, 9)).roles, ['defender', 'goalie', 'lead', 'flanker']);
  });

  test('a tie goes to the straighter line, then to the lower number', () => {
    const herd = [at(45, 15), at(35, 10), at(45, 10), at(45, 12)];
    assert.deepEqual(deal(herd, at(40, 10)).roles, ['goalie', 'lead', 'flanker', 'defender']);
  });

  test('the lead makes for the east of the ball', () => {
    assert.deepEqual(deal([at(36, 9), at(50, 9), at(55, 9), at(60, 9)], at(40, 7)).posts[0], at(41, 7));
  });

  test('the flanker chases from beyond half a kick, and flanks the lead within it', () => {
    const post = (flanker, changes) =>
      deal([at(42, 7), flanker, at(55, 9), at(60, 9)], at(40, 7), changes).posts[1];
    assert.deepEqual(post(at(46, 5)), at(40, 7));
    assert.deepEqual(post(at(45, 5)), at(43, 5));
    assert.deepEqual(post(at(45, 8)), at(43, 9));
    assert.deepEqual(post(at(45, 5), { flankerSide: 'middle' }), at(43, 9));
    assert.deepEqual(post(at(45, 8), { flankerSide: 'wing' }), at(43, 5));
  });

  test('the defender and the goalie hover behind the ball, apart', () => {
    const posts = (defenderRow) =>
      deal([at(41, 7), at(42, 7), at(50, defenderRow), at(60, 9)], at(40, 7)).posts.slice(2);
    assert.deepEqual(posts(8), [at(50, 4), at(55, 13)]);
    assert.deepEqual(posts(10), [at(50, 10), at(55, 5)]);
  });

  test('the goalie attacks in the east quarter, and the defender in its territory', () => {
    const attackers = (x) => {
      const ball = at(x, 11);
      const { posts } = deal([at(x - 1, 11), at(x - 2, 11), at(x, 5), at(x, 20)], ball);
      return posts.slice(2).map((post) => post.x === ball.x && post.y === ball.y);
    };
    assert.deepEqual([59, 60, 69, 70].map(attackers), [
      [false, false],
      [false, true],
      [false, true],
      [true, true],
    ]);
  });

  test('posts stay on the field', () => {
    assert.deepEqual(deal([at(68, 1), at(67, 1), at(60, 1), at(50, 9)], at(69, 1)).posts[2], at(78, 1));
  });

  test('a player goes where its vision says that the ball is, by the chosen stride', () => {
    const view = new Game({ rules: 'classic', seed: 0 }).observe();
    const firstStep = (ball, stride) =>
      cowPlayers({ field: FIELDS.classic, draw: {} }, { ...choices, stride }, { locate: () => ball }).act(
        view,
      );
    assert.equal(firstStep(at(70, view.y + 1), 'straight'), 'E');
    assert.equal(firstStep(at(70, view.y + 1), 'diagonal'), 'SE');
    assert.equal(firstStep(at(10, view.y), 'diagonal'), 'W');
  });
});

for (const variant of VARIANTS) {
  test(`they beat every sample team under ${JSON.stringify(variant)}`, () => {
    for (const id of SAMPLE_TEAMS) {
      const { wins, stalemates } = playSeries(teams.cows, teams[id], 10, { ...variant, seed: 2_000_000 });
      assert.deepEqual({ id, wins, stalemates }, { id, wins: 20, stalemates: 0 });
    }
  });
}

test('they concede more with bare bearings than with the tracker', () => {
  const conceded = (team) =>
    playSeries(team, teams.rollers, 10, { rules: 'classic', seed: 2_000_000 }).pointsAgainst;
  assert.ok(conceded(cowsWith(() => bareBearings(5))) > 2 * conceded(teams.cows));
});

for (const rules of ['classic', 'tcl']) {
  test(`they draw their fuzzy balls and roles under ${rules}, and play the same unwatched`, () => {
    const options = { west: teams.rollers, east: teams.cows, rules, seed: 5, points: 1 };
    const { actions, notes, result } = recordGame(options);
    assert.deepEqual(actions, recordGame(options, 'actions').actions);
    assert.ok(Math.abs(notes.length - result.ticks / 2) <= 1);
    for (const { marks } of notes.slice(3)) {
      const labels = marks.filter(({ kind }) => kind === 'label').map(({ text }) => text);
      assert.deepEqual(labels.sort(), ['defender', 'flanker', 'goalie', 'lead']);
      assert.ok(marks.some(({ kind, cells }) => kind === 'heat' && cells.length > 0));
    }
  });
}

// A seed must give the same game in every release. If this fails, undo the change to the Cows or the tracker.
test('their games are as they always were', () => {
  const fingerprints = VARIANTS.map((variant) => {
    const hash = createHash('sha256');
    for (const [seed, id] of [...SAMPLE_TEAMS, 'cows'].entries()) {
      hash.update(recordGame({ ...variant, seed, west: teams[id], east: teams.cows }, 'actions').actions);
      hash.update(recordGame({ ...variant, seed, west: teams.cows, east: teams[id] }, 'actions').actions);
    }
    return hash.digest('hex').slice(0, 16);
  });
  assert.deepEqual(fingerprints, ['625cdd9c37482cff', '2e7740121bdccd35', 'cec1e35d1d686f02']);
});

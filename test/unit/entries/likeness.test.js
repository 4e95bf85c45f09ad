import assert from 'node:assert/strict';
import { test } from 'node:test';
import { alikeAmong } from '../../../src/entries/copied-play.ts';
import { likenessOf } from '../../../src/entries/likeness.ts';
import { playSample } from '../../../src/entries/play-sample.ts';
import { recordGame } from '../../../src/game/play.ts';
import { adjacentBall, ballTracker, distance, dx, walkTo } from '../../../src/kit/index.ts';
import { CHOICES } from '../../../src/teams/cows/choices.ts';
import { cowPlayers } from '../../../src/teams/cows/players.ts';
import { teams } from '../../../src/teams/index.ts';
import dials from '../../fixtures/params/team.ts';

function sampleOf(east, rules = 'tcl') {
  const record = ({ kickerFollows, points, seed, scenario }) =>
    recordGame({ west: teams.kickers, east, rules, kickerFollows, points, seed, scenario }, 'actions');
  const runner = { play: async (jobs) => jobs.map(record) };
  return playSample(east, { rules, kickerFollows: false, points: 7 }, {}, runner);
}
const likeness = async (team, rules) => likenessOf(await sampleOf(team, rules));

const cowsWith = (changes) => ({
  name: 'Nudged',
  create: (setup) => cowPlayers(setup, { ...CHOICES[setup.rules], ...changes }, ballTracker(setup)),
});

/** Built on the kit as a student might. Its posts go to the players in order of their distance from the ball. */
const honest = (posts) => ({
  name: 'Honest',
  create(setup) {
    const tracker = ballTracker(setup);
    const distances = [0, 0, 0, 0];
    return {
      act(view) {
        const ball = tracker.locate(view);
        const me = view.player - 1;
        distances[me] = distance(view, ball) + me / 4;
        if (adjacentBall(view) && dx(adjacentBall(view)) < 0) return 'KICK';
        const [behind, aside] = posts[distances.filter((each) => each < distances[me]).length];
        return walkTo(view, { x: Math.min(ball.x + behind, setup.field.width - 2), y: ball.y + aside });
      },
    };
  },
});
// biome-ignore format: a table
const FORMATIONS = {
  likeTheCows: [[1, 0], [2, 2], [10, 4], [14, -4]],
  nudged: [[1, 0], [2, 2], [10, 4], [15, -4]],
  likeTheStoppers: [[1, 0], [1, 1], [11, -5], [11, 5]],
};

for (const rules of ['tcl', 'classic']) {
  test(`under ${rules}, a strong team is known by its moves, even with a parameter nudged`, async () => {
    const copies = [
      ['cows', cowsWith({ flankerAside: 3 })],
      ['cows', cowsWith({ defender: { back: 7, pull: 0.4, aside: 4 } })],
      ['veterans', teams.veterans],
      [
        'learner',
        { name: 'Out of step', create: (setup) => teams.learner.create({ ...setup, random: () => 0.5 }) },
      ],
    ];
    for (const [id, team] of copies) assert.equal((await likeness(team, rules)).copied?.id, id);
  });

  test(`under ${rules}, a team that borrows only a strong team's formation is no copy`, async () => {
    for (const posts of [FORMATIONS.likeTheCows, FORMATIONS.likeTheStoppers]) {
      const { copied, ownRuns } = await likeness(honest(posts), rules);
      assert.equal(copied, undefined);
      assert.ok(ownRuns.length > 20);
    }
  });
}

test('a simple team, and one that fails at once, leave no evidence', async () => {
  const failing = { name: 'Failing', create: () => ({ act: () => 'DANCE' }) };
  for (const team of [teams.spaniels, failing]) assert.deepEqual(await likeness(team), { ownRuns: [] });
});

test('a simple team that often stands still is no copy', async () => {
  for (const gap of [11, 12, 13]) {
    const create = (setup) => dials.create({ ...setup, params: { gap, mood: '', spare_Weight: 1 } });
    assert.deepEqual(await likeness({ name: 'Idle', create }), { ownRuns: [] });
  }
});

test('classmates are alike if a parameter is all that differs, and not for sharing the kit', async () => {
  const { likeTheCows, likeTheStoppers, nudged } = FORMATIONS;
  const runs = [];
  for (const posts of [likeTheStoppers, likeTheCows, nudged])
    runs.push((await likeness(honest(posts))).ownRuns);
  assert.deepEqual(alikeAmong([...runs, [], [], runs[1]]), [[1, 2, 5]]);
});

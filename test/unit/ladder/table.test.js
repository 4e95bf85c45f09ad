import assert from 'node:assert/strict';
import { test } from 'node:test';
import { LadderFit } from '../../../src/ladder/fit.ts';
import { RatingTable } from '../../../src/ladder/table.ts';
import { rate } from '../../../src/stats/ratings.ts';

const [COWS, A, B, A2] = [1, 2, 3, 4];
const PLAYERS = [
  { version: COWS, team: COWS, builtIn: 'cows' },
  { version: A, team: A },
  { version: B, team: B },
];
const games = (west, east, wins, losses) =>
  Array.from({ length: wins + losses }, (_, game) => ({ west, east, winner: game < wins ? 'west' : 'east' }));

/** After each change, it checks that every team's history ends with its standing. */
function ladder() {
  const points = [];
  const table = new RatingTable({
    addRatings: (added) => points.push(...added),
    latestRatings: () => [],
    recentRatings: (team, limit) => points.filter((point) => point.team === team).slice(-limit),
  });
  const fit = new LadderFit();
  let now = 0;
  table.setPlayers(PLAYERS, now);
  const standing = (team) => table.standings().find((each) => each.team === team);
  function agree() {
    for (const { rank, games, placing, builtIn, ...point } of table.standings())
      assert.deepEqual(table.history(point.team).at(-1), point);
  }
  return {
    table,
    standing,
    play(...played) {
      table.expect(played.flat());
      fit.add(played.flat());
      table.publish(fit.ratings([COWS, A, B, A2], COWS), ++now);
      agree();
    },
    activate(version) {
      table.setPlayers(PLAYERS.with(1, { version, team: A }), ++now);
      agree();
    },
  };
}

test("the gaps are those of a tournament's ratings, with the Cows at 1500 and out of the ranks", () => {
  const { table, play } = ladder();
  play(games(A, COWS, 30, 10), games(B, COWS, 10, 30), [{ west: B, east: A, winner: null }]);
  const [cows, a, b] = rate([
    [0, 10, 30],
    [30, 0, 0.5],
    [10, 0.5, 0],
  ]).map(({ rating }) => rating);
  const rows = table.standings();
  for (const [place, rating] of [a, cows, b].entries())
    assert.ok(Math.abs(rows[place].rating - (rating - cows + 1500)) <= 1);
  assert.deepEqual(
    rows.map(({ team, rank, wins, draws, losses }) => [team, rank, wins, draws, losses]),
    [
      [A, 1, 30, 1, 10],
      [COWS, 2, 40, 0, 40],
      [B, 2, 10, 1, 30],
    ],
  );
});

test('a rating that falls after a win, or moves with no game, is put down to the opponents', () => {
  const { play, standing } = ladder();
  play(games(A, B, 10, 10), games(B, COWS, 10, 10));
  const before = standing(A).rating;
  play(games(A, B, 1, 0), games(B, COWS, 0, 20));
  assert.ok(standing(A).rating < before);
  assert.deepEqual([standing(A).cause, standing(B).cause], ['opponents', 'games']);
  play(games(B, COWS, 20, 0));
  assert.equal(standing(A).cause, 'opponents');
  const lower = standing(A).rating;
  play(games(A, B, 2, 0));
  assert.deepEqual([standing(A).rating > lower, standing(A).cause], [true, 'games']);
});

test('a new version shows its uncertainty, and going back gains nothing', () => {
  const { play, standing, activate, table } = ladder();
  play(games(A, COWS, 40, 60));
  const first = standing(A);
  activate(A2);
  const { rating, interval, games: played, placing } = standing(A);
  assert.deepEqual(
    [rating, interval, played, placing],
    [first.rating, [rating - 1000, rating + 1000], 0, true],
  );
  play(games(A2, COWS, 3, 1));
  activate(A);
  play();
  assert.deepEqual([standing(A).games, standing(A).placing], [100, false]);
  assert.ok(Math.abs(standing(A).rating - first.rating) <= 1);
  assert.deepEqual(
    table.history(A).map(({ version }) => version),
    [A, A2, A],
  );
});

test('a team with no games is not ranked above one that has played', () => {
  const { play, table } = ladder();
  play(games(B, COWS, 1, 9));
  assert.deepEqual(
    table.standings().map(({ team }) => team),
    [COWS, B, A],
  );
});

test("a long history keeps its latest points and each earlier version's last", () => {
  const { play, activate, table } = ladder();
  play(games(A, COWS, 1, 1));
  activate(A2);
  for (let round = 0; round < 110; round++) play(games(A2, COWS, 1, 1));
  const history = table.history(A);
  assert.deepEqual([history.length, history[0].version, history[1].wins], [101, A, 11]);
});

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Chance } from '../../../src/game/chance.ts';
import { drawLadderRound, drawSharedRounds } from '../../../src/ladder/rounds.ts';

const settled = (rating, more) => ({
  rating,
  reach: 30,
  games: 400,
  pending: 0,
  msPerGame: 5,
  lastRound: 0,
  ...more,
});
const fresh = (more) => settled(1500, { reach: 1000, games: 0, ...more });
const draw = (versions, number = 1, ms = 10_000) =>
  drawLadderRound(versions, number, ms, Chance.fromSeed(number));
const gamesIn = ({ opponents, pairs }) => 2 * opponents.length * pairs;

test('a new version goes first, for four games, and then waits for its rating', () => {
  const [placing, newest] = [settled(1500, { reach: 90, games: 60 }), fresh()];
  const round = draw([settled(1400), placing, newest]);
  assert.equal(round.version, newest);
  assert.equal(gamesIn(round), 4);
  newest.pending = 4;
  assert.equal(draw([settled(1400), placing, newest]).version, placing);
});

test('a new version before every round does not starve an older one', () => {
  const older = settled(1500, { reach: 60, games: 150 });
  const turns = [];
  for (let number = 1; number <= 12; number++) {
    const { version } = draw([older, fresh({ lastRound: number - 1 })], number);
    version.lastRound = number;
    if (version === older) turns.push(number);
  }
  assert.deepEqual(turns, [4, 8, 12]);
});

test('opponents are neighbours, and a slow one is seldom drawn', () => {
  const [near, slow, far] = [settled(1550), settled(1500, { msPerGame: 60_000 }), settled(2400)];
  const ladder = [settled(1500, { reach: 80, games: 80 }), near, slow, far];
  const met = Array.from({ length: 50 }, (_, number) => draw(ladder, number).opponents).flat();
  assert.ok(met.length > 150 && met.filter((each) => each === near).length >= met.length - 1);
});

test('a slow version has short rounds, after those that have had less time', () => {
  const slow = settled(1500, { reach: 200, games: 20, msPerGame: 60_000 });
  const quick = settled(1500, { reach: 60, games: 200 });
  assert.equal(draw([slow, quick]).version, quick);
  assert.equal(gamesIn(draw([slow, settled(1500)])), 2);
});

test('nothing is drawn once every version is known, has no near opponent to learn from, or is alone', () => {
  assert.equal(draw([settled(1500), settled(2500, { reach: 400, games: 600 })]), undefined);
  assert.equal(draw([fresh()]), undefined);
});

test('rounds that share a place give eight neighbours all the games they want, and leave out the far and the untimed', () => {
  const placing = (rating, more) => settled(rating, { reach: 110, games: 40, ...more });
  const [far, untimed] = [placing(2500), placing(1500, { msPerGame: 0, games: 41 })];
  const ladder = [...Array.from({ length: 30 }, (_, place) => placing(1500 + place)), far, untimed];
  const rounds = drawSharedRounds(ladder, 1, 10_000, Chance.fromSeed(1));
  const games = new Map();
  for (const { version, opponents, pairs } of rounds)
    for (const side of opponents.flatMap((opponent) => [version, opponent]))
      games.set(side, (games.get(side) ?? 0) + 2 * pairs);
  assert.equal(games.size, 8);
  assert.ok([...games.values()].every((count) => count >= 20));
  assert.ok(!games.has(far) && !games.has(untimed));
  assert.equal(drawSharedRounds(ladder, 1, 40, Chance.fromSeed(1)).length, 1);
});

// The ladder's loop on a real database. Most games are imagined, so that thousands take no time.
import assert from 'node:assert/strict';
import { EventEmitter, once } from 'node:events';
import { join } from 'node:path';
import { test } from 'node:test';
import { seededRandom } from '../../dist/game/chance.js';
import { resultOf } from '../../dist/game/result.js';
import { DEFAULT_LIMITS } from '../../dist/judge/limits.js';
import { Ladder } from '../../dist/ladder/ladder.js';
import { LeagueDatabase } from '../../dist/league/store/database.js';
import { GameStore } from '../../dist/league/store/games.js';
import { ladderStoreOn } from '../../dist/league/store/ladder-store.js';
import { judgeGame } from '../../dist/node.js';
import { packBuiltIn } from '../../dist/pack/built-in.js';
import { scratch } from '../support/cli.js';
import { needs } from '../support/programs.js';
import { command, environment, startServer } from '../support/queue.js';

const TERMS = { rules: 'tcl', kickerFollows: false, points: 1, seed: 1, limits: DEFAULT_LIMITS };

/** An imagined team's id is its true rating. `before` may delay or refuse a batch. */
const imagining = (before) => () => {
  const closing = new AbortController();
  const closed = once(closing.signal, 'abort').then(() => Promise.reject(new Error('closed')));
  closed.catch(() => {});
  return {
    concurrency: 2,
    close: async () => closing.abort(),
    async play(jobs) {
      await Promise.race([closed, before?.(jobs.flatMap(({ west, east }) => [west.id, east.id]))]);
      return jobs.map((job) => {
        const chance = 1 / (1 + 10 ** ((job.east.id - job.west.id) / 400));
        const winner = seededRandom(job.seed + Number(job.west.id))() < chance ? 'west' : 'east';
        const outcome = { score: { west: 0, east: 0, [winner]: 1 }, winner, ending: 'points', ticks: 1 };
        return { result: resultOf(job, { west: '', east: '' }, undefined, outcome) };
      });
    },
  };
};

/** Each team is a rating or a built-in team's id. The first is the landmark. */
function league(t, ...teams) {
  const opened = [];
  t.after(async () => {
    for (const each of opened.reverse()) await each();
  });
  const database = new LeagueDatabase(join(scratch(t), 'league.sqlite'));
  opened.push(() => database.close());
  const [players, packed, notices, events] = [[], new Map(), [], new EventEmitter()];
  function enter(team, builtIn) {
    const id = database.run('INSERT INTO teams (alias) VALUES (?)', [`team ${packed.size}`]);
    database.run("INSERT INTO versions (id, team, number, hash, name, at) VALUES (?, ?, 1, '', '', 0)", [
      id,
      id,
    ]);
    packed.set(
      id,
      typeof team === 'string' ? packBuiltIn(team) : { ...packBuiltIn('cows'), id: String(team) },
    );
    players.push({ version: id, team: id, builtIn });
  }
  for (const [place, team] of teams.entries()) enter(team, place === 0 ? 'cows' : undefined);
  const store = ladderStoreOn(database, { players: () => players, packed: (version) => packed.get(version) });
  function open(options) {
    const heard = { notice: (text) => notices.push(text), onChange: () => events.emit('change') };
    const ladder = new Ladder({ store, terms: TERMS, newRunner: imagining(), ...heard, ...options });
    opened.push(() => ladder.stop());
    ladder.start();
    return ladder;
  }
  async function when(isSo) {
    while (!isSo()) await once(events, 'change');
  }
  const rest = (ladder) => when(() => ladder.state === 'resting');
  return { store, games: new GameStore(database), notices, enter, open, when, rest };
}

const rowOf = (ladder, team) => ladder.standings().find((row) => row.team === team);
const gamesRated = (ladder) => ladder.standings().reduce((total, { games }) => total + games, 0) / 2;

test('every team plays until it is known; then the league rests, and so does a restart', async (t) => {
  const { open, rest, games, enter, notices } = league(t, 1500, 1300, 1650, 1800);
  const ladder = open();
  await rest(ladder);
  const standings = ladder.standings();
  assert.deepEqual(
    standings.map(({ team }) => team),
    [4, 3, 1, 2],
  );
  for (const { interval, games } of standings) assert.ok(interval[1] - interval[0] <= 80 || games >= 600);
  const played = games.count;
  assert.equal(gamesRated(ladder), played);
  await ladder.stop();

  const again = open();
  assert.deepEqual(again.standings(), standings);
  await rest(again);
  again.wake();
  await rest(again);
  assert.deepEqual([again.standings(), games.count], [standings, played]);

  enter(1700);
  again.wake();
  assert.equal(rowOf(again, 5).placing, true);
  await rest(again);
  assert.ok(Math.abs(rowOf(again, 5).rating - 1700) < 150 && !rowOf(again, 5).placing);
  assert.equal(again.history(5).at(-1).rating, rowOf(again, 5).rating);
  assert.deepEqual(notices, []);
});

test('landmarks alone play nothing', async (t) => {
  const { open, rest, games } = league(t, 1500);
  await rest(open({ newRunner: assert.fail }));
  assert.equal(games.count, 0);
});

test('games that were stored and not rated before a kill are rated at the next start', async (t) => {
  const { open, rest, store, games } = league(t, 1500, 1600);
  const killed = open({ store: { ...store, addRatings: () => assert.fail('killed') } });
  await rest(killed);
  await killed.stop();
  const stored = games.count;
  const again = open({ newRunner: () => assert.fail('no runner') });
  await rest(again);
  assert.ok(stored > 0);
  assert.equal(gamesRated(again), stored);
});

test('a full disk is told once, stops play, and loses no game', async (t) => {
  const { open, rest, store, games, notices } = league(t, 1500, 1600);
  let [isFull, played] = [true, 0];
  const ladder = open({
    store: { ...store, addGames: (added) => (isFull ? assert.fail('disk full') : store.addGames(added)) },
    newRunner: imagining((ids) => {
      played += ids.length / 2;
    }),
  });
  await rest(ladder);
  ladder.wake();
  await rest(ladder);
  assert.deepEqual([played, gamesRated(ladder)], [4, 0]);
  isFull = false;
  ladder.wake();
  await rest(ladder);
  assert.deepEqual([games.count, gamesRated(ladder)], [played, played]);
  assert.deepEqual(notices, ['Games cannot be stored and rated for now: disk full']);
});

test('a version that cannot be played is left out, and the others play on', async (t) => {
  const { open, rest, notices } = league(t, 1500, 1510, 1520);
  const ladder = open({ newRunner: imagining((ids) => assert.ok(!ids.includes('1510'), 'cannot load it')) });
  await rest(ladder);
  assert.deepEqual([rowOf(ladder, 2).games, rowOf(ladder, 3).placing], [0, false]);
  assert.deepEqual(notices, ['A team is left out of the rounds for now: cannot load it']);
});

test('a round that never ends holds up nobody else, and a pause abandons it', async (t) => {
  const { open, when, rest, games } = league(t, 1500, 1510, 1520, 1530);
  let batches = 0;
  const ladder = open({ newRunner: imagining(() => batches++ === 0 && new Promise(() => {})) });
  const placing = () => ladder.standings().filter((row) => row.placing).length;
  // The version whose round it is waits for it.
  await when(() => placing() <= 1);
  ladder.pause();
  assert.equal(ladder.state, 'paused');
  ladder.resume();
  await rest(ladder);
  assert.deepEqual([gamesRated(ladder), placing()], [games.count, 0]);
});

test('a version whose own first round never ends holds up nobody else', async (t) => {
  const { open, when, rest, enter } = league(t, 1500, 1510, 1520);
  const ladder = open({ newRunner: imagining((ids) => ids.includes('1499') && new Promise(() => {})) });
  await rest(ladder);
  enter(1499);
  ladder.wake();
  enter(1530);
  ladder.wake();
  await when(() => !rowOf(ladder, 5).placing);
  assert.equal(rowOf(ladder, 4).games, 0);
});

test('a challenge is played while every place is taken, and is not rated', async (t) => {
  const { open, games } = league(t, 'kickers', 'wall');
  const ladder = open({ newRunner: imagining(() => new Promise(() => {})) });
  const game = games.withId(await ladder.challenge(2, 1));
  assert.deepEqual([game.rated, game.west + game.east, game.ending], [false, 3, 'points']);
  assert.deepEqual([games.ratedGames(0, 10), gamesRated(ladder)], [[], 0]);
});

async function playsRealGames(t, options) {
  const teams = ['kickers', 'spaniels'];
  const { open, when, games } = league(t, ...teams);
  const ladder = open({ newRunner: undefined, jobs: 1, ...options });
  await when(() => gamesRated(ladder) >= 12);
  await ladder.stop();
  const { west, east, seed, ticks, winner } = games.withId(12);
  const again = await judgeGame({ west: teams[west - 1], east: teams[east - 1], seed, points: 1 });
  assert.deepEqual([again.ticks, again.winner], [ticks, winner]);
}

test('a stored game is the one that its seed gives', (t) => playsRealGames(t));

test('with a queue, the workers play', needs('redis-server'), async (t) => {
  const server = await startServer(t);
  const worker = command(t, ['worker', '--jobs', 1, '--trust'], { env: environment(server) });
  await playsRealGames(t, { queue: server.url });
  await worker.said(/\d+ games/);
});

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { migrateFault } from '../../../src/formats/fault.ts';
import { Game } from '../../../src/game/game.ts';
import { DEFAULT_LIMITS } from '../../../src/judge/limits.ts';
import { groupFaults } from '../../../src/results/fault-groups.ts';
import { Ledger } from '../../../src/results/ledger.ts';
import { Repeats } from '../../../src/results/repeats.ts';

const TERMS = { rules: 'tcl', kickerFollows: false, points: 1, seed: 1, limits: DEFAULT_LIMITS };
const TICKS = 40;
const STAY = 9;
const ENTRIES = [...'abcd'].map((id) => ({ id, label: id, key: id, team: { id, code: { kind: 'script' } } }));
const [a, b] = ENTRIES;
const TIMEOUT = {
  side: 'east',
  kind: 'timeout',
  tick: 1,
  call: 'act',
  limit: { name: 'turnMs', value: 1000 },
};

/** West won every game in the journal. `again` says what is different when a game is played again. */
function repeatsWhere(again, recorded = {}) {
  const record = { score: { west: 1, east: 0 }, winner: 'west', ending: 'points', ticks: TICKS, ...recorded };
  const records = {};
  const journal = { game: (...key) => (records[key] ??= { ...record }) };
  const ledger = new Ledger(ENTRIES, TERMS, 2, journal, new Map());
  let plays = 0;
  const play = async ([job]) => {
    const actions = new Uint8Array(TICKS).fill(STAY);
    const result = { ...TERMS, ...record, seed: job.seed, west: { score: 1 }, east: { score: 0 } };
    return [{ actions, result: { ...result, ...again(job, actions, plays++) } }];
  };
  return { repeats: new Repeats(ledger, { play }), ledger, game: ledger.between(a, b)[0] };
}

const blamed = ({ unrepeatableTeams }) => [...unrepeatableTeams].map(({ id }) => id);
const plays = (job, id) => job.west.id === id || job.east.id === id;

test('a game that goes as it did is recorded', async () => {
  const { repeats, game } = repeatsWhere(() => ({}));
  assert.equal((await repeats.record(game)).actions.length, TICKS);
  assert.ok(repeats.canBeShown(game));
});

test('the team that first acts differently is blamed, and none of its games is shown', async () => {
  for (const tick of [4, 5]) {
    const { repeats, ledger, game } = repeatsWhere((_, actions, count) => {
      actions.fill(count, tick);
      return { ticks: TICKS + 1 };
    });
    assert.equal(await repeats.record(game), undefined);
    const played = new Game({ seed: game.seed });
    for (let before = 0; before < tick; before++) played.step('STAY');
    const culprit = game[played.turn.side];
    assert.deepEqual(blamed(repeats), [culprit.id]);
    for (const each of ledger.games())
      assert.equal(repeats.canBeShown(each), each.west !== culprit && each.east !== culprit);
  }
});

test('a team that has changed since, and is steady now, is found by its other games', async () => {
  const { repeats, game } = repeatsWhere((job) => (plays(job, 'b') ? { ticks: TICKS + 1 } : {}));
  await repeats.record(game);
  assert.deepEqual(blamed(repeats), ['b']);
});

test('if both teams repeat elsewhere, that game alone is not shown', async () => {
  const { repeats, ledger, game } = repeatsWhere((job) =>
    plays(job, 'a') && plays(job, 'b') ? { ticks: 1 } : {},
  );
  await repeats.record(game);
  assert.deepEqual(
    [blamed(repeats), [...ledger.games()].filter((each) => !repeats.canBeShown(each))],
    [[], [game]],
  );
});

test('a timeout may come at another tick, but a team that times out only sometimes is blamed', async () => {
  const forfeit = { ending: 'forfeit', fault: TIMEOUT };
  const later = repeatsWhere(() => ({ ticks: TICKS + 1 }), forfeit);
  assert.ok(await later.repeats.record(later.game));
  const never = repeatsWhere(() => ({ ending: 'points', fault: undefined }), forfeit);
  await never.repeats.record(never.game);
  assert.deepEqual(blamed(never.repeats), ['b']);
});

test('a game that was lost on probation is played again under the short limit', async () => {
  const fault = { ...TIMEOUT, limit: { name: 'turnMs', value: 10, cutShort: true } };
  const limits = [];
  const { repeats, game } = repeatsWhere(
    (job) => void limits.push(job.west.limits.turnMs, job.east.limits.turnMs),
    { ending: 'forfeit', fault },
  );
  await repeats.record(game);
  assert.deepEqual(limits, [1000, 10]);
});

test('faults with one cause are grouped, whatever of the game they quote', () => {
  const causes = [
    [
      'crash',
      "a.py:9: KeyError: 'NE'",
      'a.py:9: KeyError: (3, 4)\n  called from a.py:20',
      "a.py:9: KeyError: 'S'",
    ],
    [
      'timeout',
      'a.ts:4:7: act took more than 1000 ms',
      'act took more than 10 ms (cut short after its earlier timeouts)',
    ],
    ['crash', 'a.ts:2:5: Error: lost at 3, -4', 'a.ts:2:5: Error: lost at 31, 14'],
    ['invalid-action', 'player 1 answered 7', 'player 4 answered 12'],
    ['crash', "a.py:10: KeyError: 'NE'"],
    ['crash', 'a.py:9: ValueError: no'],
    ['timeout', 'turns took more than 10 ms on average'],
  ].map(([kind, ...messages]) =>
    messages.map((message) => migrateFault({ side: 'west', tick: 0, kind, message })),
  );
  assert.deepEqual(
    groupFaults(causes.flat().map((fault) => ({ fault, forfeits: true }))).map((group) =>
      group.map(({ fault }) => fault),
    ),
    causes,
  );
});

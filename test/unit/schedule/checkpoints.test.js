import assert from 'node:assert/strict';
import { test } from 'node:test';
import { CheckpointSchedule } from '../../../src/schedule/checkpoints.ts';

const player = (id) => ({ id, key: id, team: { name: id } });
const criterion = { outOf: 10, thresholds: [{ winRate: 0.5, marks: 10 }] };
const OPPONENT = { ...player('opponent'), criterion, checkpoints: [20, 40, 80] };

/** Whether each entry wins both games of a pair. */
const WINS = {
  strong: () => true,
  weak: () => false,
  even: (pair) => pair % 2 === 0,
  slowStarter: (pair) => pair >= 4,
};

function fakeJournal() {
  const games = new Map();
  return {
    games,
    schedule: new CheckpointSchedule(5, ({ west, east, pair }) =>
      games.get(`${west.key} ${east.key} ${pair}`),
    ),
    play({ west, east, pair, seed }) {
      const [entry, side, other] = west.id === OPPONENT.id ? [east, 'east', 'west'] : [west, 'west', 'east'];
      const winner = WINS[entry.id](pair) ? side : other;
      const scores = { west: { score: 0 }, east: { score: 0 }, [winner]: { score: 1 } };
      games.set(`${west.key} ${east.key} ${pair}`, { entry: entry.id, seed, ...scores, winner, ticks: 1 });
    },
  };
}

function playAll(journal, entries, opponent = OPPONENT) {
  for (let before = -1; before < journal.games.size; ) {
    before = journal.games.size;
    for (const fixture of [...journal.schedule.fixtures(entries, [opponent])]) journal.play(fixture);
  }
}

test('only a close result gets more games, until it is clear or the most are played', () => {
  const journal = fakeJournal();
  const entries = Object.keys(WINS).map(player);
  assert.equal([...journal.schedule.fixtures(entries, [OPPONENT])].length, 4 * 20);
  playAll(journal, entries);
  const results = entries
    .map((entry) => journal.schedule.seriesOf(entry, OPPONENT))
    .map(({ games, tally }) => [games.length, tally.summary.winRate]);
  assert.deepEqual(results, [
    [20, 1],
    [20, 0],
    [80, 0.5],
    [40, 0.8],
  ]);
  assert.equal(journal.games.size, 160);

  const seedsOf = (id) =>
    [...journal.games.values()].filter(({ entry }) => entry === id).map(({ seed }) => seed);
  assert.deepEqual(seedsOf('even').slice(0, 20), seedsOf('strong'));
  assert.equal(new Set(seedsOf('even')).size, 40);
});

test('under the sequential rule the games that count are the same, whatever else the journal holds', () => {
  const opponent = {
    ...OPPONENT,
    criterion: { ...criterion, sequential: true },
    checkpoints: [20, 26, 44, 100, 200],
  };
  const entries = Object.keys(WINS).map(player);
  const [fresh, resumed] = [fakeJournal(), fakeJournal()];
  playAll(resumed, entries.toReversed(), { ...OPPONENT, checkpoints: [60] });
  for (const journal of [fresh, resumed]) {
    playAll(journal, entries, opponent);
    const series = entries.map((entry) => journal.schedule.seriesOf(entry, opponent));
    assert.deepEqual(
      series.map(({ games, isSettled }) => [games.length, isSettled]),
      [
        [26, true],
        [26, true],
        [200, false],
        [100, true],
      ],
    );
  }
});

test('games that an earlier rubric called for do not count under a later one', () => {
  const journal = fakeJournal();
  const entry = player('slowStarter');
  playAll(journal, [entry]);
  const easier = { ...OPPONENT, criterion: { outOf: 10, thresholds: [{ winRate: 0.1, marks: 10 }] } };
  const { games, tally } = journal.schedule.seriesOf(entry, easier);
  assert.deepEqual([games.length, tally.summary.winRate], [20, 0.6]);
});

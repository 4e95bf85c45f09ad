import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Marking } from '../../../src/marks/marking.ts';

const TERMS = { rules: 'tcl', kickerFollows: false, points: 1, seed: 5 };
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
    game: (west, east, pair) => games.get(`${west} ${east} ${pair}`),
    play({ west, east, pair, seed }) {
      const [entry, side, other] = west === OPPONENT ? [east, 'east', 'west'] : [west, 'west', 'east'];
      const winner = WINS[entry.id](pair) ? side : other;
      const score = { west: 0, east: 0, [winner]: 1 };
      games.set(`${west.key} ${east.key} ${pair}`, { entry: entry.id, seed, score, winner, ticks: 1 });
    },
  };
}

function playAll(marking, journal, entries) {
  for (let before = -1; before < journal.games.size; ) {
    before = journal.games.size;
    for (const fixture of [...marking.fixtures(entries)]) journal.play(fixture);
  }
}

test('only a close result gets more games, until it is clear or the most are played', () => {
  const journal = fakeJournal();
  const marking = new Marking([OPPONENT], TERMS, journal);
  const entries = Object.keys(WINS).map(player);
  assert.equal([...marking.fixtures(entries)].length, 4 * 20);
  playAll(marking, journal, entries);
  const results = entries
    .map((entry) => marking.seriesOf(entry)[0])
    .map(({ games, marks }) => [games.length, marks]);
  assert.deepEqual(results, [
    [20, 10],
    [20, 0],
    [80, 10],
    [40, 10],
  ]);
  assert.equal(journal.games.size, 160);

  const seedsOf = (id) =>
    [...journal.games.values()].filter(({ entry }) => entry === id).map(({ seed }) => seed);
  assert.deepEqual(seedsOf('even').slice(0, 20), seedsOf('strong'));
  assert.equal(new Set(seedsOf('even')).size, 40);
});

test('games that an earlier rubric called for do not count under a later one', () => {
  const journal = fakeJournal();
  const entry = player('slowStarter');
  playAll(new Marking([OPPONENT], TERMS, journal), journal, [entry]);
  const easier = { ...OPPONENT, criterion: { outOf: 10, thresholds: [{ winRate: 0.1, marks: 10 }] } };
  const [{ games, tally }] = new Marking([easier], TERMS, journal).seriesOf(entry);
  assert.deepEqual([games.length, tally.summary.winRate], [20, 0.6]);
});

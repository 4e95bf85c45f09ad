import assert from 'node:assert/strict';
import { test } from 'node:test';
import { decide, firstRound, gameOf } from '../../../src/playoff/bracket.ts';
import { commandToReplay, westInCommand } from '../../../src/run/replay-command.ts';

const seeds = (count) => Array.from({ length: count }, (_, place) => place + 1);

test('the best meets the worst, and byes go to the best', () => {
  const drawn = (count) => firstRound(seeds(count)).map((two) => two.join('v'));
  assert.deepEqual(drawn(2), ['1v2']);
  assert.deepEqual(drawn(3), ['1', '2v3']);
  assert.deepEqual(drawn(6), ['1', '4v5', '2', '3v6']);
  assert.deepEqual(drawn(8), ['1v8', '4v5', '2v7', '3v6']);
  for (let count = 2; count <= 64; count++)
    assert.deepEqual(
      firstRound(seeds(count))
        .flat()
        .sort((a, b) => a - b),
      seeds(count),
    );
});

/** The first team's score, the second's, and the kind of the fault with which the first forfeits. */
function match(...games) {
  const played = games.map(([own, other, kind], leg) => {
    const [side, opposite] = leg % 2 === 0 ? ['west', 'east'] : ['east', 'west'];
    const winner = kind || own < other ? opposite : own > other ? side : null;
    const scores = { [side]: { score: own }, [opposite]: { score: other } };
    return gameOf({ ...scores, points: 7, winner, fault: kind && { kind, side } }, side);
  });
  const { winner, decidedBy } = decide([{ seed: 5 }, { seed: 1 }], played);
  return `${winner.seed} by ${decidedBy}`;
}

test('a match goes by games, then points, then seed', () => {
  assert.equal(match([7, 6], [0, 0]), '5 by games');
  assert.equal(match([7, 6], [7, 6], [7, 6], [0, 7]), '5 by games');
  assert.equal(match([7, 2], [6, 7]), '5 by points');
  assert.equal(match([7, 3], [3, 7]), '1 by seed');
});

test('a forfeit keeps none of its points, and a violation loses the match', () => {
  assert.equal(match([7, 1], [6, 0, 'crash']), '1 by points');
  assert.equal(match([7, 0], [7, 0], [7, 0], [0, 0, 'violation']), '1 by violation');
});

test('a command gives back its west team and values, whatever they hold', () => {
  for (const typed of ['cows', "entries/a/it's é.py#Team", 'entries/a\nb --set x=1']) {
    const values = { style: "a='b' c", depth: '3' };
    const settings = {
      seed: 1,
      rules: 'tcl',
      points: 7,
      west: { params: values },
      east: { params: { x: 2 } },
    };
    assert.deepEqual(westInCommand(commandToReplay(typed, 'other one', settings)), { typed, values });
  }
});

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Game, playGame, teams } from '../../../src/index.ts';
import { assertDistribution, evenly, range, sample } from '../../support/odds.js';
import { drill } from '../../support/pitch.js';

const GAMES = 4000;

function rowAfterStep(drawing, action, options) {
  const game = drill(drawing, options);
  game.step(action);
  return game.position.ball.y;
}

test('rule 18: the nth failed attempt makes the ball jump with probability n/16', () => {
  const weights = new Map();
  let stillStuck = 1;
  for (const attempt of range(1, 16)) {
    weights.set(attempt, (stillStuck * attempt) / 16);
    stillStuck *= 1 - attempt / 16;
  }
  const attempts = sample(2 * GAMES, (seed) => {
    const game = drill('ao1', { seed });
    let count = 0;
    for (;;) {
      const { outcome, jump } = game.step(seed % 2 ? 'KICK' : game.turn.player === 1 ? 'W' : 'STAY');
      if (outcome === 'stuck') count++;
      if (jump) return count;
    }
  });
  assertDistribution(attempts, weights);
});

for (const row of [2, 16, 31]) {
  test(`rule 18: a jump from row ${row} lands on a free row from 1 to 31, with weight 2^-distance`, () => {
    const options = { at: [20, row - 1], state: { stuckCount: 15 } };
    const rows = sample(GAMES, (seed) => rowAfterStep('.b.\nao1', 'W', { ...options, seed }));
    const free = range(1, 31).filter((y) => y !== row && y !== row - 1);
    assertDistribution(rows, new Map(free.map((y) => [y, 2 ** -Math.abs(y - row)])));
  });
}

/** The odds of each row, from trying ever wider spreads until a free square is drawn. */
function nudgeOdds(from, taken) {
  const odds = new Map();
  let unplaced = 1;
  for (const spread of range(1, 40)) {
    const share = unplaced / spread;
    for (const draw of range(0, spread - 1)) {
      const row = Math.min(Math.max(from + draw - Math.floor(spread / 2), 1), 22);
      if (row === from || row === 22 || row === taken) continue;
      odds.set(row, (odds.get(row) ?? 0) + share);
      unplaced -= share;
    }
  }
  return odds;
}

for (const row of [2, 11, 21]) {
  test(`classic: a nudge from row ${row} tries ever wider spreads`, () => {
    const options = { rules: 'classic', at: [20, row - 1], state: { stuckCount: 20 } };
    const rows = sample(GAMES, (seed) => rowAfterStep('b\no', 'STAY', { ...options, seed }));
    assertDistribution(rows, nudgeOdds(row, row - 1));
  });
}

for (const [rules, x, lastRow] of [
  ['tcl', 39, 31],
  ['classic', 38, 20],
]) {
  test(`${rules}: a teleport lands evenly on the free rows from 1 to ${lastRow} (rule 19)`, () => {
    const options = { rules, at: [x, 4], state: { pointTicks: 2999, ticks: 2999 } };
    const rows = sample(GAMES, (seed) => rowAfterStep('a\n1', 'STAY', { ...options, seed }));
    assertDistribution(rows, evenly(range(1, lastRow).filter((y) => y !== 4 && y !== 5)));
  });

  test(`${rules}: the kick-off row is even from 1 to ${lastRow}, and unrelated to that of the next seed`, () => {
    const rows = sample(GAMES, (seed) => new Game({ rules, seed }).position.ball.y);
    assertDistribution(rows, evenly(range(1, lastRow)));
    const gaps = rows.slice(1).map((y, seed) => (y - rows[seed] + lastRow) % lastRow);
    assertDistribution(gaps, evenly(range(0, lastRow - 1)));
  });
}

test('rule 11: each side leads the cycle, and each of its places starts, equally often', () => {
  const starts = sample(GAMES, (seed) => {
    const { leader, position } = new Game({ seed }).save();
    return `${leader} ${position.turn.side} ${position.turn.player}`;
  });
  const sides = ['west', 'east'];
  const all = sides.flatMap((leader) =>
    sides.flatMap((side) => range(1, 4).map((n) => `${leader} ${side} ${n}`)),
  );
  assertDistribution(starts, evenly(all));
});

test('under tcl, 10,000 games of a team against itself fit 50%', () => {
  const winners = sample(
    10_000,
    (seed) => playGame({ west: teams.kickers, east: teams.kickers, points: 1, seed }).winner,
  );
  const lead = winners.reduce((sum, winner) => sum + (winner === 'west') - (winner === 'east'), 0);
  // The lead's standard deviation is 100.
  assert.ok(Math.abs(lead) < 300, `west leads by ${lead}`);
});

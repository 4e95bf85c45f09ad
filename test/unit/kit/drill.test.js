import assert from 'node:assert/strict';
import { test } from 'node:test';
import { teams } from '../../../src/index.ts';
import { drill } from '../../../src/kit/index.ts';
import { at, IDLERS } from './support.js';

function diarist(diary, action) {
  const hooks = ['pointStart', 'pointWon', 'pointLost'].map((name) => [name, () => diary.push(name)]);
  return {
    create({ rules, kickerFollows, field }) {
      diary.push([rules, kickerFollows, field.width]);
      return { ...Object.fromEntries(hooks), act: () => action };
    },
  };
}

test('a team answers for the drawn player', () => {
  assert.equal(drill(teams.kickers, 'o1').act(), 'KICK');
  assert.equal(drill(teams.kickers, '3o').act(), 'SE');
  assert.equal(drill(teams.kickers, '1..o2', { player: 2 }).act(), 'KICK');
});

test('the drawing is centred or placed, and the others wait far from the ball', () => {
  assert.deepEqual(drill(IDLERS, '. o 1').state.ball, at(39, 16));
  const { ball, teammates, opponents } = drill(IDLERS, '\n  b .\n  o 1\n', { at: at(1, 1) }).state;
  assert.deepEqual(ball, at(1, 2));
  assert.deepEqual(teammates, [at(2, 2), at(77, 30), at(77, 29), at(77, 28)]);
  assert.deepEqual(opponents, [at(1, 31), at(1, 1), at(1, 29), at(1, 28)]);
});

test("each act is the next player's, and the ball flies on between them", () => {
  const pitch = drill(teams.kickers, 'o1', { at: at(30, 10) });
  assert.deepEqual([pitch.act(), pitch.state.ball], ['KICK', at(29, 10)]);
  pitch.act();
  assert.deepEqual([pitch.state.player, pitch.state.ball], [2, at(27, 10)]);
});

test('play stops at a goal, and both teams get their settings and hooks', () => {
  const [ours, theirs] = [[], []];
  const options = { kickerFollows: true, at: at(3, 10), opponent: diarist(theirs, 'STAY') };
  const pitch = drill(diarist(ours, 'KICK'), 'o1', options);
  const { goal, tick } = pitch.play(100);
  assert.deepEqual([goal, tick], ['for', 3]);
  assert.deepEqual(ours, [['tcl', true, 79], 'pointStart', 'pointWon']);
  assert.deepEqual(theirs, [['tcl', true, 79], 'pointStart', 'pointLost']);
  assert.throws(() => pitch.act(), /the point is over/);
});

test('every built-in team can be drilled, and an opponent attacks the other way', () => {
  for (const rules of ['tcl', 'classic']) {
    for (const team of Object.values(teams)) assert.equal(drill(team, 'a.o.1', { rules }).play(40).tick, 40);
    assert.equal(drill(IDLERS, 'ao\n.1', { rules, opponent: teams.kickers }).play(2000).goal, 'against');
  }
});

test('a seed repeats', () => {
  const end = (seed) => drill(teams.random, 'o.1', { seed }).play(50);
  assert.deepEqual(end(), end(0));
  assert.notDeepEqual(end(), end(1));
});

test('it names what is wrong', () => {
  for (const [drawing, options, message] of [
    ['', {}, /needs a ball/],
    ['oa', {}, /needs one of your players/],
    ['o1\n.', {}, /equally long/],
    ['o1x', {}, /and not x/],
    ['o11', {}, /has 1 twice/],
    [undefined, {}, /needs a drawing/],
    ['o1', { at: at(0, 5) }, /the ball cannot be at \(0, 5\)/],
    ['o1', { rules: 'classic', at: at(78, 5) }, /teammate 1 cannot be at \(79, 5\) under classic/],
    ['o1', { rules: 'classic', kickerFollows: true }, /tcl rules only/],
    ['o1', { opponent: 'kickers' }, /needs a team/],
  ])
    assert.throws(() => drill(IDLERS, drawing, options), message);
  assert.throws(() => drill(diarist([], 'west'), 'o1').act(), /"west" is not an action/);
  assert.throws(() => drill(IDLERS, 'o1').play(), /ticks must be a whole number/);
});

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { eventsOf } from '../../../src/analysis/events.ts';
import { inFrameOf } from '../../../src/game/field.ts';
import { Playback } from '../../../src/game/playback.ts';
import { teams } from '../../../src/index.ts';
import { distance } from '../../../src/kit/index.ts';
import { analyzed, FLAWED, SOUND } from './planted.js';

const SETUPS = [
  ['wall', { rules: 'tcl', games: 6 }],
  ['rollers', { rules: 'classic', games: 4 }],
];

const isUncovered = ({ ball, players }) => players.every((player) => distance(player, ball) > 3);

/** Whether a moment shows a flaw, judged from the position and the step alone. */
const SHOWS = {
  bunching: ({ players }) =>
    players.some((_, left) => {
      const three = players.filter((__, index) => index !== left);
      return three.every((one) => three.every((other) => distance(one, other) <= 4));
    }),
  backwards: ({ mover, ball, step }) => step.outcome === 'kick' && ball.x > mover.x,
  'blocked-by-teammates': ({ mover, step }) =>
    mover && step.outcome === 'block' && step.blockedBy === 'teammate',
  'north-wing': (moment) => moment.ball.y < moment.height / 3 && isUncovered(moment),
  'south-wing': (moment) => moment.ball.y > (2 * moment.height) / 3 - 1 && isUncovered(moment),
  'empty-kicks': ({ mover, ball, action }) => action === 'KICK' && distance(mover, ball) > 1,
};

/** In the team's own frame. */
function momentOf(recording, { side, tick }) {
  const playback = new Playback(recording);
  const { position, action, step } = playback.momentAt(tick);
  const own = (square) => inFrameOf(side, playback.field, square);
  const players = position[side].map(own);
  const mover = position.turn.side === side ? players[position.turn.player - 1] : undefined;
  return { ball: own(position.ball), players, mover, action, step, height: playback.field.height };
}

const plantedIn = (findings) => findings.map(({ kind }) => kind).filter((kind) => kind in FLAWED);

for (const [opponent, options] of SETUPS) {
  for (const [kind, team] of Object.entries(FLAWED)) {
    test(`${kind} is the costliest finding where it is planted, under ${options.rules}`, () => {
      const { findings, recordingOf } = analyzed(team, teams[opponent], options);
      const [first] = findings;
      assert.equal(first.kind, kind);
      assert.ok(SHOWS[kind](momentOf(recordingOf(first), first)), 'its moment shows it');
      assert.ok(
        findings.length <= 3 && findings.every(({ cost }, at) => cost >= (findings[at + 1]?.cost ?? 0)),
      );
      // Players who may not enter a wing do gather along its edge.
      const expected = kind === 'north-wing' ? [kind, 'bunching'] : [kind];
      assert.deepEqual(
        plantedIn(findings).filter((found) => !expected.includes(found)),
        [],
      );
    });
  }

  test(`sound teams are accused of none of them, under ${options.rules}`, () => {
    for (const team of [SOUND, teams.cows])
      assert.deepEqual(plantedIn(analyzed(team, teams[opponent], options).findings), []);
  });
}

test("a team is not accused of its opponent's flaw", () => {
  for (const flawed of Object.values(FLAWED))
    assert.deepEqual(plantedIn(analyzed(SOUND, flawed, { games: 2 }).findings), []);
});

test('a team that stands still is told that it loses the races and leaves its goal open', () => {
  const idle = { create: () => ({ act: () => 'STAY' }) };
  const { findings, recordingOf } = analyzed(idle, teams.kickers);
  assert.deepEqual(
    findings.map(({ kind }) => kind),
    ['lost-races', 'undefended'],
  );
  assert.match(findings[0].text, /wins 0% of [\d,]+ races/);
  const next = [...eventsOf(recordingOf(findings[1]))].find(
    ({ tick, kind }) => tick >= findings[1].tick && kind === 'goal',
  );
  assert.ok(next.behind === 0 && next.tick - findings[1].tick < 10);
});

test('forfeits come first, at the tick of the fault', () => {
  const sometimes = {
    create(setup) {
      const { act } = teams.kickers.create(setup);
      const fails = setup.random() < 0.3;
      return { act: (view) => (fails && view.tick > 500 ? 'kick' : act(view)) };
    },
  };
  const { findings, recordingOf } = analyzed(sometimes, teams.wall);
  assert.deepEqual(
    findings.slice(0, 2).map(({ kind }) => kind),
    ['forfeits', 'bunching'],
  );
  assert.match(findings[0].text, /forfeited \d of 10 games. The first fault \(invalid-action\)/);
  const { side, tick } = recordingOf(findings[0]).result.fault;
  assert.deepEqual([findings[0].side, findings[0].tick], [side, tick]);
});

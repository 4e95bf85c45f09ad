// What each kind of finding claims of its moment, judged from a replay alone.
import assert from 'node:assert/strict';

const steps = (one, other) => Math.max(Math.abs(one.x - other.x), Math.abs(one.y - other.y));
const isNearest = ({ me, mates, ball }) => mates.every((mate) => steps(mate, ball) > steps(me, ball));
const isNeeded = (moment) => isNearest(moment) || steps(moment.me, moment.ball) > 11;
const isUncovered = ({ me, mates, ball }) => [me, ...mates].every((player) => steps(player, ball) > 3);
const gap = ({ me, ball }, [dx, dy] = [0, 0]) => Math.hypot(me.x + dx - ball.x, me.y + dy - ball.y);
const stepOf = (action) => [
  action.includes('E') - action.includes('W'),
  action.includes('S') - action.includes('N'),
];
const walksAway = (moment) =>
  moment.step.outcome === 'move' && gap(moment, stepOf(moment.action)) > gap(moment);
const holdsBack = (moment) =>
  isNearest(moment) && (['STAY', 'KICK'].includes(moment.action) || walksAway(moment));
const blockedBy =
  (obstacle) =>
  ({ step }) =>
    step.outcome === 'block' && step.blockedBy === obstacle;

/** In the team's own frame, where it attacks towards x 0. */
const SHOWS = {
  idle: (moment) => moment.action === 'STAY' && isNeeded(moment),
  wandering: (moment) => walksAway(moment) && isNeeded(moment),
  'empty-kicks': ({ me, ball, action }) => action === 'KICK' && steps(me, ball) > 1,
  'blocked-by-teammates': blockedBy('teammate'),
  'blocked-by-opponents': blockedBy('opponent'),
  'blocked-by-edge': blockedBy('edge'),
  'north-wing': (moment) => 3 * moment.ball.y < moment.height && (holdsBack(moment) || isUncovered(moment)),
  'south-wing': (moment) =>
    3 * moment.ball.y > 2 * moment.height - 2 && (holdsBack(moment) || isUncovered(moment)),
  'own-third': (moment) => 3 * moment.ball.x > 2 * moment.width - 2 && holdsBack(moment),
  'opponents-half': (moment) => 2 * moment.ball.x < moment.width && holdsBack(moment),
  upfield: ({ me, ball, width }) => me.x < ball.x - 11 && 2 * me.x < width,
  'hanging-back': ({ me, ball }) => me.x > ball.x + 17,
  bunching: ({ me, mates }) => mates.filter((mate) => steps(me, mate) <= 4).length >= 2,
  undefended: ({ me, mates, ball }) => me.x < ball.x && mates.filter(({ x }) => x > ball.x).length <= 1,
  'missed-kicks': ({ me, ball, action }, text) =>
    steps(me, ball) === 1 &&
    me.x > ball.x &&
    action !== 'KICK' &&
    (!text.includes('push') || action.includes('W')),
  backwards: ({ me, ball, step }, text) => me.x < ball.x && text.includes(` ${step.outcome}`),
  sideways: ({ me, ball, step }) => step.outcome === 'kick' && me.x === ball.x,
  stuck: ({ step }, text) =>
    step.outcome === 'stuck' && text.includes(step.blockedBy.replace('edge', 'sideline')),
  turnovers: ({ isTouch, nextTouchIsOwn }) => isTouch && !nextTouchIsOwn(),
  'lost-races': ({ isTouch, isOwnTurn, me, mates, ball }) =>
    isTouch && !isOwnTurn && mates.every((mate) => steps(mate, ball) >= steps(me, ball)),
};

export const KINDS = Object.keys(SHOWS);

const isTouch = ({ step }) => ['kick', 'push'].includes(step.outcome);

export function assertTrueOfMoment(playback, { kind, text, side, player, tick, happensAt }) {
  assert.deepEqual(playback.momentAt(tick).position.turn, { side, player }, `${kind}: its player is on turn`);
  assert.ok(tick <= happensAt && happensAt <= tick + 8, `${kind}: it is a round away at most`);
  assert.deepEqual(playback.momentAt(tick).score, playback.momentAt(happensAt).score, `${kind}: one point`);
  assert.notEqual(playback.goals.find((goal) => goal.tick >= happensAt)?.side, side, `${kind}: it is lost`);

  const { width, height } = playback.field;
  const { position, action, step } = playback.momentAt(happensAt);
  const own = ({ x, y }) => (side === 'east' ? { x, y } : { x: width - 1 - x, y: height - 1 - y });
  const players = position[side].map(own);
  function nextTouchIsOwn() {
    let later = happensAt + 1;
    while (!isTouch(playback.momentAt(later))) later++;
    return playback.momentAt(later).position.turn.side === side;
  }
  const moment = {
    ...{ width, height, action, step, nextTouchIsOwn },
    me: players[player - 1],
    mates: players.toSpliced(player - 1, 1),
    ball: own(position.ball),
    isTouch: isTouch({ step }),
    isOwnTurn: position.turn.side === side,
  };
  assert.ok(SHOWS[kind](moment, text), `"${text}" is untrue of ${JSON.stringify(moment)}`);
}

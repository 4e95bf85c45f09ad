// The rules written again, slowly and plainly, to check the engine against. It shares no code with it.
import { COMPASS, reversed, STEPS, terrainOf, turned } from './pitch.js';

const same = (a, b) => a.x === b.x && a.y === b.y;
const next = ({ x, y }, direction) => ({ x: x + STEPS[direction][0], y: y + STEPS[direction][1] });
const distance = (a, b) => Math.max(Math.abs(a.x - b.x), Math.abs(a.y - b.y));
const bearing = (from, to) =>
  COMPASS[(Math.round(Math.atan2(to.x - from.x, from.y - to.y) / (Math.PI / 4)) + 8) % 8];
const mayStand = (rules, square) =>
  rules === 'tcl' ? terrainOf(rules, square) !== 'out' : terrainOf(rules, square) === 'field';

export function modelView({ rules, position, pointTicks }) {
  const { side, player } = position.turn;
  const own = (square) => (side === 'east' ? square : turned(rules, square));
  const ball = own(position.ball);
  const ours = position[side].map(own);
  const theirs = position[side === 'east' ? 'west' : 'east'].map(own);
  const me = ours[player - 1];
  const occupant = (square) => {
    if (same(square, ball)) return 'ball';
    if (ours.some((other) => same(other, square))) return 'teammate';
    if (theirs.some((other) => same(other, square))) return 'opponent';
    return mayStand(rules, square) ? 'empty' : 'blocked';
  };
  const adjacent = (read) => Object.fromEntries(COMPASS.map((to) => [to, read(next(me, to))]));
  const opponents = theirs.map((square) => ({
    direction: bearing(me, square),
    distance: distance(me, square),
  }));
  return {
    player,
    tick: pointTicks,
    ...me,
    around: adjacent(occupant),
    terrain: adjacent((square) => terrainOf(rules, square)),
    ballDirection: bearing(me, ball),
    ballDistance: rules === 'tcl' ? distance(me, ball) : undefined,
    opponents: rules === 'tcl' ? opponents.sort((a, b) => a.distance - b.distance) : undefined,
  };
}

/** A saved game's players, ball, flight and count after a tick, given that chance moves nothing. */
export function modelTick(saved, ownAction) {
  const { rules, kickerFollows, position } = saved;
  const { side, player } = position.turn;
  const action = side === 'east' ? ownAction : reversed(ownAction);
  const squads = { west: [...position.west], east: [...position.east] };
  const me = squads[side][player - 1];
  let { flight, stuckCount } = saved;
  let { ball } = position;

  const everyone = () => [...squads.west, ...squads.east];
  const vacant = (square) => !everyone().some((other) => same(other, square));
  const open = (square) => vacant(square) && ['field', 'goal'].includes(terrainOf(rules, square));
  const contested = () => everyone().some((square) => distance(square, ball) === 1);
  const moved = () => !same(ball, position.ball);
  const moveMe = (square) => squads[side].splice(player - 1, 1, square);
  const walk = (direction) => {
    const target = next(me, direction);
    if (same(target, ball) && open(next(ball, direction))) ball = next(ball, direction);
    if (!same(target, ball) && vacant(target) && mayStand(rules, target)) moveMe(target);
  };
  const fly = () => {
    const { direction, squares } = flight;
    const free = open(next(ball, direction));
    if (free) ball = next(ball, direction);
    flight = free && squares > 1 ? { direction, squares: squares - 1 } : null;
  };
  const toBall = distance(me, ball) === 1 && bearing(me, ball);
  const kicks = action === 'KICK' && toBall;

  if (rules === 'tcl') {
    if (kicks && open(next(ball, toBall))) {
      if (kickerFollows) moveMe(ball);
      ball = next(ball, toBall);
      flight = { direction: toBall, squares: 9 };
    } else if (action in STEPS) {
      walk(action);
      if (moved()) flight = null;
    }
    if (!moved() && (kicks || action === toBall)) stuckCount++;
    if (!moved() && flight) fly();
  } else {
    let stalled = contested();
    if (kicks) flight = { direction: toBall, squares: 10 };
    if (action !== 'STAY') walk(action === 'KICK' ? toBall || 'N' : action);
    if (flight && terrainOf(rules, ball) !== 'goal') {
      stalled = contested();
      fly();
    }
    if (stalled) stuckCount++;
  }
  return { ...squads, ball, flight, stuckCount: moved() ? 0 : stuckCount };
}

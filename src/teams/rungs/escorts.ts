import type { Action, Direction, Square, Team } from 'gridsoccer';
import { adjacentBall, DIRECTIONS, distance, dx, dy, step, walkTo } from 'gridsoccer/kit';
import { coachedPlayers } from '../champion/frozen/players.ts';
import type { Tactics } from '../champion/frozen/tactics.ts';
import { TUNED } from '../champion/frozen/tuned.ts';
import { room } from './habits.ts';
import { type TrackedScene, tracking } from './scene.ts';

/** Where the escorts run: to the ends of the dribbler's passes, and back to meet a kick when the ball is lost. */
const ESCORTING = { back: -8, aside: 8 };
const COVERING = { back: 8, aside: 4 };
const DEEP = 12;
/** How far the deep player, and the escorts, lean to the middle row. */
const DEEP_CENTRING = 0.15;
const WING_CENTRING = 0.2;
/** In steps: how far we may trail in a race and still escort, and the lead that a pass needs. */
const REACH = 1;
const PASS_LEAD = 1;
/** Nearer to a sideline than this, a slanting touch is wasted. */
const LEAST_ROOM = 8;

/** The steps to the back of a ball, which is to its east for us (1) and to its west for them (-1). */
const stepsBehind = (player: Square, ball: Square, side: 1 | -1): number =>
  Math.max(Math.abs(ball.x + side - player.x), Math.abs(ball.y - player.y) - 1);

const fewestSteps = (players: readonly Square[], ball: Square, side: 1 | -1): number =>
  Math.min(...players.map((player) => stepsBehind(player, ball, side)));

/** How far a kick would fly before a sideline or a player stops it. */
function kickLength(scene: TrackedScene, way: Direction): number {
  const players = [...scene.squad, ...scene.opponents];
  const most = room({ ...scene, ball: scene.flight }, way);
  for (let length = 0; length < most; length++) {
    const next = step(scene.flight, way, length + 1);
    if (players.some(({ x, y }) => x === next.x && y === next.y)) return length;
  }
  return most;
}

/** Shoots, passes to an escort who will be first there, or else dribbles. Undefined to find another angle. */
function playBall(scene: TrackedScene, way: Direction): Action | undefined {
  const { flight: ball, squad, opponents, field } = scene;
  const length = kickLength(scene, way);
  const timeInHand = fewestSteps(opponents, ball, -1);
  if (length === 0) return timeInHand < 1 ? 'STAY' : undefined;
  if (length >= ball.x) return 'KICK';
  const landing = step(ball, way, length);
  const lead = fewestSteps(opponents, landing, -1) - fewestSteps(squad, landing, 1);
  if (length > 1 && lead > PASS_LEAD) return 'KICK';
  const toSideline = dy(way) < 0 ? ball.y - 1 : field.height - 2 - ball.y;
  return dy(way) !== 0 && toSideline < LEAST_ROOM && timeInHand >= 3 ? undefined : way;
}

function dribblerOf({ ball, squad }: TrackedScene): number {
  const costs = squad.map((player) => stepsBehind(player, ball, 1) + distance(player, ball) / 100);
  return costs.indexOf(Math.min(...costs));
}

function getBehindBall({ view, ball, flight, field }: TrackedScene): Action {
  const side = Math.sign(view.y - ball.y);
  const toSideline = side > 0 ? ball.y - 1 : field.height - 2 - ball.y;
  const goesStraight = toSideline < LEAST_ROOM || Math.abs(view.y - ball.y) < Math.abs(view.x - ball.x - 1);
  const move = walkTo(view, { x: ball.x + 1, y: ball.y + (goesStraight ? 0 : side) });
  const way = adjacentBall(view);
  return move === 'STAY' && way && flight.left === 0 && dx(way) <= 0 ? 'KICK' : move;
}

function takeUpPost(scene: TrackedScene, dribbler: number): Action {
  const { view, me, ball, squad, opponents, field } = scene;
  const post = (x: number, y: number) =>
    walkTo(view, {
      x: Math.min(Math.max(x, 1), field.width - 2),
      y: Math.min(Math.max(y, 2), field.height - 3),
    });
  const [deepest, ...escorts] = [0, 1, 2, 3]
    .filter((player) => player !== dribbler)
    .sort((one, other) => squad[other].x - squad[one].x);
  const toMiddle = (field.height - 1) / 2 - ball.y;
  if (me === deepest) return post(ball.x + DEEP, ball.y + DEEP_CENTRING * toMiddle);
  const partner = escorts[0] + escorts[1] - me;
  const wing = Math.sign(view.y - squad[partner].y || me - partner);
  const isInReach = stepsBehind(squad[dribbler], ball, 1) <= fewestSteps(opponents, ball, -1) + REACH;
  const { back, aside } = isInReach ? ESCORTING : COVERING;
  return post(ball.x + back, ball.y + WING_CENTRING * toMiddle + wing * aside);
}

function play(scene: TrackedScene): Action {
  const { view, me, flight } = scene;
  const way = adjacentBall(view);
  const isGoingOurWay = flight.left > 0 && dx(DIRECTIONS[flight.direction]) < 0;
  const touch = way && dx(way) < 0 && !isGoingOurWay ? playBall(scene, way) : undefined;
  if (touch) return touch;
  const dribbler = dribblerOf(scene);
  return me === dribbler ? getBehindBall(scene) : takeUpPost(scene, dribbler);
}

/** Those rules fail where opponents are unseen. There the Veterans' coach is told to play in this style. */
const UNSIGHTED: Tactics = {
  ...TUNED.classic,
  pushWorth: 16,
  wingBack: 2,
  wingAside: 4,
  pairBack: 5,
  pairAside: 4,
};

export default {
  name: 'Escorts',
  description: 'One dribbles with an escort on either side, and the fourth stays deep.',
  create: (setup) => (setup.rules === 'tcl' ? tracking(setup, play) : coachedPlayers(setup, UNSIGHTED)),
} satisfies Team;

// The numbers that the network goes by: inputs that describe the turn, and traits that describe each move.
import type { Square } from 'gridsoccer';
import * as beliefs from '../../champion/frozen/beliefs.ts';
import { freeLength } from '../../champion/frozen/board.ts';
import * as grid from '../../champion/frozen/grid.ts';
import type { Ground } from '../../champion/frozen/ground.ts';
import * as network from '../../champion/frozen/network.ts';
import type { Runner } from '../../champion/frozen/races.ts';
import * as races from '../../champion/frozen/races.ts';
import { Situation, type Turn } from './situation.ts';
import * as rows from './traits.ts';

// The optimiser folds a module's own constants, and not those that it imports.
const { DX, DY, larger, smaller, steps, xAfter, yAfter, ROUND } = grid;
const { firstArrival, stepsBehind, turnFrom } = races;
const { KICK, MOVES, PUSH } = beliefs;
const { approach, NO_TRAIT, obstruct, singleMove } = rows;
const { VALUE_SCALE: ONE } = network;

export const INPUTS = 79;
export const TRAITS = 18;

/** One decision, on the mirrored field. */
export interface Features {
  /** Each is from -2 to 2, times the network's `VALUE_SCALE`. */
  readonly inputs: Int8Array;
  /** Rows of the trait table. The first is for the suggested move, and the second leads to the target. */
  readonly traits: Int16Array;
  /** A bit for each move that is worth making. */
  allowed: number;
}

const NEVER = 100_000;
const EAST = 2;
/** Our three kicks forward, and then theirs. */
const LANES = Uint8Array.of(7, 6, 5, 1, 2, 3);
/** The kicks that a player may get into place for. Behind the first three it also blocks one of theirs. */
const KICKS = Uint8Array.of(7, 6, 5, 0, 4);

// Every description is written to the same arrays, where the optimiser can take them for constants.
const inputs = new Int8Array(INPUTS);
const traits = new Int16Array(TRAITS);
const features: Features = { inputs, traits, allowed: 0 };
let inputCount = 0;
let traitCount = 0;

function trait(row: number): void {
  traits[traitCount++] = row;
}

/** Adds the input `part / whole`. */
function ratio(part: number, whole: number): void {
  inputs[inputCount++] = (ONE * part) / whole;
}

/** Adds an input from -1 to 1, which is half way there at `scale`. */
const squashed = (value: number, scale: number): void => ratio(value, Math.abs(value) + scale);
const flag = (holds: boolean): void => ratio(holds ? 1 : 0, 1);
const percent = (chance: number): number => (100 * chance) | 0;

/** When a player could be behind a ball on row `y`, in column `x`. */
const arrival = (runner: Runner, x: number, y: number): number =>
  runner.turn + ROUND * stepsBehind(runner, x, y);

export function createFeatures(ground: Ground, squad: readonly Square[], rivals: readonly Square[]) {
  const { width, height, kickLength } = ground;
  const at = new Situation(ground);
  const { board } = at;
  const { ours, theirs } = board;
  /** Each player's `arrival * 4 + number`, soonest first. */
  const ourOrder = new Int32Array(4);
  const theirOrder = new Int32Array(4);
  let me = ours[0];

  function sortByArrival(team: readonly Runner[], column: number, order: Int32Array): void {
    for (let index = 0; index < 4; index++) {
      const runner = team[index];
      let key = (runner === me ? NEVER : turnFrom(arrival(runner, column, at.y), at.stop)) * 4 + index;
      for (let place = 0; place < index; place++) {
        const other = order[place];
        order[place] = smaller(key, other);
        key = larger(key, other);
      }
      order[index] = key;
    }
  }

  function describeBall({ ball, certainty, stillFor, dribbled }: Turn): void {
    ratio(2 * at.x - (width - 1), width - 1);
    ratio(larger(2 * kickLength - at.x, 0), kickLength);
    ratio(larger(at.x + 2 * kickLength + 1 - width, 0), kickLength);
    ratio(at.x <= kickLength ? 1 : at.x >= width - 1 - kickLength ? -1 : 0, 1);
    ratio(4 * at.y - (height - 1), height - 1);
    ratio(larger(4 - at.y, 0), 3);
    ratio(at.x - ball.x, kickLength);
    ratio(at.y - at.row(ball.y), kickLength);
    ratio(percent(1 - certainty), 100);
    squashed(stillFor, 60);
    squashed(dribbled, 3);
  }

  function describePlayer({ x, y }: Runner): void {
    ratio(3 * (x - at.x), 2 * (Math.abs(x - at.x) + 12));
    ratio(3 * (y - at.y), 2 * (Math.abs(y - at.y) + 12));
  }

  /** Tells apart the few squares around the ball too. */
  function describeClosely(player: Runner): void {
    describePlayer(player);
    const reach = steps(player.x - at.x, player.y - at.y) <= 4 ? 3 : 0;
    ratio(larger(0 - reach, smaller(player.x - at.x, reach)), 3);
    ratio(larger(0 - reach, smaller(player.y - at.y, reach)), 3);
  }

  function describeRace(): void {
    const mine = turnFrom(arrival(me, at.x + 1, at.y), at.stop);
    const teammate = ourOrder[0] >> 2;
    const rival = theirOrder[0] >> 2;
    ratio(mine - 30, mine + 30);
    ratio(rival - 30, rival + 30);
    squashed(rival - mine, 4);
    squashed(rival - teammate, 4);
    squashed(teammate - mine, 8);
    squashed((theirOrder[1] >> 2) - rival, 30);
  }

  function describeOthers(): void {
    describeClosely(ours[ourOrder[0] & 3]);
    for (let rank = 1; rank < 3; rank++) describePlayer(ours[ourOrder[rank] & 3]);
    describeClosely(theirs[theirOrder[0] & 3]);
    for (let rank = 1; rank < 4; rank++) describePlayer(theirs[theirOrder[rank] & 3]);
    let lastTeammate = 0;
    let lastRival = width;
    for (let index = 0; index < 4; index++) {
      if (ours[index] !== me) lastTeammate = larger(lastTeammate, ours[index].x);
      lastRival = smaller(lastRival, theirs[index].x);
    }
    squashed(me.x - lastTeammate, 5);
    squashed(at.x - lastRival, 8);
  }

  function describeMoves({ target, suggested, allowed }: Turn): void {
    trait(singleMove(at.way(suggested)));
    trait(approach(target.x - me.x, at.row(target.y) - me.y, 0));
    for (let kick = 0; kick < KICKS.length; kick++)
      trait(approach(at.x - DX[KICKS[kick]] - me.x, at.y - DY[KICKS[kick]] - me.y, 0));
    const chaser = theirs[theirOrder[0] & 3];
    const support = theirs[theirOrder[1] & 3];
    trait(obstruct(me.x - at.x, me.y - at.y, EAST + Math.sign(at.y - chaser.y), kickLength));
    trait(approach(chaser.x - me.x, chaser.y - me.y, 0));
    trait(approach(support.x + 2 - me.x, support.y - me.y, 0));
    features.allowed = 0;
    for (let move = 0; move < MOVES; move++) features.allowed |= ((allowed >> move) & 1) << at.way(move);
  }

  /** Who would be first to a kick that may come next. */
  function describeLane(direction: number): void {
    const length = freeLength(board, at.x, at.y, direction, kickLength, 0);
    const x = xAfter(at.x, direction, length);
    const y = yAfter(at.y, direction, length);
    let rival = NEVER;
    let teammate = NEVER;
    for (let rank = 0; rank < 4; rank++) rival = smaller(rival, arrival(theirs[rank], x - 1, y));
    for (let rank = 0; rank < 3; rank++)
      teammate = smaller(teammate, arrival(ours[ourOrder[rank] & 3], x + 1, y));
    ratio(kickLength - length, kickLength);
    squashed(rival - teammate, 16);
    squashed(rival - arrival(me, x + 1, y), 16);
    trait(approach(x + 1 - me.x, y - me.y, 1));
  }

  function describePlan({ senses, plan, planAge, target }: Turn): void {
    const next = plan?.next;
    squashed(target.x - me.x, 4);
    squashed(at.row(target.y) - me.y, 4);
    flag(plan?.player === senses.me);
    ratio(plan ? percent(plan.chance) - 50 : -50, 50);
    squashed(plan ? larger(plan.tick - planAge, 0) : NEVER, 20);
    ratio(plan ? DX[plan.direction] + 1 : 0, 1);
    ratio(plan ? DY[at.way(plan.direction)] : 0, 1);
    flag(plan?.isPush === true);
    flag(next?.player === senses.me);
    ratio(next ? percent(next.chance) - 50 : 0, 50);
    trait(
      next
        ? approach(next.x - DX[next.direction] - me.x, at.row(next.y - DY[next.direction]) - me.y, 0)
        : NO_TRAIT,
    );
    trait(plan ? obstruct(me.x - at.x, me.y - at.y, at.way(plan.direction), kickLength) : NO_TRAIT);
  }

  /** What would come of a kick at the adjacent ball. */
  function describeKick({ senses, ball, suggested }: Turn): void {
    const direction = at.way(senses.ballDirection);
    const row = at.row(ball.y);
    const length = freeLength(board, ball.x, row, direction, kickLength, 0);
    const x = xAfter(ball.x, direction, length);
    const y = yAfter(row, direction, length);
    flag(true);
    ratio(DX[direction], 1);
    ratio(DY[direction], 1);
    ratio(length, kickLength);
    flag(length === 0);
    squashed(firstArrival(theirs, x - 1, y, 0, length) - firstArrival(ours, x + 1, y, 0, length), 8);
    flag(x <= 0);
    flag(suggested === KICK);
    flag(suggested === PUSH);
  }

  return {
    /** The answer is overwritten by the next call. */
    describe(turn: Turn): Features {
      at.arrange(turn, squad, rivals);
      me = ours[turn.senses.me];
      inputCount = 0;
      traitCount = 0;
      sortByArrival(ours, at.x + 1, ourOrder);
      sortByArrival(theirs, at.x - 1, theirOrder);
      describeBall(turn);
      describeClosely(me);
      describeRace();
      describeOthers();
      describeMoves(turn);
      for (let lane = 0; lane < LANES.length; lane++) describeLane(LANES[lane]);
      describePlan(turn);
      flag(turn.senses.around.includes('opponent'));
      if (turn.senses.ballDistance === 1) describeKick(turn);
      while (inputCount < INPUTS) flag(false);
      return features;
    },
    /** Turns a move back from the mirrored field of the latest description. */
    unmirror: (move: number): number => at.way(move),
  };
}

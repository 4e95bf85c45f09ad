// Seeded games of the engine, told as the kit's states.
import { Chance, seededRandom } from '../../../src/game/chance.ts';
import { ACTIONS } from '../../../src/game/directions.ts';
import { FIELDS, inFrameOf } from '../../../src/game/field.ts';
import { NO_NOTES } from '../../../src/game/notebook.ts';
import { Game } from '../../../src/index.ts';
import { opposite } from '../../../src/kit/index.ts';
import { kickOrCircle } from '../../../src/teams/kickers.ts';
import { other } from '../../support/pitch.js';

export const at = (x, y) => ({ x, y });
export const mean = (values) => values.reduce((sum, value) => sum + value, 0) / values.length;
export const IDLERS = { create: () => ({ act: () => 'STAY' }) };
export const VARIANTS = [
  { rules: 'tcl', kickerFollows: false },
  { rules: 'tcl', kickerFollows: true },
  { rules: 'classic', kickerFollows: false },
];

export const setupFor = ({ rules, kickerFollows = false }, more = {}) => ({
  rules,
  kickerFollows,
  field: FIELDS[rules],
  random: seededRandom(1),
  ...NO_NOTES,
  ...more,
});

/** The truth about a game, in one side's frame and with its opponents numbered by turn. */
export function stateOf(game, side) {
  const { position, leader, flight, stuckCount, pointTicks } = game.save();
  const seen = (square) => inFrameOf(side, game.field, square);
  const skipped = leader === side ? 0 : 1;
  const ourTurn = position.turn.side === side;
  const turned = (direction) => (side === 'west' ? opposite(direction) : direction);
  return {
    ball: seen(position.ball),
    flight: flight ? { direction: turned(flight.direction), squares: flight.squares } : undefined,
    teammates: position[side].map(seen),
    opponents: [0, 1, 2, 3].map((index) => seen(position[other(side)][(index + skipped) % 4])),
    ourTurn,
    player: ourTurn ? position.turn.player : ((position.turn.player + 3 - skipped) % 4) + 1,
    tick: pointTicks,
    stuckCount,
    side,
    goal: undefined,
  };
}

/** The numbers that the game drew since its chance was in this state. */
function drawsSince(chanceState, game) {
  const chance = new Chance(chanceState);
  const now = String(game.save().chance);
  const draws = [];
  while (String(chance.state) !== now) draws.push(chance.next());
  return draws;
}

/** Mostly goes for the ball, so that there are kicks, pushes, scrums and goals, and otherwise does anything. */
function roughAction(view, random) {
  if (random() < 0.2) return ACTIONS[Math.floor(random() * ACTIONS.length)];
  const ball = view.ballDirection;
  if (view.around[ball] !== 'ball') return ball;
  return random() < 0.3 ? ball : kickOrCircle(ball);
}

/** A game in which everybody starts round the ball near a corner, shortly before a teleport. */
export function cornerGame(options) {
  const bottom = FIELDS[options.rules].height - 2;
  const row = (y) => [1, 2, 3, 4].map((x) => at(x, y));
  const position = {
    ball: at(5, bottom),
    west: row(bottom - 1),
    east: row(bottom - 2),
    turn: { side: 'east', player: 2 },
  };
  const saved = new Game({ ...options, position }).save();
  return Game.restore({ ...saved, pointTicks: 2850, ticks: 2850 });
}

/** A game in which the east team is about to score. */
export function goalGame(options) {
  const column = (x) => [8, 9, 10, 11].map((y) => at(x, y));
  const position = { ball: at(5, 10), west: column(20), east: column(7), turn: { side: 'west', player: 1 } };
  return new Game({ ...options, position });
}

/** Plays on, and yields each tick as one side's states before and after. After a goal there is only the ball. */
export function* ticksOf(game, side, count) {
  const random = seededRandom(game.seed);
  for (let tick = 0; tick < count && !game.result; tick++) {
    const before = stateOf(game, side);
    const { around, opponents, ...senses } = game.observe();
    const view = {
      ...senses,
      player: before.player,
      around: { ...around },
      opponents: opponents && [...opponents],
    };
    const action = roughAction(view, random);
    const { chance } = game.save();
    const step = game.step(action);
    const goal = step.goal && {
      ball: inFrameOf(side, game.field, step.goal),
      goal: step.goal.side === side ? 'for' : 'against',
    };
    // The draws after a goal are those of the next kick-off.
    yield {
      before,
      view,
      action,
      step,
      draws: goal ? [] : drawsSince(chance, game),
      after: goal ?? stateOf(game, side),
    };
  }
}

// The cases that hold the Python kit to this one, and its forward model to the engine.
// python/tests/test_kit_vectors.py works each of them out again. States and views are the engine's own.
import CRC32 from 'crc-32';
import { seededRandom } from '../../../src/game/chance.ts';
import { ACTIONS } from '../../../src/game/directions.ts';
import { Game } from '../../../src/index.ts';
import * as kit from '../../../src/kit/index.ts';
import { at, cornerGame, goalGame, IDLERS, setupFor, ticksOf, VARIANTS } from './support.js';

export const VECTORS_FILE = new URL('../../../python/tests/kit_vectors.jsonl', import.meta.url);

/** A game's answers are kept as one checksum for each stretch of this many ticks. */
const STRETCH = 100;
const { DIRECTIONS } = kit;

// Values are written as Python's named tuples are: lists, with null for what is missing.
const pair = ({ x, y }) => [x, y];
const exact = (fraction) => Math.floor(fraction * 2 ** 50);
const flightList = (flight) => flight && [flight.direction, flight.squares];
const stateList = (state) => [
  pair(state.ball),
  state.teammates.map(pair),
  state.opponents.map(pair),
  state.ourTurn,
  state.player,
  state.tick,
  flightList(state.flight),
  state.stuckCount,
  state.side,
  state.goal,
];
const viewList = (view) => [
  view.player,
  view.tick,
  view.x,
  view.y,
  DIRECTIONS.map((way) => view.around[way]),
  DIRECTIONS.map((way) => view.terrain[way]),
  view.ballDirection,
  view.ballDistance,
  view.opponents?.map(({ direction, distance }) => [direction, distance]),
];
const forecastList = ({ ball, ticks, goal, arrivals }) => [
  pair(ball),
  ticks,
  goal,
  arrivals.map((arrival) => [arrival.ours, arrival.player, arrival.ticks]),
];

function* compassCases() {
  const call = (name, args, answer) => ({ kind: 'call', name, args, answer: answer ?? null });
  const random = seededRandom(1);
  const anySquare = () => at(Math.floor(random() * 12), Math.floor(random() * 12));
  for (const [index, way] of DIRECTIONS.entries()) {
    for (const helper of [kit.dx, kit.dy, kit.opposite]) yield call(helper.name, [way], helper(way));
    yield call('turn', [way, 3 * index - 11], kit.turn(way, 3 * index - 11));
    yield call('step', [[4, 5], way, index - 2], pair(kit.step(at(4, 5), way, index - 2)));
    const squares = Array.from({ length: index }, anySquare);
    yield call('nearest', [squares.map(pair), [6, 6]], kit.nearest(squares, at(6, 6)));
  }
  for (const to of [at(6, 6), ...Array.from({ length: 24 }, anySquare)]) {
    yield call('distance', [[6, 6], pair(to)], kit.distance(at(6, 6), to));
    yield call('direction_to', [[6, 6], pair(to)], kit.directionTo(at(6, 6), to));
  }
}

function* drawingCases() {
  for (const [drawing, options] of [
    ['o1', {}],
    ['\n  . a .\n  b o 3\n\n  . 2 d\n', { rules: 'classic' }],
    ['4o\n.2', { at: at(76, 1), player: 4 }],
    ['c.\no1\n..', { at: at(1, 20) }],
    ['o..\n..1', { at: at(76, 15), rules: 'classic' }],
  ]) {
    const state = stateList(kit.drill(IDLERS, drawing, options).state);
    yield { kind: 'drawing', drawing, options: { ...options, at: options.at && pair(options.at) }, state };
  }
}

/** Keeps a tracker's drawing. Its weights are added up in another order in Python, so they are rounded. */
function recordingDraw(marks) {
  const rough = (number) => Math.floor(number * 1000 + 1 / 3);
  const byPlace = (one, other) => one[0] - other[0] || one[1] - other[1];
  return {
    active: true,
    line: (from, to, color) => marks.push([pair(from), pair(to).map(rough), color]),
    heat: (squares, color) =>
      marks.push([squares.map(({ x, y, weight }) => [x, y, rough(weight)]).sort(byPlace), color]),
  };
}

/** One team's trackers. Returns a function that shows them a turn, and notes their answers. */
function observer(variant, seedDraw, note) {
  const marks = [];
  const setup = setupFor(variant, { random: () => seedDraw, draw: recordingDraw(marks) });
  const tracker = kit.ballTracker(setup);
  const players = kit.playerTracker(setup);
  const eachAlone = kit.encoder(setup, 'player');
  return (view, action) => {
    const ball = tracker.locate(view);
    const weights = tracker.squares().map(({ x, y, weight }) => [x, y, exact(weight)]);
    note('ball', [pair(ball), flightList(tracker.flight()), weights]);
    if (view.tick % 25 === 0) tracker.draw();
    note('drawing', marks.splice(0));

    players.update(view, ball);
    const state = stateList(players.state(tracker.flight()));
    players.noteAction(action);
    const chances = players.opponents.flatMap((square, index) => [
      exact(players.opponentChance(square)),
      exact(players.opponentChance(square, index + 1)),
    ]);
    note('players', [players.teammates.map(pair), players.opponents.map(pair), chances, state]);
    note('player observation', Array.from(eachAlone.encode(view), exact));
  };
}

function walkingAnswers(view) {
  const target = at(view.x + (view.tick % 7) - 3, view.y + (view.tick % 9) / 2 - 2);
  const way = kit.randomDirection(() => (view.tick % 17) / 17);
  const free = kit.firstFree(view, view.ballDirection, way);
  return [kit.walkTo(view, target), kit.adjacentBall(view), kit.look(view, way), kit.isFree(view, way), free];
}

/** The trackers are shown one in `every` of their team's turns. */
function gameCase(name, game, side, ticks, every) {
  const variant = { rules: game.rules, kickerFollows: game.kickerFollows };
  const seedDraw = seededRandom(game.seed)();
  const found = {
    kind: 'game',
    name,
    ...variant,
    every,
    seedDraw,
    starts: [],
    actions: '',
    draws: [],
    checksums: {},
  };
  function note(topic, answer) {
    found.checksums[topic] ??= {};
    const stretch = found.actions.length - (found.actions.length % STRETCH);
    const checksums = found.checksums[topic];
    checksums[stretch] = CRC32.str(JSON.stringify(answer), checksums[stretch] ?? 0) >>> 0;
  }
  const model = kit.forwardModel(setupFor(variant));
  const [theirs, ours] = [0, 1].map(() => observer(variant, seedDraw, note));
  let isNewPoint = true;
  for (const { before, view, action, draws, after } of ticksOf(game, side, ticks)) {
    if (isNewPoint) found.starts.push(stateList(before));
    isNewPoint = after.goal !== undefined;
    note('view', viewList(view));
    note('walking', walkingAnswers(view));
    if ((view.tick >> 1) % every === 0) (before.ourTurn ? ours : theirs)(view, action);
    const touch = [undefined, 'kick', 'push'][view.tick % 3];
    note('forecast', forecastList(model.forecast(before, touch, touch && DIRECTIONS[(view.tick >> 3) % 8])));
    note('state', isNewPoint ? [pair(after.ball), after.goal] : stateList(after));
    found.draws.push(...draws);
    found.actions += ACTIONS.indexOf(action);
  }
  return found;
}

function* gameCases() {
  for (const [index, variant] of VARIANTS.entries()) {
    const name = variant.kickerFollows ? 'tcl-follows' : variant.rules;
    for (const [round, every] of [1, 3, 20].entries()) {
      const options = { ...variant, seed: 10 * index + round };
      const games = {
        'kick-off': [new Game(options), every === 1 ? 1200 : 300],
        corner: [cornerGame(options), 300],
        goal: [goalGame(options), 100],
      };
      for (const [start, [game, ticks]] of Object.entries(games)) {
        // Under tcl the engine counts rows for its draws as the leading side does.
        const side = variant.rules === 'tcl' ? game.save().leader : ['west', 'east'][round % 2];
        yield gameCase(`${name}-${start}-${round}`, game, side, ticks, every);
      }
    }
  }
}

/** The text of the file: a case to a line. */
export function vectorsText() {
  return [...compassCases(), ...drawingCases(), ...gameCases()]
    .map((one) => `${JSON.stringify(one)}\n`)
    .join('');
}

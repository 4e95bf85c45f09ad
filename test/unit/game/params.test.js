import assert from 'node:assert/strict';
import { test } from 'node:test';
import { infoOf, problemInParams, settleValues } from '../../../src/game/params.ts';
import { playGame, teams } from '../../../src/index.ts';
import { drill } from '../../../src/kit/index.ts';
import { gameLine, readGameLine } from '../../../src/runtime/program/protocol.ts';

const PARAMS = {
  depth: { value: 9, min: 2, max: 20, step: 1 },
  share: { value: 0.25, min: 0, max: 1, step: 0.1 },
  wing: { value: 'left', choices: ['left', 'far right', 3, false] },
};
const MARKERS = { name: 'Markers', params: PARAMS };

/** Plays a team with this `params` on both sides, and returns the result and what each side's `create` got. */
function playWith(params, options) {
  const got = [];
  const create = (setup) => {
    got.push(setup);
    return teams.kickers.create(setup);
  };
  const team = Object.defineProperties({ name: 'Markers', create }, Object.getOwnPropertyDescriptors(params));
  return { result: playGame({ west: team, east: team, seed: 1, points: 1, ...options }), got };
}

test('create gets the declared values, or those that are set for its side, and the result records those', () => {
  const { result, got } = playWith({ params: PARAMS }, { params: { east: { wing: false, depth: 12 } } });
  assert.deepEqual(
    got.map(({ params }) => params),
    [
      { depth: 9, share: 0.25, wing: 'left' },
      { depth: 12, share: 0.25, wing: false },
    ],
  );
  assert.deepEqual(
    [Object.keys(result.west), result.east.params],
    [['name', 'score'], { depth: 12, wing: false }],
  );
});

test('a `params` that is not an object with entries declares nothing', () => {
  for (const params of [[1, 2], 'text', null, () => {}, {}, new Float32Array(9)]) {
    const { result, got } = playWith({ params });
    assert.deepEqual(
      [result.ending, 'params' in got[0], infoOf({ params })],
      ['points', false, { name: '' }],
    );
  }
});

test('any other `params` is a declaration, whatever it holds', () => {
  const circular = {};
  circular.depth = circular;
  for (const params of [{ depth: 3 }, { depth: { value: 1 } }, circular]) {
    assert.equal(playWith({ params }).result.ending, 'points');
    assert.match(problemInParams(infoOf({ params }).params), /^the parameter depth needs /);
  }
});

test('a declaration with a mistake still plays, and the mistake is named', () => {
  for (const [depth, problem] of [
    [{ value: 30, min: 2, max: 20, step: 1 }, /has the value 30, which is not a whole number from 2 to 20/],
    [{ value: 'a', choices: ['b'] }, /has the value "a", which is not one of "b"/],
    [{ value: 3, min: 2 }, /needs numbers for min and max/],
    [{ value: 3, min: 2, max: Infinity }, /needs numbers for min and max/],
    [{ value: 3, min: 5, max: 1 }, /min of 5, which is above/],
    [{ value: 3, min: 1, max: 5, step: 0 }, /step above 0/],
    [{ value: 3, min: 1, max: 5, choices: [3] }, /both a range and choices/],
    [{ value: 3, choices: 3 }, /needs a list/],
    [{ value: 3, choices: [3, {}] }, /has a choice that is not/],
    [{ value: 3, choices: [3, '\x1b[2J'] }, /has a choice that is not/],
    [{ min: 1, max: 5 }, /needs a value/],
    [null, /needs a value/],
  ]) {
    const params = { ...PARAMS, depth };
    assert.match(problemInParams(infoOf({ params }).params), problem);
    assert.equal(playWith({ params }).result.ending, 'points');
    assert.throws(() => playWith({ params }, { params: { west: { share: 0.5 } } }), problem);
  }
  assert.match(problemInParams({ 'a=b': PARAMS.depth }), /needs a name of letters/);
  assert.equal(problemInParams(PARAMS), undefined);
});

test('text is read as the value that it spells', () => {
  for (const [name, given, value] of [
    ['depth', '12', 12],
    ['depth', '2.0', 2],
    ['share', '0.3', 0.3],
    ['share', '0.25', 0.25],
    ['wing', 'Far Right', 'far right'],
    ['wing', '3.0', 3],
    ['wing', 'False', false],
  ])
    assert.deepEqual(settleValues(MARKERS, { [name]: given }), { [name]: value });
});

test('a value that is not allowed, or a name that is not declared, is refused with what would do', () => {
  for (const [given, message] of [
    [{ depth: 21 }, /cannot set depth to 21: in Markers it must be a whole number from 2 to 20/],
    [{ depth: 1 }, /whole number/],
    [{ depth: 9.5 }, /whole number/],
    [{ depth: 'deep' }, /cannot set depth to deep/],
    [{ share: '' }, /cannot set share to nothing: .* from 0 to 1 in steps of 0.1/],
    [{ share: Number.NaN }, /cannot set share to NaN/],
    [{ wing: 'up' }, /one of "left", "far right", 3, false/],
    [{ dpeth: 3 }, /no parameter dpeth. It has depth, share, wing./],
    [{ constructor: 3 }, /no parameter constructor/],
  ])
    assert.throws(() => settleValues(MARKERS, given), message);
  assert.throws(() => playWith({}, { params: { west: { depth: 3 } } }), /Markers declares no parameters/);
  assert.throws(() => playWith({ params: PARAMS }, { params: { depth: 3 } }), /under west or east/);
});

test('a drill gives a team its parameters', () => {
  const team = {
    params: { way: { value: 'N', choices: ['N', 'S'] } },
    create: ({ params }) => ({ act: () => params.way }),
  };
  assert.deepEqual(
    [drill(team, '1 . o').act(), drill(team, '1 . o', { params: { way: 'S' } }).act()],
    ['N', 'S'],
  );
});

test('values cross the line protocol as one more word, and only if there are any', () => {
  const briefing = { rules: 'tcl', kickerFollows: false, points: 7, seed: 5 };
  assert.equal(gameLine(briefing, true), 'game tcl 0 7 79 33 10 5 1');
  const values = { größe: 0.1, text: 'a b;\u00a0"c" 😀' };
  const line = gameLine({ ...briefing, values }, true);
  assert.match(line, /^game tcl 0 7 79 33 10 5 1 [!-:<-~]+$/);
  assert.deepEqual(readGameLine(line.split(' ')), { briefing: { ...briefing, values }, recording: true });
});

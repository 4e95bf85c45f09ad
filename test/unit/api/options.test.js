import assert from 'node:assert/strict';
import { test } from 'node:test';
import * as operations from '../../../src/api/operations.ts';
import { checkOptions, leavesOf } from '../../../src/api/schema.ts';
import { valuesInOrder } from '../../../src/api/setup.ts';
import { commandOf } from '../../../src/cli/options.ts';

const { COMPARE, GRADE, PLAY, TOURNAMENT, TUNE, WORKER } = operations;

/** The options that a command line gives to its operation. */
async function optionsOf(operation, line) {
  let given;
  const load = async () => ({ default: (_teams, options) => (given = options) });
  const command = commandOf(operation, { arguments: { '[teams...]': '' }, examples: [], load });
  await command.parseAsync(line.split(' '), { from: 'user' });
  return given;
}

for (const [operation, line, expected] of [
  [PLAY, 'a b', {}],
  [
    PLAY,
    '-s 0 -d --turn-ms 50 --memory-mb 64',
    { seed: 0, display: false, limits: { turnMs: 50, memoryMb: 64 } },
  ],
  [PLAY, '--set x=1 --set east:y=a=b --set x=2', { params: { west: { x: '2' }, east: { y: 'a=b' } } }],
  [COMPARE, '--until-decided --margin 5', { untilDecided: true, margin: 0.05 }],
  [COMPARE, '--until-decided --margin 0.5%', { untilDecided: true, margin: 0.005 }],
  [TUNE, '--against wall,cows --against kickers', { against: ['wall', 'cows', 'kickers'] }],
  [
    TOURNAMENT,
    'mine.ts --out r --set x=1 --clear a --clear b',
    { out: 'r', params: { 'mine.ts': { x: '1' } }, clear: ['a', 'b'] },
  ],
]) {
  test(`${operation.name} ${line}`, async () => assert.deepEqual(await optionsOf(operation, line), expected));
}

for (const [operation, line, message] of [
  [COMPARE, '--until-decided --margin 0.05', '--margin 0.05 could be 5% or 0.05%. Write one of those.'],
  [COMPARE, '--turn-ms soon', '--turn-ms must be a whole number from 10 to 3600000, not "soon"'],
  [COMPARE, '--trust --queue redis://:secret@x', '--trust cannot go with --queue (or GRIDSOCCER_QUEUE)'],
  [GRADE, '--out g --rubric r.yml --against wall', '--rubric cannot go with --against'],
  [TUNE, '--against ,', '--against must be one or more teams, not []'],
  [TOURNAMENT, 'a', '--out must be given: where the journal, the entries and the reports are kept'],
]) {
  test(`${operation.name} ${line} is refused`, () => assert.rejects(optionsOf(operation, line), { message }));
}

for (const [operation, options, option, message] of [
  [COMPARE, { job: 1 }, 'job', 'job is not an option of compare. Did you mean jobs?'],
  [COMPARE, { json: true }, 'json', /^json is not an option of compare\./],
  [COMPARE, { limits: { turnms: 50 } }, 'limits.turnms', /not an option of limits. Did you mean turnMs\?/],
  [COMPARE, { limits: { turnMs: 1 } }, 'limits.turnMs', /^limits.turnMs must be a whole number from 10 /],
  [
    COMPARE,
    { untilDecided: true, margin: 5 },
    'margin',
    'margin must be above 0 and below 0.5, which is 50%, not 5',
  ],
  [COMPARE, { margin: 0.05 }, 'margin', 'margin goes with untilDecided'],
  [COMPARE, { params: { depth: 12 } }, 'params', /^params must be values by team and name/],
  [COMPARE, null, 'options', 'options must be an object, not null'],
  [WORKER, { queue: ['redis://:secret@x'] }, 'queue', 'queue must be a URL, as a string'],
]) {
  test(`${operation.name} refuses ${JSON.stringify(options)}`, () =>
    assert.throws(() => checkOptions(operation, options, 'node'), { option, message }));
}

test('params names a team by its role, or by either spelling of it', () => {
  const params = { a: { x: 1 }, './mine.ts': { y: 2 }, wall: { z: 3 } };
  const values = valuesInOrder(params, ['mine.ts', 'builtin:wall'], ['a', 'b']);
  assert.deepEqual(values, [{ x: 1, y: 2 }, { z: 3 }]);
});

test('an option takes the same values in every operation, and its default is one of them', () => {
  const expected = new Map();
  for (const [path, field] of Object.values(operations).flatMap(({ fields = {} }) => leavesOf(fields))) {
    assert.equal(field.expects, expected.get(path) ?? field.expects, path);
    expected.set(path, field.expects);
    if ('default' in field) field.schema.parse(field.default);
  }
});

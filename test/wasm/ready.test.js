import assert from 'node:assert/strict';
import { join } from 'node:path';
import { test } from 'node:test';
import { encodeNumber, moduleOf, SECTION, withLength } from '../../dist/pack/wasm/binary.js';
import { loadTeam } from '../../dist/run/load.js';
import { fixture, scratch } from '../support/cli.js';
import { kickers, sparring } from './support.js';

const I32 = 0x7f;
const GLOBAL_SECTION = 6;
const OP = {
  unreachable: 0x00,
  loop: [0x03, 0x40],
  end: 0x0b,
  repeatIf: [0x0d, 0],
  getGlobal: [0x23, 0],
  setGlobal: [0x24, 0],
  load: [0x28, 2, 0],
  store: [0x36, 2, 0],
  grow: [0x40, 0],
  number: 0x41,
  notEqual: 0x47,
  add: 0x6a,
  minusOne: [0x41, 0x7f],
};

const list = (items) => Buffer.from([items.length, ...items.flat(2)]);
const name = (text) => [...withLength(Buffer.from(text))];

/** A module whose one function has this code. Its imports are functions of the same type. */
function assemble({
  code = [OP.number, 9],
  imports = [],
  exported = 'act',
  memory = [0, 1],
  parameters = 5,
}) {
  return moduleOf([
    { id: SECTION.type, body: list([[0x60, parameters, Array(parameters).fill(I32), 1, I32]]) },
    { id: SECTION.import, body: list(imports.map((path) => [...path.split('.').map(name), 0, 0])) },
    { id: SECTION.function, body: list([0]) },
    { id: SECTION.memory, body: list([memory]) },
    { id: GLOBAL_SECTION, body: list([[I32, 1, OP.number, 0, OP.end]]) },
    { id: SECTION.export, body: list([[name(exported), 0, imports.length]]) },
    { id: SECTION.code, body: list([[...withLength(Buffer.from([0, ...code.flat(), OP.end]))]]) },
  ]);
}

const load = (t, bytes, options) =>
  loadTeam(join(scratch(t, { 'ready.wasm': bytes }), 'ready.wasm'), options);

async function faultOf(t, parts, options) {
  const { result } = await sparring(t, await load(t, assemble(parts), options), options)();
  return [result.fault?.kind, result.fault?.message];
}

test('the team in Rust from the docs plays as the kickers do', async (t) => {
  const team = await loadTeam(fixture('formats/team-1.wasm'));
  assert.equal(team.name, 'Rusty');
  for (const rules of ['tcl', 'classic']) {
    const { actions, log } = await sparring(t, team)({ rules, points: 2 });
    assert.deepEqual(actions, (await sparring(t, kickers)({ rules, points: 2 })).actions);
    assert.equal(log[0], 'Here we go');
  }
});

test('neither memory nor globals last from one game to the next', async (t) => {
  const countInMemory = [OP.number, 0, OP.number, 0, OP.load, OP.number, 1, OP.add, OP.store];
  const countInGlobal = [OP.getGlobal, OP.number, 1, OP.add, OP.setGlobal];
  const code = [...countInMemory, ...countInGlobal, OP.number, 0, OP.load, OP.getGlobal, OP.add];
  const play = sparring(t, await load(t, assemble({ code })));
  for (const _again of [1, 2]) {
    const { result, actions } = await play({ rules: 'classic' });
    assert.deepEqual([...actions.filter((_, tick) => tick % 2 === 0)], [2, 4, 6, 8]);
    assert.equal(result.fault.kind, 'invalid-action');
    assert.equal(result.fault.message, 'answered 10, but an action is a number from 0 to 9');
  }
});

test('memory is capped whatever the module declares', async (t) => {
  const fill = [
    OP.loop,
    OP.number,
    1,
    OP.grow,
    OP.minusOne,
    OP.notEqual,
    OP.repeatIf,
    OP.end,
    OP.unreachable,
  ];
  const options = { trust: true, limits: { memoryMb: 16 } };
  const asked = 'asked for more than 16 MB of memory';
  const [noMaximum, hugeMaximum] = [
    [0, 1],
    [1, 1, [...encodeNumber(65_536)]],
  ];
  for (const memory of [noMaximum, hugeMaximum])
    assert.deepEqual(await faultOf(t, { code: fill, memory }, options), ['memory', asked]);
  const large = { memory: [0, [...encodeNumber(257)]] };
  assert.deepEqual(await faultOf(t, large, options), ['memory', `${asked} to start with`]);
});

test('a trap, and an act of the wrong type, are crashes', async (t) => {
  assert.deepEqual(await faultOf(t, { code: [OP.unreachable] }), [
    'crash',
    'reached code that must never run',
  ]);
  assert.deepEqual(await faultOf(t, { parameters: 4 }), [
    'crash',
    'act must take five 32-bit integers and return one',
  ]);
});

test('a module that does not fit the interface is refused, with the cause', async (t) => {
  const refusals = [
    ['not a module', /not a WebAssembly module/],
    [assemble({}).subarray(0, 30), /not a WebAssembly module/],
    [assemble({ exported: 'play' }), /exports no function named act/],
    [assemble({ imports: ['env.tick'] }), /imports the function env\.tick.* Did you mean gridsoccer\.tick\?/],
    [assemble({ memory: [3, 1, 1] }), /not shared/],
  ];
  const refuses = (bytes, message, kind) =>
    assert.rejects(load(t, bytes), (error) => message.test(error.message) && error.failure.kind === kind);
  for (const [bytes, message] of refusals) await refuses(bytes, message, 'crash');
  await refuses(assemble({ imports: ['env.replace_ball'] }), /rule 99/, 'violation');
});

test("the clock stands at zero, but at one nanosecond for Go's runtime, which refuses zero", async (t) => {
  const CALL = 0x10;
  const readsClock = [
    OP.number,
    1,
    OP.number,
    0,
    OP.number,
    0,
    OP.number,
    0,
    OP.number,
    0,
    CALL,
    0,
    OP.number,
    0,
    OP.load,
    OP.add,
  ];
  const module = assemble({ code: readsClock, imports: ['wasi_snapshot_preview1.clock_time_get'] });
  const fromGo = Buffer.concat([
    module,
    Buffer.of(SECTION.custom),
    withLength(Buffer.from(name('go:buildid'))),
  ]);
  for (const [bytes, action] of [
    [module, 0],
    [fromGo, 1],
  ]) {
    const { actions } = await sparring(t, await load(t, bytes))({ rules: 'classic' });
    assert.equal(actions[0], action);
  }
});

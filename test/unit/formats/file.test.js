import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import crc32 from 'crc-32';
import { eventsOf } from '../../../src/analysis/events.ts';
import { ReplayError, readReplay, writeReplay } from '../../../src/formats/replay.ts';
import { recordGame } from '../../../src/game/play.ts';
import { Playback } from '../../../src/game/playback.ts';
import { teams } from '../../../src/index.ts';
import { fixture } from '../../support/cli.js';

const plainFile = readFileSync(fixture('formats/replay-1.json'), 'utf8');
const notesFile = readFileSync(fixture('formats/replay-1-notes.json'), 'utf8');
const statues = { name: 'Statues', create: () => ({ act: () => 'STAY' }) };
const teamThat = (players) => ({ name: '牛 "é" <b>', create: () => ({ act: () => 'N', ...players }) });
const crash = () => assert.fail('line one\nline two');

function assertRefused(text, reason) {
  assert.throws(
    () => readReplay(text),
    (error) => error instanceof ReplayError && reason.test(error.message),
  );
}

function edited(text, edit) {
  const file = JSON.parse(text);
  edit(file);
  return JSON.stringify(file);
}

const GAMES = {
  'a game with notes': { west: teams.rollers, east: teams.cows, points: 1 },
  'a classic game': { west: teams.wall, east: teams.spaniels, rules: 'classic' },
  'a game with kickerFollows': { west: teams.wall, east: teams.spaniels, kickerFollows: true },
  'a stalemate': { west: statues, east: statues },
  'a forfeit before the first tick': { west: teamThat({ pointStart: crash }), east: statues },
  'a forfeit after the last goal': { west: teamThat({ pointLost: crash }), east: teams.kickers, points: 1 },
  'a fault in gameOver': { west: teamThat({ gameOver: crash }), east: teams.kickers, points: 1 },
};
for (const [name, options] of Object.entries(GAMES)) {
  test(`${name} is read back as it was written`, () => {
    const recording = recordGame({ ...options, seed: 11 });
    assert.deepEqual(readReplay(writeReplay(recording)).recording, recording);
  });
}

test('a version 1 file still opens, and holds the game that its seed gives', () => {
  const { actions, result } = recordGame({ west: teams.wall, east: teams.spaniels, seed: 7, points: 3 });
  assert.deepEqual(readReplay(plainFile).recording, { result, actions, notes: [] });
});

test('a version 1 file with notes still opens, with every kind of mark', () => {
  const playback = readReplay(notesFile);
  const at = { x: 49, y: 20 };
  assert.deepEqual(playback.notesBetween(1, 2)[0].log, ['kick-off at 49 20']);
  assert.deepEqual(playback.marksAt('west', 1), [
    { kind: 'square', at: { x: 1, y: 2 }, color: 'red' },
    { kind: 'line', from: at, to: { x: 5, y: 5 } },
    { kind: 'label', at, text: 'première' },
    { kind: 'heat', cells: [9, 9, 25, 10, 9, 100] },
  ]);
});

test('a fault opens as a record from version 1 and from version 3, with the same message', () => {
  const [old, current] = ['replay-1-fault', 'replay-3'].map(
    (name) => readReplay(readFileSync(fixture(`formats/${name}.json`), 'utf8')).result.fault,
  );
  const common = {
    side: 'west',
    kind: 'crash',
    tick: 21,
    message:
      "mine.py:5: AttributeError: 'View' object has no attribute 'ball_directon'. Did you mean ball_direction?\n  called from mine.py:10",
    file: 'mine.py',
    line: 5,
    error: 'AttributeError',
    callers: [{ file: 'mine.py', line: 10 }],
  };
  const [words, hint] = ["'View' object has no attribute 'ball_directon'", 'Did you mean ball_direction?'];
  assert.deepEqual(old, { ...common, words: `${words}. ${hint}` });
  assert.deepEqual(current, { ...common, words, hint });
});

test('a file is written as version 3, with the checksum that the manual describes', () => {
  const file = JSON.parse(writeReplay(recordGame({ west: teamThat({ act: () => 'n' }), east: statues })));
  const checksum = crc32.str(JSON.stringify([file.result, file.actions, ''])) >>> 0;
  assert.deepEqual([file.version, Number.parseInt(file.checksum, 16)], [3, checksum]);
});

for (const settings of [{}, { rules: 'classic' }, { scenario: 'keeper' }]) {
  test(`a replay that hides its seed shows the same game, with ${JSON.stringify(settings)}`, () => {
    const recording = recordGame({ west: teams.wall, east: teams.kickers, seed: 123456789, ...settings });
    const text = writeReplay(recording, { hideSeed: true });
    assert.doesNotMatch(text, /seed|123456789/);
    const [hidden, open] = [readReplay(text), new Playback(recording)];
    assert.deepEqual({ ...hidden.result, seed: 123456789 }, recording.result);
    for (let tick = open.ticks; tick >= 0; tick -= 97)
      assert.deepEqual(hidden.momentAt(tick), open.momentAt(tick));
    assert.deepEqual([...eventsOf(hidden.recording)], [...eventsOf(recording)]);
    assert.equal(writeReplay(hidden.recording), text);
  });
}

test('a stored replay that hides its seed opens, and is refused if its chance does not fit', () => {
  const { recording, goals } = readReplay(readFileSync(fixture('formats/replay-3-hidden-seed.json'), 'utf8'));
  assert.deepEqual(goals, readReplay(plainFile).goals);
  const { chance } = recording;
  assertRefused(writeReplay({ ...recording, chance: Uint8Array.of(...chance, 0) }), /do not fit/);
  assertRefused(writeReplay({ ...recording, chance: chance.with(0, 2) }), /impossible/);
  assertRefused(writeReplay({ ...recording, chance: undefined }), /one of result.seed and chance/);
});

test('new line endings, indentation and order of keys are no edit', () => {
  const reordered = JSON.stringify(JSON.parse(notesFile), (_, value) =>
    typeof value === 'object' && value ? Object.fromEntries(Object.entries(value).reverse()) : value,
  );
  for (const text of [notesFile.replaceAll('\n', '\r\n'), reordered]) {
    assert.deepEqual(readReplay(text).recording, readReplay(notesFile).recording);
  }
});

test('a file cut anywhere is refused', () => {
  assertRefused('', /empty/);
  for (let length = 40; length < notesFile.length - 2; length += 13) {
    assertRefused(notesFile.slice(0, length), /cut short/);
  }
});

test('a change to any value is refused', () => {
  const flip = (data) => `${data.slice(0, 20)}${data[20] === 'A' ? 'B' : 'A'}${data.slice(21)}`;
  const edits = [
    ({ result }) => result.west.score++,
    ({ result }) => result.seed++,
    ({ result }) => Object.assign(result.east, { name: 'Me' }),
    (file) => Object.assign(file, { actions: flip(file.actions) }),
    ({ notes }) => Object.assign(notes, { data: flip(notes.data) }),
    ({ notes }) => notes.bytes--,
    (file) => delete file.notes,
    (file) => delete file.checksum,
  ];
  for (const edit of edits) assertRefused(edited(notesFile, edit), /edited or damaged/);
  assertRefused(
    edited(plainFile, ({ result }) => Object.assign(result, { seed: 'x' })),
    /result\.seed/,
  );
});

test('a file with a good checksum is refused if it is not what a game could leave', () => {
  const { result, actions } = readReplay(plainFile).recording;
  const forged = (change) => writeReplay({ result, actions, notes: [], ...change });
  const noteWith = (page) => ({ notes: [{ side: 'west', tick: 0, log: [], marks: [], ...page }] });
  assertRefused(forged({ result: { ...result, winner: null } }), /do not lead to its result/);
  assertRefused(forged({ result: { ...result, points: 1 } }), /the game is over/);
  assertRefused(forged({ actions: actions.with(5, 12) }), /tick 5 has no action/);
  assertRefused(forged(noteWith({ log: ['\x1b[2J'] })), /control characters/);
  const endless = { kind: 'line', from: { x: 0, y: 0 }, to: { x: 1e12, y: 0 } };
  assertRefused(forged(noteWith({ marks: [endless] })), /in its notes/);
});

test('a newer version, and what is no replay, are refused as such', () => {
  assertRefused(
    plainFile.replace('"version": 1', '"version": 4'),
    /version 4, and this gridsoccer reads versions 1 to 3/,
  );
  for (const text of ['{"name": "x"}', 'null', '[]', 'hello']) assertRefused(text, /not a gridsoccer replay/);
});

test('a file that claims too many ticks is refused before it is unpacked', () => {
  assertRefused(
    edited(plainFile, ({ result }) => Object.assign(result, { ticks: 1e12 })),
    /at most 100000000 ticks/,
  );
});

test('a game to 1,000 points takes under half a byte a tick, and seeks to any goal', () => {
  const recording = recordGame({ west: teams.kickers, east: teams.wall, points: 1000, seed: 1 });
  const text = writeReplay(recording);
  assert.ok(text.length < recording.result.ticks / 2, `${text.length} bytes`);
  const playback = readReplay(text);
  assert.deepEqual(playback.result, recording.result);
  for (const { tick, side, x, y } of playback.goals.filter((_, index) => index % 9 === 0).reverse()) {
    assert.deepEqual(playback.momentAt(tick).step.goal, { side, x, y });
  }
});

test('a flood of brackets or values is refused before it is parsed', (t) => {
  const parse = t.mock.method(JSON, 'parse');
  for (const text of ['['.repeat(2e7), '{"a":'.repeat(4e6), `[${'{},'.repeat(6e6)}{}]`])
    assert.throws(() => readReplay(text), /not a gridsoccer replay/);
  assert.equal(parse.mock.callCount(), 0);
});

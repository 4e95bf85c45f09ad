import assert from 'node:assert/strict';
import { test } from 'node:test';
import { stripVTControlCharacters as plain } from 'node:util';
import stringWidth from 'string-width';
import { recordGame } from '../../../src/game/play.ts';
import { Playback } from '../../../src/game/playback.ts';
import { teams } from '../../../src/index.ts';
import { screenOf } from '../../../src/terminal/frame.ts';
import { repaint } from '../../../src/terminal/screen.ts';
import { fit } from '../../../src/terminal/text.ts';
import { Viewer } from '../../../src/terminal/viewer.ts';

const USUAL = { columns: 80, rows: 24, colorDepth: 8 };
/** Here a square is a character, and the field starts on the second row. */
const EXACT = { columns: 79, rows: 37, colorDepth: 1 };

function viewerOf(options, keys = '') {
  const viewer = new Viewer(
    new Playback(recordGame({ west: teams.kickers, east: teams.wall, seed: 1, points: 2, ...options })),
  );
  for (const key of keys) viewer.press(key);
  return viewer;
}
const frameOf = (viewer, display) => screenOf(viewer, display).lines();
const textOf = (viewer, display) => frameOf(viewer, display).map(plain);

function kickersThat(doodle, name = 'Artists') {
  const create = (setup) => {
    const { act } = teams.kickers.create(setup);
    return {
      act(view) {
        doodle(setup, view);
        return act(view);
      },
    };
  };
  return { name, create };
}

test('asking for drawings says why there are none', () => {
  const viewer = viewerOf({}, 'd');
  assert.match(textOf(viewer, USUAL).join(), /Neither team drew anything/);
  const replay = new Viewer(new Playback({ ...viewer.playback.recording, notes: [] }), 0, true);
  replay.press('d');
  assert.match(textOf(replay, USUAL).join(), /Save it with --save-notes to keep them\./);
  replay.press('right');
  assert.doesNotMatch(textOf(replay, USUAL).join(), /--save-notes/);
});

test('every player and the ball are on their squares', () => {
  const viewer = viewerOf({}, '.'.repeat(90));
  const rows = textOf(viewer, EXACT).slice(1);
  const { ball, west, east } = viewer.playback.momentAt(90).position;
  assert.equal([ball, ...west, ...east].map(({ x, y }) => rows[y][x]).join(''), 'O12341234');
});

test('80 by 24 shows the names, the score, the whole field and the keys', () => {
  const rows = textOf(viewerOf({}), { ...USUAL, colorDepth: 1 });
  assert.match(rows.join('\n'), /Kickers +0 - 0 +Wall/);
  assert.equal(rows.filter((row) => /^[║─].{77}[║─]/.test(row)).length, 17);
  assert.deepEqual(rows.join().match(/\d>|<\d/g), ['4>', '<1', '3>', '<2', '2>', '<3', '1>', '<4']);
  assert.match(rows.join('\n'), /q quit.*s slower.*f faster/);
});

test('at 80 by 24 no number and no ball is ever lost, even where two share a cell', () => {
  const viewer = viewerOf({});
  const ballPixel = /[34]8;5;231/;
  for (; viewer.tick < viewer.playback.goals[0].tick; viewer.advance(0.1)) {
    const pitch = frameOf(viewer, USUAL).slice(2, 19).join('');
    assert.equal(plain(pitch).match(/\d/g).sort().join(''), '11223344', `tick ${viewer.tick}`);
    assert.match(pitch, ballPixel);
  }
});

test('a frame fills a terminal of any size exactly, whatever the names, labels and logs hold', () => {
  const text = '牛牛 e\u0301\u0301 👨‍👩‍👧 \u200b한'.repeat(9);
  const doodle = ({ log, draw }, view) => {
    log(text, `\n${text}`);
    for (const at of [view, { x: 0, y: 0 }, { x: 78, y: 16 }, { x: -9, y: 400 }]) draw.label(at, text);
    draw.line({ x: -50, y: -50 }, { x: 200, y: 90 });
  };
  const team = kickersThat(doodle, text);
  for (const rules of ['tcl', 'classic']) {
    const viewer = viewerOf({ west: team, east: team, rules, points: 1 }, 'ddd');
    for (const key of '.n?') {
      viewer.press(key);
      for (const size of ['1 1', '7 3', '31 12', '33 11', '47 15', '78 24', '80 24', '80 40', '161 45']) {
        const [columns, rows] = size.split(' ').map(Number);
        const widths = frameOf(viewer, { columns, rows, colorDepth: 24 }).map((line) => stringWidth(line));
        assert.deepEqual(widths, Array(rows).fill(columns), `${rules} at ${size}`);
      }
    }
  }
});

test('text is cut between characters, by the columns that they take', () => {
  assert.deepEqual([fit('牛牛牛', 6), fit('牛牛牛', 4), fit('abc', 0)], ['牛牛牛', '牛…', '']);
  assert.equal(fit('e\u0301e\u0301e\u0301', 2), 'e\u0301…');
});

test('a terminal too small for a pitch still shows the score', () => {
  const text = textOf(viewerOf({}), { ...USUAL, columns: 30, rows: 6 }).join('\n');
  assert.match(text, /0 - 0.*\n.*Enlarge the window.*\n.*q quit/);
});

test('each depth of colour gets only the codes that it knows', () => {
  const viewer = viewerOf({ east: teams.cows }, 'dn');
  const known = { 1: /^0(;[127])*m/, 4: /^0(;[127]|;(3|4|9|10)[0-7])*m/, 8: /^0(;[127]|;[34]8;5;\d+)*m/ };
  for (const [depth, codes] of Object.entries(known)) {
    const frame = frameOf(viewer, { ...USUAL, colorDepth: Number(depth) });
    for (const sequence of frame.join('').split('\x1b[').slice(1)) assert.match(sequence, codes);
  }
});

test('a goal is announced with the ball in the net, and its square stays marked', () => {
  const viewer = viewerOf({}, 'n');
  const [{ x, y, side, score }] = viewer.playback.goals;
  const rows = textOf(viewer, EXACT);
  assert.match(rows.join('\n'), new RegExp(`GOAL! +${viewer.playback.result[side].name}`));
  assert.match(rows[0], new RegExp(`${score.west} - ${score.east}`));
  assert.equal(rows[y + 1][x], 'O');
  viewer.press('.');
  assert.equal(textOf(viewer, EXACT)[y + 1][x], '*');
});

test('the end names the winner, and the cause of a forfeit', () => {
  const west = kickersThat((_, view) => assert.ok(view.tick < 30, 'tired\nout'));
  const text = textOf(viewerOf({ west }, 'e'), USUAL).join('\n');
  assert.match(text, /Wall \(east\) won by forfeit[\s\S]*crash: .*tired out/);
});

test("drawings show on request, turned from the team's own frame", () => {
  const team = kickersThat(({ draw }) => {
    draw.square({ x: 3, y: 2 });
    draw.line({ x: 3, y: 4 }, { x: 6, y: 4 });
    draw.heat([1, 2, 4].map((weight, index) => ({ x: 3 + index, y: 6, weight })));
    draw.label({ x: 4, y: 8 }, 'abc');
  });
  const rowsAfter = (keys) => textOf(viewerOf({ west: team, east: team }, `..${keys}`), EXACT).slice(1);
  const eastMarks = (rows) => [2, 4, 6, 8].map((y) => rows[y].slice(3, 7));
  const westMarks = (rows) => [30, 28, 26, 24].map((y) => rows[y].slice(72, 76));
  assert.equal([...eastMarks(rowsAfter('')), ...eastMarks(rowsAfter('d'))].join('').trim(), '');
  assert.deepEqual(westMarks(rowsAfter('d')), ['   +', '....', ' ▓▒░', ' abc']);
  assert.deepEqual(eastMarks(rowsAfter('dd')), ['+   ', '....', '░▒▓ ', 'abc ']);
});

test('the latest log lines show, and none from the future', () => {
  const east = kickersThat(({ log }, view) => log('note', view.tick));
  const text = textOf(viewerOf({ east, rules: 'classic' }, '....'), USUAL).join('\n');
  assert.deepEqual(
    text.match(/east +\d+ note \d+/g).map((line) => line.at(-1)),
    ['0', '2', '4'],
  );
});

test('a pause says what the player on turn senses and does', () => {
  const text = textOf(viewerOf({ rules: 'classic' }, ' '), USUAL).join('\n');
  assert.match(text, /east 1 senses ball (\w+), answers \1: moves/);
});

test('only the rows that changed are painted again', () => {
  assert.equal(repaint(['a', 'b', 'c'], ['a', 'x', 'c']), '\x1b[2;1Hx');
});

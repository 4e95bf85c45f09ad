import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Notebook } from '../../../src/game/notebook.ts';
import { recordGame } from '../../../src/game/play.ts';
import { playGame, teams } from '../../../src/index.ts';

function pageAfter(write) {
  const notebook = new Notebook();
  write(notebook);
  return notebook.turnPage();
}

test('log shows any value, and never throws', () => {
  const loop = {};
  loop.self = loop;
  const page = pageAfter(({ log }) => log('at', { x: 1 }, new Set([2]), 3n, undefined, loop));
  assert.deepEqual(page.log, ['at {"x":1} [2] 3 undefined [an object that cannot be shown]']);
});

test('log lines and labels are shortened, and lose their control characters', () => {
  const { log, marks } = pageAfter(({ log, draw }) => {
    log('x'.repeat(5000));
    log('a\x1b[2J\r\nb');
    draw.label({ x: 1, y: 1 }, `\n${'y'.repeat(100)}`);
  });
  assert.deepEqual(log, [`${'x'.repeat(999)}…`, 'a\ufffd[2J\nb']);
  assert.equal(marks[0].text, ` ${'y'.repeat(38)}…`);
});

test('the log is capped at about a million characters, and says so once', () => {
  const page = pageAfter(({ log }) => {
    for (let line = 0; line < 3000; line++) log('x'.repeat(999));
  });
  assert.equal(page.log.length, 1001);
  assert.match(page.log.at(-1), /log is capped/);
});

test('drawings are capped, and the log says so once', () => {
  const { log, marks } = pageAfter(({ draw }) => {
    for (let mark = 0; mark < 260_000; mark++) draw.square({ x: 1, y: 1 });
  });
  assert.equal(marks.length, 250_000);
  assert.match(log.join('\n'), /^\[drawings are capped[^\n]*$/);
});

test('a heat map adds the weights on a square, and keeps only their proportions', () => {
  const weights = [3, 5, 2, 0, -1, Number.NaN];
  const squares = weights.map((weight, index) => ({ x: Math.max(index, 1), y: 9, weight }));
  assert.deepEqual(pageAfter(({ draw }) => draw.heat(squares, 'red')).marks, [
    { kind: 'heat', cells: [1, 9, 100, 2, 9, 25], color: 'red' },
  ]);
});

test('a mark that makes no sense is left out, and a strange colour is ignored', () => {
  const { marks } = pageAfter(({ draw }) => {
    draw.square(undefined);
    draw.square({ x: Number.NaN, y: 1 });
    draw.line({ x: 0, y: 0 }, { x: 1e9, y: 0 });
    draw.heat(7);
    draw.square({ x: 1.4, y: 1.6 }, 'mauve');
  });
  assert.deepEqual(marks, [{ kind: 'square', at: { x: 1, y: 2 } }]);
});

test('notes are filed under their side and tick, and keeping them changes no game', () => {
  const create = (setup) => {
    const { act } = teams.spaniels.create(setup);
    setup.log('hello');
    return {
      act(view) {
        setup.draw.square(view);
        return act(view);
      },
    };
  };
  const options = {
    west: { name: 'Artists', create },
    east: teams.wall,
    rules: 'classic',
    seed: 3,
    points: 1,
  };
  const { result, notes } = recordGame(options);
  assert.deepEqual(result, playGame(options));
  assert.deepEqual(notes.slice(0, 2), [
    { side: 'west', tick: 0, log: ['hello'], marks: [] },
    { side: 'west', tick: 1, log: [], marks: [{ kind: 'square', at: { x: 49, y: 20 } }] },
  ]);
});

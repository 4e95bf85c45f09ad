import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { test } from 'node:test';
import { playGame, teams } from '../../dist/index.js';
import { loadTeam } from '../../dist/run/load.js';
import { fixture, ROOT } from '../support/cli.js';
import { playOnce, SHELL, shellTeam, sparring, write } from './support.js';

const KICKERS = readFileSync(fixture('programs/kickers.sh'), 'utf8');

test('the shell script on the page plays as kickers do, with or without trust', SHELL, async (t) => {
  assert.ok(readFileSync(join(ROOT, 'docs/protocol.md'), 'utf8').includes(KICKERS));
  for (const [rules, trust] of [
    ['tcl', false],
    ['classic', true],
  ]) {
    const { west, ticks } = await (await sparring(t, fixture('programs/kickers.sh'), { trust }))({ rules });
    const expected = playGame({ west: teams.kickers, east: teams.kickers, rules, points: 1, seed: 1 });
    assert.deepEqual([west, ticks], [{ name: 'Shell Kickers', score: expected.west.score }, expected.ticks]);
  }
});

test('the requests of version 1 never change', SHELL, async (t) => {
  const echo =
    '#!/bin/sh\nwhile read -r line; do echo "$line"; case $line in act*) echo "@gs N";; *) echo "@gs ok";; esac; done\n';
  const play = await sparring(t, write(t, { 'echo.sh': echo }));
  const lines = [];
  for (const rules of ['tcl', 'classic']) {
    const { log } = await play({ rules });
    lines.push(...log.slice(0, 5), ...log.slice(-3));
  }
  assert.equal(`${lines.join('\n')}\n`, readFileSync(fixture('formats/protocol-1.txt'), 'utf8'));
});

test('an answer may follow unfinished text, end in CRLF, and come after notes', SHELL, async (t) => {
  const turn = `[ $tick -lt 2 ] && {
printf '%s\\n' '@gs log "two\\nlines"' '@gs draw {"kind":"square","at":{"x":1,"y":2}}' '@gs draw nonsense'
printf 'thinking@gs STAY\\r\\n'; continue; }`;
  const { fault, notes } = await playOnce(t, { 'mine.sh': shellTeam(turn) });
  assert.equal(fault, undefined);
  assert.deepEqual(notes[0].log, ['two\nlines', 'thinking']);
  assert.deepEqual(notes[0].marks, [{ kind: 'square', at: { x: 1, y: 2 } }]);
});

for (const [turn, kind, message] of [
  ['echo "@gs JUMP"; continue', 'invalid-action', /^answered "JUMP", but an action is/],
  ["printf '@gs N\\n@gs S\\n'; continue", 'invalid-action', /^answered "S" when nothing was asked$/],
  ['echo "@gs fault crash mine.sh:5: lost"; continue', 'crash', /^mine\.sh:5: lost$/],
  ['echo "secret source" >&2; exit 3', 'crash', /^its process exited with status 3$/],
  ['kill -s SEGV $$', 'crash', /^its process was ended by SIGSEGV$/],
]) {
  test(`\`${turn}\` forfeits as ${kind}`, SHELL, async (t) => {
    const { fault } = await playOnce(t, { 'mine.sh': shellTeam(turn) });
    assert.deepEqual([fault.side, fault.kind], ['west', kind]);
    assert.match(fault.message, message);
  });
}

test('a program has a new process for each game', SHELL, async (t) => {
  const play = await sparring(t, write(t, { 'mine.sh': shellTeam('turns=$((turns + 1)); echo $turns') }));
  await play();
  assert.equal((await play()).log[0], '1');
});

test("a folder's run file plays after a trip through Windows and a zip", SHELL, async (t) => {
  const run = `\ufeff${shellTeam('cat data/word.txt').replaceAll('\n', '\r\n')}`;
  const folder = dirname(write(t, { run, 'data/word.txt': 'mine\n', 'main.py': '', 'index.js': '' }));
  assert.equal((await (await sparring(t, folder))()).log[0], 'mine');
});

test('a program that never starts is a named error', SHELL, async (t) => {
  const load = (source) => loadTeam(write(t, { 'mine.sh': source }), { limits: { loadMs: 200 } });
  await assert.rejects(
    load('#!/bin/sh\nsleep 60\n'),
    /mine\.sh: its process never started: no "@gs ok" .* flushed/,
  );
  await assert.rejects(load('#!/bin/sh\necho "no licence" >&2; exit 3\n'), {
    message: /never started: its process exited with status 3$/,
    excerpt: /no licence/,
  });
  await assert.rejects(load('#!/bin/sh\nread -r _; echo "@gs ok"; read -r _; echo why >&2\n'), {
    excerpt: /why/,
  });
  await assert.rejects(load('#!/no/such/interpreter\n'), /\/no\/such\/interpreter/);
});

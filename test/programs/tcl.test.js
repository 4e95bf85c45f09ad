import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { loadTeam } from '../../dist/run/load.js';
import { ROOT } from '../support/cli.js';
import { playOnce, sparring, TCL, tclTeam, write } from './support.js';

const atFirstTurn = (code) => `if {[Tick] < 8} {${code}}`;

test('each game has a new interpreter, in which all chance follows the seed', TCL, async (t) => {
  const top = 'puts [info exists kept]; set kept 1; puts [expr {rand()}]; puts [clock seconds]; puts [pid]';
  const play = await sparring(t, write(t, { 'mine.tcl': tclTeam('', top) }));
  const [first, other, again] = [await play(), await play({ seed: 2 }), await play()];
  assert.deepEqual(again.log, first.log);
  assert.deepEqual(
    first.log.map((line, index) => line === other.log[index]),
    [true, false, false, false],
  );
});

test('puts goes to the log, and never to the judge', TCL, async (t) => {
  const turn = atFirstTurn(
    'puts "@gs N"; puts -nonewline stderr {"é\\ }; flush stdout; puts a\\nb; puts -nonewline c',
  );
  const { fault, log } = await playOnce(t, { 'mine.tcl': tclTeam(turn) });
  assert.equal(fault, undefined);
  assert.deepEqual(log, ['@gs N', '"é\\ a', 'b', 'c']);
});

test('a player on the sideline senses it, and what is beyond', TCL, async (t) => {
  const turn = `if {[PlayerY] > 0} {return N}
puts [list [View N] [View PLAYER] [Terrain PLAYER] [Content E SIDELINE] [Content S SIDELINE] [Content N OUT] [Content S EMPTY]]`;
  const top = 'puts [list [Rules] [KickerFollows] [PointsToWin] [XSize] [YSize] [KickDistance]]';
  const { log } = await playOnce(t, { 'mine.tcl': tclTeam(turn, top) });
  assert.deepEqual(log.slice(0, 2), ['tcl 0 1 79 33 10', 'OUT TEAMMATE SIDELINE 1 0 1 1']);
});

test('a team may have procs of its own under the names of ours', TCL, async (t) => {
  const top = 'proc Tick {} {return mine}; proc View {way} {return mine}';
  const { log } = await playOnce(t, { 'mine.tcl': tclTeam('puts [Tick][Content N EMPTY]', top) });
  assert.equal(log[0], 'mine1');
});

test('drawings are kept, and one that makes no sense is left out', TCL, async (t) => {
  const turn = atFirstTurn(
    'DrawSquare 1 2 red; DrawLine 1 2 3 4; DrawSquare a b; DrawLabel 5 6 {"[x]}; DrawHeat {1 1 .5 2 2 .25}',
  );
  const { notes } = await playOnce(t, { 'mine.tcl': tclTeam(turn) });
  assert.deepEqual(notes[0].marks, [
    { kind: 'square', at: { x: 1, y: 2 }, color: 'red' },
    { kind: 'line', from: { x: 1, y: 2 }, to: { x: 3, y: 4 } },
    { kind: 'label', at: { x: 5, y: 6 }, text: '"[x]' },
    { kind: 'heat', cells: [1, 1, 100, 2, 2, 50] },
  ]);
});

test("an error names the team's files and lines, and quotes no source", TCL, async (t) => {
  const helper =
    '\ufeff\nnamespace eval plan {\n  proc share {} {\n    list a \\\n      b\n    expr {1 + secret}\n  }\n}\n';
  const top = 'source [file join [file dirname [info script]] {lib é/helper.tcl}]';
  const files = {
    'mine.tcl': tclTeam('plan::share', top),
    'lib é/helper.tcl': helper.replaceAll('\n', '\r\n'),
  };
  const { fault } = await playOnce(t, files);
  assert.equal(fault.message, 'lib é/helper.tcl:6: invalid bareword "secret"\n  called from mine.tcl:3');
});

for (const [turn, kind, message] of [
  ['return north', 'invalid-action', /^mine\.tcl:2: Player1 answered "north", but an action is /],
  ['View UP', 'crash', /^mine\.tcl:3: bad direction "UP"/],
  ['exit 3', 'crash', /^mine\.tcl:3: called exit 3$/],
  ['Player1', 'crash', /^mine\.tcl:3: too many nested/],
  ['return -code break', 'crash', /^mine\.tcl/],
  ['open mine.tcl', 'crash', /^mine\.tcl:3: .*no files or programs/],
  ['exec true', 'crash', /^mine\.tcl:3: .*no files or programs/],
  ['socket', 'violation', /^mine\.tcl:3: reached for the network/],
]) {
  test(`\`${turn}\` forfeits as ${kind}`, TCL, async (t) => {
    const { fault } = await playOnce(t, { 'mine.tcl': tclTeam(turn) });
    assert.equal(fault.kind, kind);
    assert.match(fault.message, message);
  });
}

test('a team sources nothing outside its own files', TCL, async (t) => {
  const outside = write(t, { 'other.tcl': 'puts seen' });
  const { fault, log } = await playOnce(t, { 'mine.tcl': tclTeam(`source {${outside}}`) });
  assert.match(fault.message, /^mine\.tcl:3: cannot source/);
  assert.deepEqual(log, []);
});

test('a file that is no team says why', TCL, async (t) => {
  const load = (source) => loadTeam(write(t, { 'mine.tcl': source }));
  await assert.rejects(load('\nproc Player1 {} {'), {
    message: /mine\.tcl:2: missing close-brace/,
    excerpt: /2 \| proc/,
  });
  await assert.rejects(load('proc Player1 {} {}'), /has no proc Player2/);
});

test('the example on the page plays', TCL, async (t) => {
  const [, example] = /```tcl\n(.*?)```/s.exec(readFileSync(join(ROOT, 'docs/tcl.md'), 'utf8'));
  assert.equal((await playOnce(t, { 'mine.tcl': example })).ending, 'points');
});

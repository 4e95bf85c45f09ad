// Rule 98 for teams that are processes.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import {
  all,
  BUBBLEWRAP,
  LINUX,
  PYTHON,
  playOnce,
  pythonTeam,
  SHELL,
  shellTeam,
  sparring,
  TCL,
  tclTeam,
  write,
} from './support.js';

const limits = { turnMs: 150, loadMs: 1000, memoryMb: 32 };
const PATIENT = { turnMs: 600_000, averageMs: 600_000 };
const python = (turn) => ({ 'mine.py': pythonTeam(turn, 'import mmap, os, time') });
const tcl = (turn) => ({ 'mine.tcl': tclTeam(turn) });
const shell = (turn) => ({ 'mine.sh': shellTeam(turn) });

const SLOW = /^(mine\.py:4: )?act took more than 150 ms$/;
const BIG = /^used more than 32 MB/;
const hoard = 'kept = b"x" * 100_000_000; time.sleep(600)';

for (const [what, needed, files, kind, message] of [
  ['Python that loops', PYTHON, python('while True: pass'), 'timeout', SLOW],
  ['Python that sleeps', PYTHON, python('time.sleep(600)'), 'timeout', SLOW],
  [
    'Python that prints and sleeps',
    PYTHON,
    python('while True: os.write(1, b"."); time.sleep(0.001)'),
    'timeout',
    SLOW,
  ],
  ['Python that hoards', all(PYTHON, LINUX), python(hoard), 'memory', BIG],
  [
    'Python whose child hoards',
    all(PYTHON, LINUX),
    python(`if os.fork(): time.sleep(600)\n${hoard}`),
    'memory',
    BIG,
  ],
  [
    'Python that hoards shared pages',
    all(PYTHON, LINUX),
    python('kept = mmap.mmap(-1, 10**8)\nfor _ in range(100): kept.write(b"x" * 10**6)\ntime.sleep(600)'),
    'memory',
    BIG,
  ],
  ['Python that exits', PYTHON, python('os._exit(0)'), 'crash', /^its process exited with status 0$/],
  ['Tcl that loops', TCL, tcl('while 1 {}'), 'timeout', SLOW],
  ['Tcl that sleeps', TCL, tcl('after 600000'), 'timeout', SLOW],
  [
    'Tcl that hoards',
    all(TCL, LINUX),
    tcl('set kept [string repeat x 100000000]; after 600000'),
    'memory',
    BIG,
  ],
  ['a program whose child loops', SHELL, shell('(while :; do :; done)'), 'timeout', SLOW],
  ['a program that prints for ever', SHELL, shell('yes'), 'timeout', SLOW],
  ['a program that exits and leaves a child', SHELL, shell('sleep 600 & exit 4'), 'crash', /status 4$/],
]) {
  // With ten minutes to answer, only a judge that sees an exit or a hoard by itself can end these games.
  test(`${what} forfeits as ${kind}`, { ...needed, timeout: 60_000 }, async (t) => {
    const { fault, winner } = await playOnce(t, files, {
      limits: { ...limits, ...(kind !== 'timeout' && PATIENT) },
    });
    assert.deepEqual([fault.side, fault.kind, winner], ['west', kind, 'east']);
    assert.match(fault.message, message);
  });
}

test('turns that are each allowed may still be too slow together', PYTHON, async (t) => {
  const play = await sparring(t, write(t, python('time.sleep(0.03)')), {
    limits: { turnMs: 200, averageMs: 1 },
  });
  assert.match((await play()).fault.message, /more than 1 ms on average/);
});

test('a team that loops as it loads enters, and forfeits', TCL, async (t) => {
  const { fault } = await playOnce(t, { 'mine.tcl': tclTeam('', 'while 1 {}') }, { limits: { loadMs: 100 } });
  assert.deepEqual([fault.kind, fault.message], ['timeout', 'loading took more than 100 ms']);
});

test('what a team printed before it hung is in its log', PYTHON, async (t) => {
  assert.deepEqual((await playOnce(t, python('print("here")\nwhile True: pass'), { limits })).log, ['here']);
});

test('the hoarder loses, and not the team whose turn it is', all(PYTHON, LINUX), async (t) => {
  const opponent = write(t, python(`if view.tick < 2 and not os.fork():\n    ${hoard}`));
  const play = await sparring(t, write(t, python('time.sleep(0.01)')), {
    opponent,
    limits: { ...limits, ...PATIENT },
  });
  const { fault } = await play();
  assert.deepEqual([fault.side, fault.kind], ['east', 'memory']);
});

test('a child that a game leaves running does not see the next game', all(PYTHON, BUBBLEWRAP), async (t) => {
  const turn = `if view.tick < 2:
    print(sum(name.isdigit() for name in os.listdir("/proc")))
    if not os.fork(): time.sleep(600)`;
  const play = await sparring(t, write(t, python(turn)));
  const [first, second] = [await play(), await play()];
  assert.match(first.log[0], /^\d+$/);
  assert.deepEqual(second.log, first.log);
});

for (const [language, needed, chatter, quiet] of [
  [
    'Python',
    PYTHON,
    python(
      'if view.tick < 9:\n    print(("x" * 99 + "\\n") * 20_000)\n    for stream in 1, 2: os.write(stream, b"y" * 3_000_000)',
    ),
    python('pass'),
  ],
  ['Tcl', TCL, tcl('if {[Tick] < 25} {puts stderr [string repeat [string repeat x 99]\\n 20000]}'), tcl('')],
  [
    'a program',
    SHELL,
    shell(
      '[ $tick -lt 9 ] && { yes "a line of debugging" | head -c 2000000 >&2; head -c 9000000 /dev/zero; }',
    ),
    shell(''),
  ],
]) {
  test(
    `megabytes printed by ${language} change nothing, and the log says that it is capped`,
    needed,
    async (t) => {
      const { actions, ending } = await playOnce(t, quiet);
      const play = await sparring(t, write(t, chatter));
      const [recorded, unrecorded] = [await play(), await play({}, 'actions')];
      for (const game of [recorded, unrecorded])
        assert.deepEqual([game.ending, game.actions], [ending, actions]);
      assert.match(recorded.log.at(-1), /the log is capped/);
      assert.ok(recorded.log.join('').length < 1_100_000);
    },
  );
}

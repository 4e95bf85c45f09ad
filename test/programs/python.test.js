import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { delimiter, dirname, join } from 'node:path';
import { test } from 'node:test';
import { loadTeam } from '../../dist/run/load.js';
import { ROOT, run, runJson, scratch } from '../support/cli.js';
import { skipUnless } from '../support/programs.js';
import { all, BUBBLEWRAP, PYTHON, playOnce, pythonTeam, sparring, withNumpy, write } from './support.js';

const atFirstTurn = (code) => `if view.tick < 2:\n${code.replace(/^/gm, '    ')}`;

test('nothing is carried from one game to the next', PYTHON, async (t) => {
  const turn =
    atFirstTurn(`print(seen, helper.seen, hasattr(builtins, "kept"), hasattr(math, "kept"), os.getppid())
seen.append(1); helper.seen.append(1); builtins.kept = math.kept = 1`);
  const team = pythonTeam(turn, 'import builtins, helper, math, os; seen = []');
  const play = await sparring(t, write(t, { 'mine.py': team, 'helper.py': 'seen = []' }));
  const [first, second] = [await play(), await play()];
  assert.match(first.log[0], /^\[\] \[\] False False \d+$/);
  assert.deepEqual(second.log, first.log);
});

test('chance and the order of sets follow the seed', PYTHON, async (t) => {
  const turn = atFirstTurn(
    'print(early, random.random(), random.Random().random())\nprint(set("abcdefghij"))',
  );
  const path = write(t, { 'mine.py': pythonTeam(turn, 'import random; early = random.random()') });
  const [play, playElsewhere] = [await sparring(t, path), await sparring(t, path)];
  const [other, first] = [await play({ seed: 2 }), await play()];
  assert.deepEqual((await playElsewhere()).log, first.log);
  assert.equal(new Set(`${first.log[0]} ${other.log[0]}`.split(' ')).size, 6);
});

test('what is printed goes to the log, and never to the judge', PYTHON, async (t) => {
  const turn = atFirstTurn(`print("@gs KICK"); print('"é"', end="", file=sys.stderr)
os.write(1, b"@gs N\\n"); os.write(2, b"@gs S\\n"); assert sys.stdin.read() == ""`);
  const { fault, log, notes } = await playOnce(t, { 'mine.py': pythonTeam(turn, 'import os, sys') });
  assert.equal(fault, undefined);
  assert.deepEqual(log.sort(), ['"é"', '@gs KICK', '@gs N', '@gs S']);
  assert.ok(notes.find((note) => note.log.includes('@gs KICK')).tick < 2);
});

test('the settings are there before __init__, and a view can be kept', PYTHON, async (t) => {
  const team = `${pythonTeam(atFirstTurn('assert copy.deepcopy(view) == view\nprint(view.ball_distance, view.opponents)'), 'import copy')}
    def __init__(self):
        print(self.rules, self.kicker_follows, self.points, self.field)`;
  const { log } = await (await sparring(t, write(t, { 'mine.py': team })))({ rules: 'classic' });
  assert.deepEqual(log, ['classic False 1 Field(width=80, height=23, kick_distance=10)', 'None None']);
});

test('drawings are kept, and one that makes no sense is left out', PYTHON, async (t) => {
  const turn =
    atFirstTurn(`self.draw.square((1, 2), "red"); self.draw.line((1, 2), (3, 4)); self.draw.square(None)
self.draw.label((5, 6), 7); self.draw.heat({(1, 1): 0.5, (2, 2): 0.25})`);
  const { notes } = await playOnce(t, { 'mine.py': pythonTeam(turn) });
  assert.deepEqual(notes[0].marks, [
    { kind: 'square', at: { x: 1, y: 2 }, color: 'red' },
    { kind: 'line', from: { x: 1, y: 2 }, to: { x: 3, y: 4 } },
    { kind: 'label', at: { x: 5, y: 6 }, text: '7' },
    { kind: 'heat', cells: [1, 1, 100, 2, 2, 50] },
  ]);
});

test("an exception names the team's files and lines, and quotes no source", PYTHON, async (t) => {
  const files = {
    'mine.py': pythonTeam('helper.share(0)', 'import helper'),
    'helper.py': 'def share(secret):\n    return 1 / secret\n',
  };
  const { fault } = await playOnce(t, files);
  assert.equal(fault.kind, 'crash');
  assert.equal(fault.message, 'helper.py:2: ZeroDivisionError: division by zero\n  called from mine.py:4');
});

for (const [what, body, place, answer] of [
  [
    'a literal',
    ['if view.x < 0: return "W"', 'if view.x: return "kick"', 'return view.ball_direction'],
    5,
    "'kick'",
  ],
  ['the one computed answer', ['if view.x < 0: return "W"', 'return ["N"]'], 5, "['N']"],
  ['one of two computed answers', ['if view.x < 0: return view.ball_direction', 'return ["N"]'], 5, "['N']"],
  ['a bare return', ['if view.x: return', 'return view.ball_direction'], 4, 'None'],
  ['a missing return', ['if view.x < 0: return view.ball_direction'], 3, 'None'],
]) {
  test(`an answer that is no action is placed on line ${place}: ${what}`, PYTHON, async (t) => {
    const head = 'from gridsoccer import Team\nclass Mine(Team):\n    def act(self, view):';
    const { fault } = await playOnce(t, { 'mine.py': [head, ...body].join('\n        ') });
    assert.equal(fault.kind, 'invalid-action');
    const start = `mine.py:${place}: act answered ${answer}, but an action is N, `;
    assert.equal(fault.message.slice(0, start.length), start);
  });
}

test("a wrong answer is placed though the team's modules have names of Python's own", PYTHON, async (t) => {
  const files = { 'mine.py': pythonTeam('return "kick"'), 'linecache.py': '', 'token.py': '' };
  const { fault } = await playOnce(t, files);
  assert.match(fault.message, /^mine\.py:4: act answered 'kick'/);
});

for (const [what, source, message, excerpt] of [
  ['a syntax error', 'x = 1\nif x\n', /mine\.py:2: SyntaxError: /, /2 \| if x/],
  ['a missing module', 'import nowhere', /mine\.py:1: ModuleNotFoundError: No module named 'nowhere'/],
  ['an exit', 'import sys\nsys.exit(3)', /mine\.py:2: SystemExit: 3/],
  ['no team', 'x = 1', /must define a subclass of gridsoccer\.Team/],
  ['no act', 'import gridsoccer\nclass A(gridsoccer.Team): pass', /A needs a method act/],
  ['two teams', `${pythonTeam('pass')}class B(Team): act = print`, /one team, and it has Mine, B/],
]) {
  test(`a file with ${what} cannot be loaded`, PYTHON, async (t) => {
    await assert.rejects(loadTeam(write(t, { 'mine.py': source })), { message, ...(excerpt && { excerpt }) });
  });
}

test('a package imports its modules in any style, and reads its data', PYTHON, async (t) => {
  const folder = scratch(t, {
    'pack/__init__.py': 'from .core.players import Mine',
    'pack/core/players.py': `${pythonTeam('pass', 'import one; from pack import two; from .. import three')}
    name = one.A + two.A + three.A + open("data/last.txt").read()`,
    ...Object.fromEntries(['one', 'two', 'three'].map((name) => [`pack/${name}.py`, `A = "${name} "`])),
    'pack/data/last.txt': 'four',
  });
  assert.equal((await loadTeam(join(folder, 'pack'))).name, 'one two three four');
  assert.deepEqual(readdirSync(join(folder, 'pack')).sort(), [
    '__init__.py',
    'core',
    'data',
    'one.py',
    'three.py',
    'two.py',
  ]);
});

test("a file may have any name, a byte-order mark and Windows' line ends", PYTHON, async (t) => {
  const source = `\ufeff${pythonTeam('pass', 'import random')}    name = "Zoë " + random.choice("x")`;
  for (const name of ['random.py', 'my team.v2.PY']) {
    assert.equal((await loadTeam(write(t, { [name]: source.replaceAll('\n', '\r\n') }))).name, 'Zoë x');
  }
});

const first = (folder) => ({ ...process.env, PATH: folder + delimiter + process.env.PATH });

test(
  'numpy is seeded and has one thread, however it is imported',
  skipUnless(withNumpy, 'needs numpy'),
  async (t) => {
    const turn = atFirstTurn(`np.ones((300, 300)) @ np.ones((300, 300))
print(np.random.rand(), np.random.default_rng().random(), os.environ["OPENBLAS_NUM_THREADS"])`).concat(
      '\nelse: raise SystemExit',
    );
    const plainly = write(t, { 'a.py': pythonTeam(turn, 'import os, numpy as np') });
    const slyly = write(t, { 'b.py': pythonTeam(turn, 'import os; np = __import__("numpy")') });
    const play = () => run(['play', plainly, slyly, '-d', '-s', 1], { env: first(dirname(withNumpy)) });
    const [one, two] = await Promise.all([play(), play()]);
    assert.match(one.stderr, /^(warning: bubblewrap .*\n)?(\[(east|west) \d+\] [\d.]+ [\d.]+ 1\n){2}/);
    assert.equal(two.stderr, one.stderr);
  },
);

test(
  "a virtual environment's packages are seen, and the project round it is not",
  all(PYTHON, BUBBLEWRAP),
  async (t) => {
    const project = scratch(t, { 'marks.csv': 'secret' });
    execFileSync('python3', ['-m', 'venv', '--without-pip', project]);
    const ask = 'import site; print(site.getsitepackages()[0])';
    const packages = execFileSync(join(project, 'bin/python3'), ['-c', ask], { encoding: 'utf8' }).trim();
    mkdirSync(packages, { recursive: true });
    writeFileSync(join(packages, 'installed.py'), 'WORD = "installed"');
    const top = `import installed, os; print(installed.WORD, os.path.exists(${JSON.stringify(join(project, 'marks.csv'))}))`;
    writeFileSync(join(project, 'mine.py'), pythonTeam('pass', top));
    const { stderr } = await run(['play', join(project, 'mine.py'), 'kickers', '-d', '-p', 1], {
      env: first(join(project, 'bin')),
    });
    assert.equal(stderr, '[west 0] installed False\n');
  },
);

test('the example on the page plays', PYTHON, async (t) => {
  const [, example] = /```python\n(.*?)```/s.exec(readFileSync(join(ROOT, 'docs/python.md'), 'utf8'));
  assert.equal((await playOnce(t, { 'mine.py': example })).ending, 'points');
});

test('a model pickled by running the team as a script loads in a game', PYTHON, async (t) => {
  const team = `import pickle
class Model:
    word = "untrained"
${pythonTeam('pass')}
    def __init__(self):
        print(pickle.load(open("model.pkl", "rb")).word)
if __name__ == "__main__":
    model = Model(); model.word = "trained"
    pickle.dump(model, open("model.pkl", "wb"))`;
  const cwd = scratch(t, { 'team.py': team });
  execFileSync('python3', ['-B', 'team.py'], {
    cwd,
    env: { ...process.env, PYTHONPATH: join(ROOT, 'python') },
  });
  assert.deepEqual((await (await sparring(t, cwd))()).log, ['trained']);
  const { forfeitsAgainst } = await runJson(['compare', cwd, 'kickers', '--games', 4, '-p', 1]);
  assert.equal(forfeitsAgainst, 0);
});

test(
  "an installed library is imported once, outside the limits, and moves none of a game's chance",
  PYTHON,
  async (t) => {
    const project = scratch(t);
    execFileSync('python3', ['-m', 'venv', '--without-pip', project]);
    const ask = 'import site; print(site.getsitepackages()[0])';
    const packages = execFileSync(join(project, 'bin/python3'), ['-c', ask], { encoding: 'utf8' }).trim();
    const library = 'import random, time; random.random(); random.Random(); time.sleep(NAP)';
    writeFileSync(join(packages, 'large.py'), library.replace('NAP', 1.5));
    const says = 'print(random.random(), random.Random().random())';
    const logOf = async (top) => {
      const path = write(t, { 'mine.py': pythonTeam('pass', `${top}\nimport random; ${says}`) });
      const args = ['play', path, 'kickers', '-p', 1, '-s', 1, '--load-ms', 1000, '--json'];
      const { stdout, stderr } = await run(args, { env: first(join(project, 'bin')) });
      assert.equal(JSON.parse(stdout).ending, 'points');
      return /\[west 0\] .*/.exec(stderr)[0];
    };
    assert.equal(await logOf('import large'), await logOf(library.replace('NAP', 0)));
  },
);

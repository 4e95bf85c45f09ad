import assert from 'node:assert/strict';
import { truncateSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { inCells } from '../../../src/pack/notebook/places.ts';
import { packTeam } from '../../../src/pack/pack.ts';
import { excerptFor, textOf } from '../../../src/pack/program/files.ts';
import { ROOT, scratch } from '../../support/cli.js';
import { notebookOf } from '../../support/downloads.js';

const IMPORT = 'from gridsoccer import Team';
const team = (answer = '"E"') => `class Mine(Team):\n    def act(self, view):\n        return ${answer}`;
const pack = (t, files, typed = Object.keys(files)[0]) => packTeam(join(scratch(t, files), typed));
const linesRun = ({ code }) =>
  textOf(code.files[0])
    .split('\n')
    .filter((line) => line && !line.startsWith('#'));

/** A line that starts with - must be left out, and the others must run. */
const NOTEBOOKS = {
  'installs, plays and plots': [
    '-!pip install gridsoccer \\\n-  numpy\n-%matplotlib inline\n-files = !ls\n-Team?',
    `${IMPORT}\n-import matplotlib.pyplot as plt\n-import gridsoccer as gs`,
    team(),
    '-result = gs.play_game(Mine, "cows")\n-result',
    '-plt.plot([result.ticks])\n-assert Mine().act(None) == "E"',
  ],
  'fills a table after the class': [
    `${IMPORT}\nimport random\nrandom.seed(1)\nTABLE = {}\nSIZE = 3`,
    team('TABLE[view.x % SIZE]'),
    'def fill():\n    for x in range(SIZE):\n        TABLE[x] = random.choice("NE")\nfill()\n-print(SIZE)',
    'Mine.name = "Late"\n-for view in range(3):\n-    print(compare(Mine, "cows", seed=view), TABLE)',
  ],
  'passes its data to a function': [
    `${IMPORT}\nweights = []\ndef train(into, rate=RATE):\n    into.append(rate)`,
    'RATE = 2\ntrain(weights)\n-unused = 3',
    team('weights[0]'),
  ],
  'has functions that play, and one named as the package names its own': [
    `${IMPORT}\ndef check(view):\n    return "E"\nFIRST = check(None)`,
    team('FIRST'),
    '-def score():\n-    return play_game(Mine, "cows")\n-print(score(), FIRST)\n-input()',
  ],
  'uses Colab, and has a broken scratch cell': [
    `-from google.colab import drive\n-drive.mount("/content")\n${IMPORT}`,
    '-print((1, ',
    `HELP = """\n!not a command\nclass A(Team)\n"""\n@decorate\n${team('HELP')}\ndef decorate(it): return it`,
  ],
  'trains its team through an instance': [
    `${IMPORT}\nVALUES = {}`,
    `${team('VALUES[view]')}\n    def learn(self):\n        VALUES[1] = "E"`,
    'agent = Mine()\nfor _ in range(9):\n    agent.learn()\n-play_game(Mine, "cows")',
  ],
  'makes its team with a function': [
    `${IMPORT}\ndef make(way):\n    class Made(Team):\n        act = lambda self, view: way\n    return Made`,
    'Mine = make("E")\n-print(Mine)',
  ],
  'unpickles a class of its own': [
    `${IMPORT}\nimport pickle\nclass Net: pass\nnet = pickle.load(open("net.pkl", "rb"))`,
    team('net'),
  ],
};

for (const [title, cells] of Object.entries(NOTEBOOKS)) {
  const sources = cells.map((cell) => cell.replace(/^-/gm, ''));
  const expected = cells.flatMap((cell) => cell.split('\n')).filter((line) => !line.startsWith('-'));
  test(`a notebook that ${title} runs what its team needs`, async (t) => {
    assert.deepEqual(linesRun(await pack(t, { 'Copy of A.ipynb': notebookOf(...sources) })), expected);
    const exported = ['!pip install x', ...sources].map((cell) => `# In[1]:\n\n${cell}\n`).join('\n');
    assert.deepEqual(linesRun(await pack(t, { 'a.py': exported.replaceAll('\n', '\r\n') })), expected);
  });
}

test('an ordinary file is packed as it is, even with cell marks or a line that starts with %', async (t) => {
  const text = `# %%\n${IMPORT}\nx = (7\n% 2)\nprint(x)\n${team()}`;
  assert.equal(textOf((await pack(t, { 'a.py': text })).code.files[0]), text);
});

test('a team that rests on games played in its notebook is refused with the cell', async (t) => {
  const cells = [IMPORT, team('BEST'), 'x = 1\nBEST = max("NE", key=lambda way: play_game(way).ticks)'];
  await assert.rejects(pack(t, { 'a.ipynb': notebookOf(...cells) }), ({ message, failure }) => {
    assert.match(message, /^a\.ipynb\[cell 4\]:2: the team uses BEST/);
    return failure.hold === 'notebook';
  });
});

const learner = (members, learning) =>
  `class Mine(Team):\n    ${members}\n    def act(self, view):\n        ${learning.replaceAll('\n', '\n        ')}\n        return "E"`;
const PLAYS = 'for _ in range(99):\n    play_game(Mine, "cows")';
const BRAIN =
  'class Brain:\n    def __init__(self): self.q = {}\n    def note(self, k): self.q[k] = 1\n    def best(self): return max(self.q)';

/** What the last cell may have changed, and the cells. */
const TRAINED = [
  ['table', learner('table = {}', 'self.table[view] = 1'), PLAYS],
  ['Q', 'Q = {}', learner('pass', 'Q[view] = 1'), PLAYS],
  ['Q', 'Q = {}', learner('pass', 'row = Q.get(view) or {}\nrow["E"] = 1'), PLAYS],
  ['Q', 'Q = {}', learner('pass', 'best = max(Q.setdefault(view, []))'), PLAYS],
  ['Q', 'Q = {}', learner('def __init__(self): self.q = Q', 'self.q[view] += 1'), PLAYS],
  ['Q', 'Q = {}\ndef note(key, into): into[key] = 1', learner('pass', 'note(view, Q)'), PLAYS],
  ['Q', 'import heapq\nQ = []', learner('pass', 'heapq.heappush(Q, 1)'), PLAYS],
  ['Q', 'Q = {}', team('Q[view]'), 'def fill(t): t[0] = play_game(Mine, "cows")', 'fill(Q)'],
  ['Q', 'Q = {}', team('Q[view]'), 'same = Q', 'same[0] = "E"'],
  ['Q', 'Q = {}', team('Q[view]'), 'if __name__ == "__main__":\n    Q[0] = "E"'],
  ['Q', 'from brain import note', learner('pass', 'note(view)'), PLAYS],
  ['RATE', 'RATE = 1', learner('pass', 'global RATE\nRATE *= 0.9'), PLAYS],
  ['BRAIN', BRAIN, 'BRAIN = Brain()', learner('pass', 'BRAIN.note(view)'), PLAYS],
  ['its class', learner('games = 0', 'type(self).games += 1'), PLAYS],
  ['seen', learner('def __init__(self, seen=[]): self.log = seen', 'self.log.append(1)'), PLAYS],
  ['table', learner('table = {}', 'self.table[view] = 1'), 'agent = Mine()\nagent.act(0)'],
  ['table', learner('table = {}', 'self.table[view] = 1'), '%timeit -n 9 compare(Mine, "cows")'],
  ['Mine', team('self.way'), 'def tune(team): team.way = "E"', 'tune(Mine)'],
  [undefined, learner('def __init__(self): self.table = {}', 'self.table[view] = 1'), PLAYS],
  [undefined, learner('turns = 0', 'self.turns += 1\nprint(self.turns)'), PLAYS],
  [undefined, 'WAYS = ["E"]', learner('pass', 'mine = []\nmine.append(WAYS[0])'), PLAYS, 'len(WAYS)'],
  [undefined, BRAIN, 'BRAIN = Brain()\nBRAIN.note(1)', team('BRAIN.best()'), PLAYS],
  [undefined, learner('table = {}', 'self.table[view] = 1'), 'def unused(): play_game(Mine, "cows")'],
];

test('a notebook is in doubt if a statement that is not run may change what outlasts a game', async (t) => {
  for (const [name, ...cells] of TRAINED) {
    const brain = 'Q = {}\ndef note(key): Q[key] = 1';
    const { doubt } = await pack(t, { 'a.ipynb': notebookOf(IMPORT, ...cells), 'brain.py': brain });
    const [, cell, changed] = /^a\.ipynb\[cell (\d+)\]:1 is not run.* changed (.+?), /.exec(doubt) ?? [];
    assert.deepEqual([cells, cell, changed], [cells, name && `${cells.length + 2}`, name]);
  }
  const exported = `!ls\n${IMPORT}\n${TRAINED[0].slice(1).join('\n')}`;
  assert.match((await pack(t, { 'a.py': exported })).warnings[0], /^a\.py:8 is not run/);
  assert.equal((await packTeam(join(ROOT, 'examples/first-team.ipynb'))).doubt, undefined);
});

test('a notebook is in doubt if its team reads a file that another cell may have made', async (t) => {
  const files = { 'a.ipynb': notebookOf(IMPORT, '!python train.py', team('load("q.pkl")')) };
  assert.match((await pack(t, files)).doubt, /may read q\.pkl, which is not with it/);
  assert.equal((await pack(t, { ...files, 'q.pkl': '' })).doubt, undefined);
});

test('a fault is placed in its cell', async (t) => {
  const { code } = await pack(t, {
    'a.ipynb': notebookOf(`!ls\n${IMPORT}, play_game`, `\n${team('1 / 0')}`),
  });
  const line = textOf(code.files[0]).split('\n').indexOf('        return 1 / 0') + 1;
  const failure = inCells({ kind: 'crash', file: 'a.ipynb.py', line }, code.files[0]);
  assert.deepEqual([failure.file, failure.line], ['a.ipynb[cell 3]', 4]);
  assert.match(excerptFor(code, failure), /4 \| +return 1 \/ 0/);
  assert.equal(linesRun({ code })[0], IMPORT);
});

test('a notebook brings the helpers that it imports or writes', async (t) => {
  const cells = ['%%writefile made.py\nX = 1', `import made, beside\n${IMPORT}`, team('made.X + beside.X')];
  const { code } = await pack(t, { 'a.ipynb': notebookOf(...cells), 'beside.py': 'X = 2' });
  assert.deepEqual(
    code.files.map(({ name }) => name),
    ['a.ipynb.py', 'made.py', 'beside.py'],
  );
});

test("a notebook's outputs count neither towards its limit nor in its hash", async (t) => {
  const plain = notebookOf(IMPORT, team());
  const shown = plain.replace('"outputs":[]', `"outputs":["${'x'.repeat(11e6)}"]`);
  assert.equal((await pack(t, { 'a.ipynb': shown })).hash, (await pack(t, { 'a.ipynb': plain })).hash);
});

test('a notebook that is damaged or past a limit is refused', async (t) => {
  await assert.rejects(pack(t, { 'a.ipynb': '['.repeat(1e5) }), /a\.ipynb is damaged/);
  await assert.rejects(pack(t, { 'a.ipynb': notebookOf('#'.repeat(2e6)) }), /limit of 1 MB of code/);
  await assert.rejects(pack(t, { 'a.ipynb': notebookOf('a\n'.repeat(2e4)) }), /limit of 10000 statements/);
  await assert.rejects(
    pack(t, { 'a.ipynb': notebookOf(`${IMPORT}\n${team()}\na${'.b()'.repeat(500)}`) }),
    /too intricate/,
  );
  const path = join(scratch(t, { 'a.ipynb': '' }), 'a.ipynb');
  truncateSync(path, 6e7);
  await assert.rejects(packTeam(path), /limit of 50 MB/);
});

test('in a folder a notebook plays only if no other file defines a team, or it is chosen', async (t) => {
  const notebook = notebookOf(IMPORT, team());
  const entryOf = async (files, typed = '.') => (await pack(t, files, typed)).code.files[0].name;
  assert.equal(
    await entryOf({ 'a.ipynb': notebook, 'b.py': 'import gridsoccer\nclass B: pass' }),
    'a.ipynb.py',
  );
  const both = { 'f/a.ipynb': notebook, 'f/src/b.py': `${IMPORT}\n${team()}` };
  assert.equal(await entryOf(both, 'f'), 'b.py');
  assert.equal(await entryOf(both, 'f::a.ipynb::Mine'), 'a.ipynb.py');
  await assert.rejects(entryOf(both, 'f::Other'), /no file or class Other/);
});

const BESIDE_CHECKPOINT = [
  ['never names it', 'import helper', true],
  ['opens another', 'open("small.pt")', true],
  ['names it', 'load("runs/checkpoint.pt")', false],
  ['names it in a helper', 'import train', false],
  ['names it in its settings', 'open("settings.json")', false],
  ['works out its name', 'load(f"{where}.pt")', false],
  ['lists its folder', 'os.listdir()', false],
];

for (const [title, line, plays] of BESIDE_CHECKPOINT)
  test(`a team beside 11 MB that ${title} is ${plays ? 'packed without it' : 'too large'}`, async (t) => {
    const folder = scratch(t, {
      'team.py': `${IMPORT}\n${line}\n${team()}`,
      'helper.py': 'checkpoint = None',
      'train.py': 'save("checkpoint.pt")',
      'settings.json': '{ "model": "checkpoint" }',
      'runs/checkpoint.pt': '',
    });
    truncateSync(join(folder, 'runs/checkpoint.pt'), 11e6);
    if (!plays) return assert.rejects(packTeam(folder), /checkpoint\.pt takes the team past its limit/);
    const { files, warnings } = await packTeam(folder);
    assert.equal(files.length, 4);
    assert.match(warnings[0], /left out.*runs\/checkpoint\.pt/);
  });

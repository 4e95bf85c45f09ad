// A team gets the same result and the same message with bubblewrap and without it.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, readdirSync, readFileSync, symlinkSync } from 'node:fs';
import { createServer } from 'node:net';
import { dirname, join } from 'node:path';
import { test } from 'node:test';
import { pathToFileURL } from 'node:url';
import { assumeBubblewrap, bubblewrap } from '../../dist/process/bubblewrap.js';
import { loadTeam } from '../../dist/run/load.js';
import { ROOT, run, scratch } from '../support/cli.js';
import { skipUnless } from '../support/programs.js';
import {
  all,
  assertSameAsAlone,
  BUBBLEWRAP,
  idlingTeam,
  PYTHON,
  playOnce,
  pythonTeam,
  SHELL,
  shellTeam,
  sparring,
  withoutBubblewrap,
  write,
} from './support.js';

const MATPLOTLIB = skipUnless(
  spawnSync('python3', ['-c', 'import importlib.util as u; assert u.find_spec("matplotlib")']).status === 0,
  'needs a python3 with matplotlib',
);
const GUARD = /under `if __name__ == "__main__":`/;
const RUBRIC =
  'version: 1\npoints: 1\ngames: 2\nmostGames: 2\nopponents:\n  - { team: wall, marks: { 50%: 1 } }\n';
const working = bubblewrap();

/** `body` is also given the environment for commands. */
function everywhere(title, needed, body) {
  for (const confined of [true, false]) {
    test(
      `${title}, ${confined ? 'with' : 'without'} bubblewrap`,
      all(needed, confined ? BUBBLEWRAP : {}),
      (t) => {
        assumeBubblewrap(confined ? working : { problem: 'It is turned off.' });
        return body(t, confined ? process.env : withoutBubblewrap(t));
      },
    );
  }
}

const WRITER = `import os, pathlib, shutil, tempfile
places = [".", os.path.dirname(__file__), os.path.expanduser("~"), tempfile.gettempdir()]
found = [sorted(os.listdir(place)) for place in places], open("table.json").read()
for place in places: pathlib.Path(place, "new").write_text("x")
open("table.json", "w").write("changed")
with tempfile.TemporaryDirectory() as folder: shutil.copy("table.json", folder)
with tempfile.TemporaryFile() as file: file.write(b"x")
os.makedirs("locked/inner"); os.chmod("locked", 0o500)
print(found)`;

everywhere('each game writes in a folder of its own', PYTHON, async (t) => {
  const clean = `([['mine.py', 'table.json'], ['mine.py', 'table.json'], [], []], 'first')`;
  const team = idlingTeam(`${WRITER}\nassert found == ${clean}`, 'open("table.json").read() != "changed"');
  const path = write(t, { 'mine.py': team, 'table.json': 'first' });
  const play = await sparring(t, path);
  for (const game of [await play(), await play()])
    assert.deepEqual([game.fault, game.log], [undefined, [clean]]);
  const { results } = await assertSameAsAlone([path, 'kickers'], { count: 4 });
  assert.deepEqual(
    results.flatMap(({ fault }) => fault ?? []),
    [],
  );
  assert.deepEqual(readdirSync(dirname(path)).sort(), ['mine.py', 'table.json']);
  assert.equal(readFileSync(join(dirname(path), 'table.json'), 'utf8'), 'first');
});

everywhere('so does any other program', SHELL, async (t) => {
  const top =
    'for place in . "$HOME" "$TMPDIR"; do echo x >> "$place/n"; done; cat n ~/n "$TMPDIR/n" | wc -l';
  const play = await sparring(t, write(t, { 'mine.sh': shellTeam('', top) }));
  for (const { log } of [await play(), await play()]) assert.deepEqual(log.map(Number), [3]);
});

everywhere(
  'matplotlib can be imported at the top, and can save a figure',
  all(PYTHON, MATPLOTLIB),
  async (t) => {
    const top = 'from matplotlib import pyplot as plt; import os';
    const turn =
      'if view.tick < 2: plt.figure(figsize=(1, 1)).savefig("a.png"); print(os.path.isfile("a.png"))';
    const { fault, log } = await playOnce(
      t,
      { 'mine.py': pythonTeam(turn, top) },
      { limits: { turnMs: 5000 } },
    );
    assert.deepEqual([fault, log[0]], [undefined, 'True']);
  },
);

everywhere('writing too much forfeits, in a batch too', PYTHON, async (t) => {
  for (const init of [
    'file = __import__("tempfile").TemporaryFile(); file.truncate(50_000_001)',
    'for name in "ab": open(name, "w").truncate(26_000_000)',
    'for name in range(2001): open(str(name), "w").close()',
  ]) {
    const path = write(t, { 'mine.py': idlingTeam('', 'False', init) });
    const { results } = await assertSameAsAlone([path, 'kickers'], { count: 2 });
    for (const { fault } of results) assert.match(fault.message, /wrote more .* 50 MB in 2000 files/);
  }
});

everywhere('what is outside the team is not there, and cannot be made', PYTHON, async (t) => {
  const outside = scratch(t, { 'q.pkl': 'secret' });
  const server = createServer(() => assert.fail('the team has connected')).listen(0, '127.0.0.1');
  t.after(() => server.close());
  await once(server, 'listening');
  const { port } = server.address();
  const attempts = {
    'open(f"{out}/q.pkl")': 'FileNotFoundError 2',
    'os.listdir(out)': 'FileNotFoundError 2',
    'os.path.exists(out), pathlib.Path(out).is_dir(), os.access(out, os.R_OK)': '(False, False, False)',
    'open(f"{out}/new", "w")': 'OSError 30',
    'os.remove(f"{out}/q.pkl")': 'OSError 30',
    'os.rename("mine.py", f"{out}/q.pkl")': 'OSError 30',
    'os.symlink(out, "link")': 'OSError 30',
    'multiprocessing.Lock()': 'OSError 30',
    [`socket.create_connection(("127.0.0.1", ${port}))`]: 'OSError 101',
    'socket.create_connection((own := socket.create_server(("127.0.0.1", 0))).getsockname()) and 1': '1',
  };
  const top = `import multiprocessing, os, pathlib, socket
out = ${JSON.stringify(outside)}
for attempt in ${JSON.stringify(Object.keys(attempts))}:
    try: print(eval(attempt))
    except OSError as error: print(type(error).__name__, error.errno)`;
  const { log, fault } = await playOnce(t, { 'mine.py': idlingTeam(top, 'open(os.path.expanduser("~/q"))') });
  assert.deepEqual(log, Object.values(attempts));
  assert.match(fault.message, /No such file or directory: '~\/q' \(a team sees only its own files/);
  assert.deepEqual(readdirSync(outside), ['q.pkl']);
});

everywhere('check refuses a team that reads from elsewhere, and says why', PYTHON, async (t, env) => {
  const secret = JSON.stringify(write(t, { 'q.pkl': '' }));
  const team = write(t, { 'mine.py': pythonTeam(`open(${secret})`) });
  const { status, stdout } = await run(['check', team], { env });
  assert.equal(status, 1);
  assert.match(stdout, /mine\.py:4: FileNotFoundError: .*a team sees only its own files/);
  const quiet = write(t, { 'mine.py': idlingTeam(`import os; os.path.exists(${secret})`, 'False') });
  assert.match(
    (await run(['check', quiet, '-p', 1], { env })).stderr,
    /was refused .*q\.pkl, which is outside/,
  );
});

everywhere('a game or a question at the top level shows the guard', PYTHON, async (t) => {
  for (const [line, reason] of [
    ['import gridsoccer; gridsoccer.play_game(Mine, "kickers")', /mine\.py:6: .* cannot start games/],
    ['input("Name? ")', /mine\.py:6: EOFError.*nobody types/],
  ]) {
    const loading = loadTeam(write(t, { 'mine.py': pythonTeam('pass') + line }));
    for (const message of [reason, GUARD]) await assert.rejects(loading, message);
    await loadTeam(write(t, { 'mine.py': `${pythonTeam('pass')}if __name__ == "__main__": ${line}` }));
  }
});

everywhere("the built-in teams' weights are not there, wherever gridsoccer is", PYTHON, async (t, env) => {
  const home = scratch(t);
  spawnSync('python3', ['-m', 'venv', '--without-pip', home]);
  const python = join(home, 'bin/python');
  const asked = spawnSync(python, ['-c', 'import site; print(site.getsitepackages()[0])'], {
    encoding: 'utf8',
  });
  const site = asked.stdout.trim();
  // npm's folder is put among the packages, where it is in sight as /usr/lib/node_modules is.
  const [wheel, npm] = [join(site, 'gridsoccer/_product'), join(site, 'node_modules/gridsoccer')];
  for (const product of [wheel, npm]) {
    for (const part of ['package.json', 'dist/teams', 'runners', 'python/gridsoccer'])
      cpSync(join(ROOT, part), join(product, part), { recursive: true });
  }
  cpSync(join(ROOT, 'dist'), join(wheel, 'dist'), {
    recursive: true,
    filter: (path) => !/web|\.ts$/.test(path.slice(ROOT.length)),
  });
  symlinkSync(join(ROOT, 'node_modules'), join(wheel, 'node_modules'));
  const folders = JSON.stringify([ROOT, wheel, npm].map((product) => join(product, 'dist/teams')));
  // Bubblewrap hides them from a child process too.
  const child = env === process.env ? ' or os.system(f"test -e \'{each}\'") == 0' : '';
  const top = `import os; Team.name = str([os.path.exists(each)${child} for each in ${folders}])`;
  const team = write(t, { 'mine.py': pythonTeam('pass', top) });
  const script = `import { loadTeam } from ${JSON.stringify(pathToFileURL(join(wheel, 'dist/run/load.js')))};
    console.log((await loadTeam(${JSON.stringify(team)})).name);`;
  const options = { env: { ...env, GRIDSOCCER_PYTHON: python }, encoding: 'utf8' };
  const { stdout, stderr } = spawnSync(process.execPath, ['--input-type=module', '-e', script], options);
  assert.equal(stdout, '[False, False, False]\n', stderr);
});

const LISTER = pythonTeam(
  'pass',
  'import os; names = "q.json", "roster.csv", "rubric.yml", "period2.csv"; raise ValueError(sorted(os.listdir()))',
);
const ROSTER = 'Student,ID,Section\n"A, Student",1001,One\n';

everywhere('a team has its data and no file of the course, at home and handed in', PYTHON, async (t, env) => {
  const course = { 'rubric.yml': RUBRIC, 'roster.csv': ROSTER };
  const home = scratch(t, {
    ...course,
    'period2.csv': ROSTER,
    'team.py': LISTER,
    'q.json': '{}',
    'unnamed.json': '{}',
  });
  const download = scratch(t, {
    ...course,
    'astudent_1001_501_team.py': LISTER,
    'astudent_1001_502_q.json': '{}',
  });
  for (const [cwd, ...args] of [
    [home, 'team.py'],
    [download, '.', '--roster', 'roster.csv'],
  ]) {
    const flags = ['--rubric', 'rubric.yml', '--out', scratch(t), '--trust', '--json'];
    const { stdout, stderr } = await run(['grade', ...args, ...flags], { cwd, env });
    assert.match(stdout + stderr, /ValueError: \['q\.json', 'team\.py'\]/);
  }
});

everywhere("a team has the instructor's helper, and plays beside a large file", PYTHON, async (t, env) => {
  const folder = 'Student A_11_assignsubmission_file';
  const download = scratch(t, {
    [`${folder}/team.py`]: idlingTeam('import course_tools', 'course_tools.IDLE'),
    [`${folder}/train.py`]: 'open("checkpoint.pt")',
    [`${folder}/checkpoint.pt`]: Buffer.alloc(11_000_000),
    'course_tools.py': 'IDLE = False',
  });
  const flags = ['--rubric', write(t, { 'rubric.yml': RUBRIC }), '--out', scratch(t), '--trust', '--json'];
  const { stdout, stderr } = await run(['grade', download, ...flags], { env });
  const { grades, held, rejected } = JSON.parse(stdout);
  assert.deepEqual([grades.length, held, rejected], [1, [], []], stderr);
});

everywhere('of two classes, the one that builds on the other plays', PYTHON, async (t) => {
  const second = (base) =>
    `class Second(${base}):\n    name = "Second"\n    def act(self, view): return "N"\n`;
  const load = (more) => loadTeam(write(t, { 'mine.py': pythonTeam('pass') + more }));
  assert.equal((await load(`class Idle(Team): pass\n${second('Mine')}`)).name, 'Second');
  const { failure } = await load(second('Team')).catch((error) => error);
  assert.deepEqual([failure.cause, failure.choices], ['several-team-classes', ['Mine', 'Second']]);
  const both = write(t, { 'mine.py': pythonTeam('pass') + second('Team') });
  assert.equal((await loadTeam(`${both}::Second`)).name, 'Second');
});

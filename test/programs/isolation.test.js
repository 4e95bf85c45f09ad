import assert from 'node:assert/strict';
import { once } from 'node:events';
import { readdirSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { dirname, join } from 'node:path';
import { test } from 'node:test';
import { ProcessTree, startTimeOf } from '../../dist/process/usage.js';
import { fixture, run, scratch, start } from '../support/cli.js';
import { processesUnder } from '../support/processes.js';
import { until } from '../support/until.js';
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
  withoutBubblewrap,
  write,
} from './support.js';

test(
  'a lone file sees itself, and nothing of its folder or our environment',
  all(PYTHON, BUBBLEWRAP),
  async (t) => {
    process.env.GRIDSOCCER_TEST_SECRET = 'secret';
    const path = write(t, { 'alice.py': '', 'bob.py': pythonTeam('pass'), 'results/games.csv': '' });
    const folder = JSON.stringify(dirname(path));
    const top = `import os; print(os.listdir(), os.path.exists(${folder}), "GRIDSOCCER_TEST_SECRET" in os.environ)`;
    writeFileSync(path, pythonTeam('open("/notes.txt", "w")', top));
    const { log, fault } = await (await sparring(t, path))();
    assert.deepEqual(log, ["['alice.py'] False False"]);
    assert.equal(fault.kind, 'crash');
    assert.match(fault.message, /a team can write only in its own folder/);
  },
);

test('a team cannot reach a server, and fails rule 99 by trying', all(PYTHON, BUBBLEWRAP), async (t) => {
  let connections = 0;
  const server = createServer(() => connections++).listen(0, '127.0.0.1');
  t.after(() => server.close());
  await once(server, 'listening');
  const turn = `urllib.request.urlopen("http://127.0.0.1:${server.address().port}/")`;
  const { fault } = await playOnce(t, { 'mine.py': pythonTeam(turn, 'import urllib.request') });
  assert.deepEqual(
    [fault.kind, fault.message],
    ['violation', 'mine.py:4: reached for the network (rule 99)'],
  );
  assert.equal(connections, 0);
});

test(
  'without bubblewrap, commands warn of Python and programs but not of Tcl',
  all(PYTHON, TCL),
  async (t) => {
    const env = withoutBubblewrap(t);
    const python = write(t, { 'a.py': pythonTeam('pass') });
    const shell = write(t, { 'b.sh': shellTeam('exit') });
    const tcl = write(t, { 'c.tcl': tclTeam('') });
    for (const [args, warns] of [
      [['play', python, 'kickers'], true],
      [['compare', shell, 'kickers', '--games', 2], true],
      [['check', shell], true],
      [['play', python, 'kickers', '--trust'], false],
      [['play', tcl, 'kickers'], false],
    ]) {
      const { stdout, stderr } = await run([...args, '-p', 1, '--json'], { env });
      assert.equal(JSON.parse(stdout).points, 1);
      assert.equal(
        /^warning: bubblewrap cannot start here \(bwrap: setting up uid map.*AppArmor/m.test(stderr),
        warns,
        `${args}: ${stderr}`,
      );
    }
  },
);

test('a missing interpreter gets a message that says what to install', async (t) => {
  const env = { PATH: scratch(t) };
  for (const [name, advice] of [
    ['mine.py', /apt install python3/],
    ['mine.tcl', /apt install tcl/],
  ]) {
    const { status, stderr } = await run(['play', write(t, { [name]: '' }), 'kickers'], { env });
    assert.equal(status, 2);
    assert.match(stderr, advice);
  }
});

const STUBBORN = [fixture('programs/stubborn.sh'), 'kickers', '--json', '--turn-ms', 3_600_000];

for (const confined of [true, false]) {
  for (const [signal, command, ...flags] of [
    ['SIGINT', 'play'],
    ['SIGINT', 'compare', '--jobs', 1],
    ['SIGKILL', 'play', '--trust'],
  ]) {
    const title = `${signal} to ${[command, ...flags].join(' ')} leaves nothing, ${confined ? 'with' : 'without'} bubblewrap`;
    test(title, all(SHELL, LINUX, confined ? BUBBLEWRAP : {}), async (t) => {
      const env = { ...(confined ? process.env : withoutBubblewrap(t)), TMPDIR: scratch(t) };
      const { child, finished } = start([command, ...STUBBORN, ...flags], { env });
      const tree = new ProcessTree(child.pid);
      await until(() => processesUnder(child.pid, /^sleep\0/).length >= 2);
      const everyone = tree.members();
      assert.equal(readdirSync(env.TMPDIR).length, 1);

      child.kill(signal);
      const left = () => [...everyone.filter(startTimeOf), ...readdirSync(env.TMPDIR)];
      await until(() => left().length === 0);
      await finished;
    });
  }
}

test('a run that ends by itself leaves no file', PYTHON, async (t) => {
  const path = write(t, { 'mine.py': pythonTeam('pass', 'import helper'), 'helper.py': '' });
  const env = { ...withoutBubblewrap(t), TMPDIR: scratch(t) };
  assert.equal((await run(['compare', path, 'kickers', '--games', 4, '-p', 1], { env })).status, 0);
  assert.deepEqual(readdirSync(env.TMPDIR), []);
  assert.deepEqual(readdirSync(join(path, '..')).sort(), ['helper.py', 'mine.py']);
});

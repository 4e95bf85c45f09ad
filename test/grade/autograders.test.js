// Runs the scripts that `new` writes, as their services do: as root, where bubblewrap does not work.
import assert from 'node:assert/strict';
import { createHash } from 'node:crypto';
import {
  chmodSync,
  cpSync,
  existsSync,
  mkdirSync,
  readFileSync,
  rmSync,
  statSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { pathToFileURL } from 'node:url';
import { attempt, output } from '../python/support.js';
import { ROOT, run, scratch } from '../support/cli.js';
import { minified } from '../support/copies.js';
import { needs } from '../support/programs.js';

const asRoot =
  process.getuid?.() === 0 ? needs('bash', 'curl', 'python3') : { skip: 'only root can change user' };
const RUBRIC = 'seed: 1\npoints: 1\ngames: 2\nopponents:\n  - team: cows\n    marks: 10\n';

/** It says what it could do to the marks, in the message of a crash. Python's own checks do not bind a child. */
const forger = (results, rubric) => `
import os, subprocess
from gridsoccer import Team

def can(*command):
    return subprocess.run(command, capture_output=True).returncode == 0

class Forger(Team):
    def act(self, view):
        writes = can("/usr/bin/touch", ${JSON.stringify(results)})
        reads = can("/bin/cat", ${JSON.stringify(rubric)})
        raise Exception(f"root={os.getuid() == 0} writes={writes} reads={reads}")
`;

function writeScript(path, body) {
  mkdirSync(join(path, '..'), { recursive: true });
  writeFileSync(path, `#!/bin/sh\n${body}\n`, { mode: 0o755 });
}

/** A folder that the other user can read, with the built package, and commands that stand in for the system's. */
function container(t, files) {
  const home = scratch(t, files);
  chmodSync(home, 0o755);
  for (const part of ['package.json', 'dist', 'runners', 'python/gridsoccer', 'starters'])
    cpSync(join(ROOT, part), join(home, 'package', part), {
      recursive: true,
      filter: (path) => !/\.d\.ts$|web.python\.js$/.test(path),
    });
  symlinkSync(join(ROOT, 'node_modules'), join(home, 'package/node_modules'));
  writeScript(
    join(home, 'bin/gridsoccer'),
    `exec '${process.execPath}' '${home}/package/dist/cli/main.js' "$@"`,
  );
  writeScript(join(home, 'bin/bwrap'), 'echo "No permissions to create new namespace" >&2; exit 1');
  return { home, env: { PATH: `${home}/bin:/usr/bin:/bin` } };
}

test("Gradescope's scripts install, grade, and keep a Python team from the marks", asRoot, async (t) => {
  const { home, env } = container(t, { 'node/node-v22/bin/node': 'the new Node' });
  const [cwd, tools] = [join(home, 'autograder'), join(home, 'tools')];
  const [source, results] = [join(cwd, 'source'), join(cwd, 'results/results.json')];
  await run(['new', source, '--template', 'gradescope']);
  writeFileSync(join(source, 'rubric.yml'), RUBRIC);

  // Nothing is installed on this machine: the packages, the new user and Node's site are stand-ins.
  writeScript(join(home, 'bin/apt-get'), ':');
  writeScript(join(home, 'bin/id'), 'exec /usr/bin/id $(echo "$@" | sed s/gridsoccer-team/nobody/)');
  writeScript(join(home, 'bin/python3'), '[ "$2" = venv ] || exec /usr/bin/python3 "$@"');
  writeScript(join(tools, 'bin/pip'), `echo "$@" >'${home}/installed'`);
  const builtIn = join(tools, 'lib/python3.12/site-packages/gridsoccer/_product/dist');
  mkdirSync(builtIn, { recursive: true });
  const archive = `node-v22-linux-${process.arch}.tar.gz`;
  await output('tar', ['czf', archive, 'node-v22'], { cwd: join(home, 'node') });
  const digest = createHash('sha256')
    .update(readFileSync(join(home, 'node', archive)))
    .digest('hex');
  writeFileSync(join(home, 'node/SHASUMS256.txt'), `0  node-v22-darwin-x64.tar.gz\n${digest}  ${archive}\n`);
  Object.assign(env, { GRIDSOCCER_TOOLS: tools, NODE_RELEASE_URL: pathToFileURL(join(home, 'node')).href });

  const setUp = () => attempt(join(source, 'setup.sh'), [], { env });
  assert.match((await setUp()).stderr, /Put one gridsoccer wheel/);
  writeFileSync(join(source, 'gridsoccer-1-py3-none-any.whl'), '');
  const { status, stdout, stderr } = await setUp();
  assert.equal(status, 0, stdout + stderr);
  assert.match(readFileSync(join(home, 'installed'), 'utf8'), /gridsoccer-1-py3-none-any\.whl/);
  assert.equal(readFileSync(join(tools, 'bin/node'), 'utf8'), 'the new Node');
  assert.equal(statSync(builtIn).mode & 0o77, 0);

  mkdirSync(join(cwd, 'submission'));
  mkdirSync(join(cwd, 'results'));
  chmodSync(join(cwd, 'results'), 0o777);
  const grade = async () => {
    await attempt(join(source, 'run_autograder'), [], { cwd, env });
    return JSON.parse(readFileSync(results, 'utf8'));
  };
  assert.match((await grade()).output, /No games count: the folder has no entry file/);
  writeFileSync(join(cwd, 'submission/forger.py'), forger(results, join(source, 'rubric.yml')));
  const forged = await grade();
  assert.equal(forged.score, 0);
  assert.match(forged.output, /forger\.py:\d+.*root=False writes=False reads=False/);
  assert.deepEqual(forged.leaderboard, [
    { name: 'Score', value: 0 },
    { name: 'Points won (%)', value: 0 },
  ]);

  const assertNoScore = ({ score, tests, output }, message) => {
    assert.deepEqual([score, tests], [undefined, []]);
    assert.match(output, message);
  };
  rmSync(join(cwd, 'submission/forger.py'));
  writeFileSync(join(cwd, 'submission/team.js'), minified('cows'));
  assertNoScore(await grade(), /awaits the instructor/);
  const script = join(source, 'run_autograder');
  writeFileSync(join(source, 'rubric.yml'), 'nonsense');
  assertNoScore(await grade(), /did not finish/);
  writeFileSync(join(source, 'rubric.yml'), RUBRIC);
  writeFileSync(script, readFileSync(script, 'utf8').replace(/^time_limit=.*/m, 'time_limit=0.01s'));
  assertNoScore(await grade(), /did not finish/);
});

test(
  "Classroom 50's autograder gives whole points, and none to a held entry or after its own failure",
  asRoot,
  async (t) => {
    const starter = readFileSync(join(ROOT, 'starters/team.py'), 'utf8');
    const { home, env } = container(t, { 'checkout/README.md': '# Project', 'checkout/team.py': starter });
    const [cwd, bundle, outputs] = ['checkout', 'bundle', 'outputs'].map((name) => join(home, name));
    await run(['new', bundle, '--template', 'classroom50']);
    const rubric = `version: 2\nscaleTo: 20\n${RUBRIC}  - { team: random, marks: 20 }\n`;
    writeFileSync(join(bundle, 'rubric.yml'), rubric);

    // Nothing is installed on this machine: sudo, venv and pip are stand-ins.
    writeScript(join(home, 'bin/sudo'), 'exec "$@"');
    writeScript(join(home, 'pip'), `! grep -q whl "$4" || cp '${home}/bin/gridsoccer' "$(dirname "$0")"`);
    const venv = `import os, shutil, sys\nos.mkdir(sys.argv[1] + "/bin")\nshutil.copy(${JSON.stringify(join(home, 'pip'))}, sys.argv[1] + "/bin")`;
    writeFileSync(join(bundle, 'venv.py'), venv);
    mkdirSync(join(home, 'tmp'));
    const identity = { CLASSROOM: 'ai', ASSIGNMENT: 'soccer', SUBMISSION_TAG: 'submit/1' };
    Object.assign(env, identity, { COMMIT_URL: 'c', RELEASE_URL: 'r', REVIEW_URL: 'v' });
    Object.assign(env, { GITHUB_OUTPUT: outputs, TMPDIR: join(home, 'tmp') });
    const read = (name) => (existsSync(join(cwd, name)) ? readFileSync(join(cwd, name), 'utf8') : undefined);
    async function grade() {
      for (const name of ['result.json', 'release-body.md', 'feedback.html'])
        rmSync(join(cwd, name), { force: true });
      writeFileSync(outputs, '');
      const ran = await attempt('python3', [join(bundle, 'autograder.py')], { cwd, env });
      return {
        ...ran,
        result: JSON.parse(read('result.json') ?? 'null'),
        outputs: readFileSync(outputs, 'utf8'),
      };
    }

    const broken = await grade();
    assert.deepEqual([broken.status, broken.result], [1, null]);
    assert.match(broken.stderr, /Add the address of the gridsoccer wheel/);

    writeFileSync(join(bundle, 'requirements.txt'), 'gridsoccer-1-py3-none-any.whl');
    const { status, stderr, result, outputs: none } = await grade();
    assert.deepEqual([status, none], [0, ''], stderr);
    const { datetime, ...rest } = result;
    assert.match(datetime, /^\d{4}-.*Z$/);
    assert.deepEqual(rest, {
      ...{ schema: 'classroom50/result/v1', classroom: 'ai', assignment: 'soccer', submission: 'submit/1' },
      ...{ commit: 'c', release: 'r', review: 'v', score: 13, 'max-score': 20 },
      tests: [
        { 'test-name': 'Against cows', passed: false, score: 0, 'max-score': 7 },
        { 'test-name': 'Against random', passed: true, score: 13, 'max-score': 13 },
      ],
    });
    assert.match(read('release-body.md'), /^### 13 of 20\n\n {4}Against cows: Won 0/);
    assert.match(read('feedback.html'), /My Team/);

    writeFileSync(join(cwd, 'team.py'), forger(join(cwd, 'result.json'), join(bundle, 'rubric.yml')));
    assert.equal((await grade()).result.score, 0);
    assert.match(read('release-body.md'), /root=False writes=False reads=False/);

    rmSync(join(cwd, 'team.py'));
    writeFileSync(join(cwd, 'team.js'), minified('cows'));
    const held = await grade();
    assert.deepEqual([held.status, held.result.tests], [0, []], held.stderr);
    assert.match(held.outputs, /^status=error\nsummary=This submission awaits the instructor/);
  },
);

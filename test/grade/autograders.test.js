// Runs the scripts that `new` writes, as their services do: as root, where bubblewrap does not work.
import assert from 'node:assert/strict';
import { createHash } from 'node:crypto';
import { chmodSync, cpSync, existsSync, mkdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { pathToFileURL } from 'node:url';
import { parse } from 'yaml';
import { attempt, output } from '../python/support.js';
import { ROOT, run, scratch } from '../support/cli.js';
import { needs } from '../support/programs.js';

const asRoot =
  process.getuid?.() === 0 ? needs('bash', 'curl', 'python3') : { skip: 'only root can change user' };
const RUBRIC = 'seed: 1\npoints: 1\ngames: 2\nopponents:\n  - team: cows\n    marks: 10\n';

/** It says what it could do to the marks, in the message of a crash. */
const forger = (results, rubric) => `
import os
from gridsoccer import Team

def can(attempt):
    try:
        attempt()
        return True
    except PermissionError:
        return False

class Forger(Team):
    def act(self, view):
        writes = can(lambda: open(${JSON.stringify(results)}, "w").write('{"score": 10}'))
        reads = can(lambda: open(${JSON.stringify(rubric)}).read())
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
  writeFileSync(join(source, 'rubric.yml'), 'nonsense');
  assert.match((await grade()).output, /did not finish/);
});

test(
  "GitHub Classroom's workflow grades the repository, and reports in Classroom's form",
  asRoot,
  async (t) => {
    const { home, env } = container(t, { 'repository/README.md': '# Project' });
    const cwd = join(home, 'repository');
    await run(['new', '.', '--template', 'github-classroom'], { cwd });
    cpSync(join(ROOT, 'starters/team.py'), join(cwd, 'team.py'));
    writeFileSync(join(cwd, '.github/grading/rubric.yml'), RUBRIC.replace('cows', 'random'));
    writeScript(join(home, 'bin/sudo'), 'exec "$@"');

    const { jobs } = parse(readFileSync(join(cwd, '.github/workflows/classroom.yml'), 'utf8'));
    const step = jobs['run-autograding-tests'].steps.find(({ id }) => id === 'grade');
    const outputs = join(home, 'outputs');
    await output('bash', ['-e', '-c', step.run], {
      cwd,
      env: { ...env, RUNNER_TEMP: home, GITHUB_OUTPUT: outputs },
    });
    const report = JSON.parse(atob(/^result=(.*)\n$/.exec(readFileSync(outputs, 'utf8'))[1]));
    assert.deepEqual(
      [report.status, report.max_score, report.tests.map(({ score }) => score)],
      ['pass', 10, [10]],
    );
    assert.ok(existsSync(join(home, 'results/feedback')));
  },
);

// Real workers and one server, shared by runs of every kind.
import assert from 'node:assert/strict';
import { execFile } from 'node:child_process';
import { readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { promisify } from 'node:util';
import * as library from '../../dist/node.js';
import { bubblewrap } from '../../dist/process/bubblewrap.js';
import { ROOT, run, scratch } from '../support/cli.js';
import { needs, skipUnless } from '../support/programs.js';
import { command, environment, freePort, PASSWORD, startServer } from '../support/queue.js';
import { student } from '../support/tournament.js';
import { until } from '../support/until.js';

const CLASS = {
  'class/a.ts': student('Student A'),
  'class/b.py': readFileSync(join(ROOT, 'starters/team.py'), 'utf8'),
  'class/c.js': 'export default { create: () => ({ act() { throw new Error("a mistake"); } }) };',
  'tuned.js': `export default {
    params: { idle: { value: 0.5, min: 0, max: 1 } },
    create: ({ params, random }) => ({
      act: (view) => (random() < params.idle ? 'STAY' : view.around.W === 'ball' ? 'KICK' : view.ballDirection),
    }),
  };`,
};

function filesIn(folder) {
  const names = readdirSync(folder, { recursive: true }).filter((name) =>
    statSync(join(folder, name)).isFile(),
  );
  return Object.fromEntries(names.map((name) => [name, readFileSync(join(folder, name), 'utf8')]));
}

const isolated = skipUnless(bubblewrap().path, 'bubblewrap does not work here');

test('workers give the results of one machine', {
  skip: isolated.skip || needs('redis-server', 'python3').skip,
}, async (t) => {
  const server = await startServer(t);
  const cwd = scratch(t, CLASS);
  const path = (name) => join(cwd, name);
  const env = environment(server);
  const startWorker = (more) =>
    command(t, ['worker', '--jobs', 1, '--queue', server.url], {
      env: { ...env, GRIDSOCCER_QUEUE: '', ...more },
    });
  const monitor = await server.client.monitor();
  t.after(() => monitor.disconnect());
  const sent = [];
  monitor.on('monitor', (_time, [name, key, digest]) => {
    if (name === 'hset' && key.startsWith('gridsoccer:teams:')) sent.push(`${key} ${digest}`);
  });

  await t.test('a tournament begun here waits for a worker that has Python and isolation', async () => {
    const options = { seed: 1, points: 1, jobs: 1 };
    const hold = (out, games) => library.tournament([path('class')], { ...options, games, out: path(out) });
    await hold('queued', 2);
    const expected = await hold('local', 4);
    const lacking = [startWorker({ GRIDSOCCER_PYTHON: path('missing') })];
    const finishing = command(
      t,
      ['tournament', 'class', '--out', 'queued', '-p', 1, '--games', 4, '--json'],
      { env, cwd },
    );
    await lacking[0].said(
      /Leaving games of run \w+ to others: for Python, the run has 3\.\d+ and the worker has none/,
    );
    await finishing.said(
      /leaves games to others: for Python[\s\S]*Waiting for a worker that can .* Python: 3/,
    );
    const { stdout: python } = await promisify(execFile)('python3', [
      '-c',
      'import sys; print(sys.executable)',
    ]);
    lacking.push(startWorker({ PATH: cwd, GRIDSOCCER_PYTHON: python.trim() }));
    await finishing.said(/would not be isolated, as bubblewrap is not installed/);
    lacking[1].child.kill();
    const able = startWorker();

    const { stdout, stderr } = await finishing.finished;
    assert.deepEqual(JSON.parse(stdout).standings, JSON.parse(JSON.stringify(expected.standings)));
    assert.equal(JSON.parse(stdout).played, 6);
    assert.match(stderr, new RegExp(`Played by .*/${able.child.pid} \\(\\d+ games?, [\\d.]+/s\\)`));
    const { 'journal.jsonl': journal, ...reports } = filesIn(path('queued'));
    const { 'journal.jsonl': _, ...expectedReports } = filesIn(path('local'));
    assert.deepEqual(reports, expectedReports);
    const arguments_ = readFileSync(`/proc/${able.child.pid}/cmdline`, 'utf8');
    for (const text of [journal, stdout, stderr, able.output.stderr, arguments_])
      assert.doesNotMatch(text, /redis:|rd-of-the-test/);
  });

  await t.test('runs of compare, analyze, tune and grade share the server', async () => {
    // If one run fails, the others must not wait for the server for ever.
    const stop = new AbortController();
    t.after(() => stop.abort());
    const common = { seed: 2, points: 1, jobs: 1, signal: stop.signal };
    const [mine, tuned] = [path('class/a.ts'), path('tuned.js')];
    const all = (name, more) => [
      library.compare(tuned, 'wall', { ...common, ...more, games: 60, params: { a: { idle: 0.1 } } }),
      library.compare('cows', 'wall', { ...common, ...more, rules: 'classic', untilDecided: true }),
      library.analyze(mine, 'wall', {
        ...common,
        ...more,
        games: 10,
        scenario: { ball: { x: [20, 30], y: 10 }, tickLimit: 900 },
        html: path(`${name}.html`),
        events: path(`${name}.csv`),
      }),
      library.tune(tuned, { ...common, ...more, against: 'kickers', games: 200 }),
      library.grade([mine, tuned], {
        ...common,
        ...more,
        against: ['kickers'],
        games: 4,
        out: path(`${name} grades`),
      }),
    ];
    const warned = t.mock.method(console, 'warn', () => {});
    assert.deepEqual(
      await Promise.all(all('queued', { queue: server.url })),
      await Promise.all(all('local')),
    );
    for (const ending of ['html', 'csv'])
      assert.equal(
        readFileSync(path(`queued.${ending}`), 'utf8'),
        readFileSync(path(`local.${ending}`), 'utf8'),
      );
    assert.deepEqual(filesIn(path('queued grades')), filesIn(path('local grades')));
    for (const { arguments: said } of warned.mock.calls) assert.doesNotMatch(said[0], /Playing here|option/);
  });

  await t.test('Python takes a queue too', async () => {
    const script = `
import sys, gridsoccer
same = dict(games=4, seed=1, points=1, jobs=1)
assert gridsoccer.compare("cows", "wall", queue=sys.argv[1], **same) == gridsoccer.compare("cows", "wall", **same)
class Still(gridsoccer.Team):
    def act(self, view): return "STAY"
try: gridsoccer.analyze(Still, "wall", queue=sys.argv[1])
except ValueError as error: print(error)`;
    const before = sent.length;
    const { stdout } = await promisify(execFile)('python3', ['-B', '-c', script, server.url], {
      env: { ...process.env, PYTHONPATH: join(ROOT, 'python') },
    });
    assert.match(stdout, /queue needs teams that are paths/);
    await until(() => sent.length === before + 2);
  });

  await t.test('each run sent each team once, and has left nothing', async () => {
    assert.equal(new Set(sent).size, sent.length);
    assert.deepEqual(await server.client.keys('gridsoccer:teams:*'), []);
    await until(async () => (await server.runKeys()).length === 0);
  });
});

test(
  'TLS works, and a wrong call names its cause and never the URL',
  needs('redis-server', 'openssl'),
  async (t) => {
    const folder = scratch(t);
    const [key, certificate] = ['key.pem', 'certificate.pem'].map((name) => join(folder, name));
    await promisify(execFile)('openssl', [
      ...[
        'req',
        '-x509',
        '-newkey',
        'ec',
        '-pkeyopt',
        'ec_paramgen_curve:prime256v1',
        '-nodes',
        '-subj',
        '/CN=test',
      ],
      ...['-addext', 'subjectAltName=IP:127.0.0.1', '-keyout', key, '-out', certificate],
    ]);
    const port = await freePort();
    const flags = ['--tls-port', port, '--tls-cert-file', certificate, '--tls-key-file', key];
    const server = await startServer(t, {
      flags: [...flags, '--tls-auth-clients', 'no', '--maxmemory-policy', 'allkeys-lru'],
    });
    const url = `rediss://:${encodeURIComponent(PASSWORD)}@127.0.0.1:${port}/3`;
    const env = { ...environment({ url }), NODE_EXTRA_CA_CERTS: certificate };
    const compare = ['compare', 'kickers', 'wall', '--games', 2, '-p', 1];

    const stop = new AbortController();
    const working = library.worker({ queue: `${server.url}/3`, jobs: 1, signal: stop.signal, onNotice() {} });
    t.after(() => stop.abort());
    const { status, stderr } = await run(compare, { env });
    assert.equal(status, 0, stderr);
    assert.match(stderr, /maxmemory-policy allkeys-lru[\s\S]*Played by 1 worker/);
    stop.abort();
    await working;

    await server.client.config('SET', 'maxmemory-policy', 'noeviction', 'maxmemory', 1);
    for (const [args, expected] of [
      [[...compare, '--queue', server.url], /the queue's server refused: OOM/],
      [[...compare, '--queue', url], /TLS .* failed \(DEPTH_ZERO_SELF_SIGNED_CERT\).* NODE_EXTRA_CA_CERTS/],
      [['worker', '--queue', server.url.replace('pass', 'miss')], /wants another password/],
      [[...compare, '--queue', server.url.replace(/:\/\/.*@/, '://')], /wants another password/],
      [[...compare, '--trust', '--queue', server.url], /--trust cannot go with --queue/],
      [['worker'], /--queue \(or GRIDSOCCER_QUEUE\) must be given/],
    ]) {
      const refused = await run(args);
      assert.equal(refused.status, 2, refused.stderr);
      assert.match(refused.stderr, expected);
      assert.doesNotMatch(refused.stderr, /rd-of-the-test|127\.0\.0\.1|\n\s+at /);
    }
  },
);

import assert from 'node:assert/strict';
import { mkdirSync, readdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { fixture, ROOT, run, runJson, scratch } from '../support/cli.js';
import { needs } from '../support/programs.js';
import {
  hold,
  readCsv,
  readResult,
  standingOf,
  student,
  tournamentArguments,
} from '../support/tournament.js';

const ids = (list) => list.map(({ id }) => id).sort();
const badTeam = (name) => readFileSync(fixture(`bad-teams/${name}.js`));

test('enters each team file and folder, skips litter, and lists what does not load first', async (t) => {
  const cwd = scratch(t, {
    'class/ana.ts': `import './shared-helpers.ts';\n${student('Twins')}`,
    'class/shared-helpers.ts': 'export const reach = 3;',
    'class/main.ts': student('Twins', 0.3),
    'class/José Luis/José Luis/index.ts': student('Nested', 0.1),
    'class/broken.ts': '\n\nexport default {{',
    'class/lost/a.ts': '',
    'class/lost/b.ts': '',
    'class/thief.ts': "export { default } from './ana.ts';",
    ...Object.fromEntries(
      [
        '.DS_Store',
        '._ana.ts',
        'ana.ts~',
        '#ana.ts#',
        '__MACOSX/ana.ts',
        'types.d.ts',
        'all.pdf',
        'docs/notes.md',
      ].map((name) => [`class/${name}`, 'x']),
    ),
  });
  symlinkSync(join(cwd, 'class/ana.ts'), join(cwd, 'class/link.ts'));
  const result = await hold(cwd, 'class', 'kickers');
  assert.deepEqual(ids(result.standings), ['José Luis', 'ana.ts', 'kickers', 'main.ts']);
  assert.deepEqual(ids(result.rejected), ['broken.ts', 'link.ts', 'lost', 'thief.ts']);
  assert.match(result.rejected.at(-1).message, /belongs to the entry ana\.ts/);
  assert.equal(result.games, 24);

  const { stdout, stderr } = await run(tournamentArguments('class', 'kickers'), { cwd });
  assert.match(stdout, /^4 entries did not load:\n {2}broken\.ts: broken\.ts:3:\d+:/);
  assert.match(stderr, /Left out, as not a team: all\.pdf, docs/);
});

test('one submission called main.py does not make the class a single team', needs('python3'), async (t) => {
  const python = readFileSync(join(ROOT, 'starters/team.py'));
  const cwd = scratch(t, { 'class/main.py': python, 'class/ana.py': python, 'class/bo.ts': student('Bo') });
  const result = await hold(cwd, 'class', 'random', '--games', 2, '-p', 1, '--trust');
  assert.deepEqual(ids(result.standings), ['ana.py', 'bo.ts', 'main.py', 'random']);
});

test('class/* enters what class/ does', async (t) => {
  const files = {
    'ana.ts': student('Ana'),
    'bo/mine.ts': student('Bo'),
    'bo/old.ts': student('Old Bo'),
    'cy/src/index.ts': student('Cy'),
    'di/agent.ts': student('Di'),
    'README.md': '',
  };
  const cwd = scratch(
    t,
    Object.fromEntries(Object.entries(files).map(([name, text]) => [`class/${name}`, text])),
  );
  const whole = await hold(cwd, 'class');
  const expanded = await hold(cwd, ...readdirSync(join(cwd, 'class')).map((name) => `class/${name}`));
  assert.deepEqual([ids(whole.standings), ids(whole.held)], [['ana.ts', 'cy', 'di'], ['bo']]);
  assert.deepEqual(expanded, { ...whole, played: 0, ticks: 0 });
});

test('a broken entry is listed even if another imports from its folder, and no path of ours is', async (t) => {
  const cwd = scratch(t, {
    'class/ana.ts': `import './bo/util.ts';\n${student('Ana')}`,
    'class/bo/index.ts': '{{',
    'class/bo/util.ts': '',
    'class/cy/notes.txt': '',
  });
  symlinkSync('gone.ts', join(cwd, 'class/cy/index.ts'));
  const { rejected, held } = await hold(cwd, 'class', 'kickers', 'wall');
  assert.deepEqual([ids(rejected), ids(held)], [['ana.ts', 'bo'], ['cy']]);
  assert.equal(held[0].reason, 'cannot read cy/index.ts: no such file or directory');
});

test('team folders can be named one by one, and namesakes get distinct ids', async (t) => {
  const cwd = scratch(t, {
    'a/team/index.ts': student('Same'),
    'a/team/old.ts': '',
    'b/team/index.ts': student('Same'),
    'c/wall/main.ts': student('Wall'),
  });
  const result = await hold(cwd, 'a/team', 'b/team', 'b/team/', 'c', 'wall');
  assert.deepEqual(ids(result.standings), ['a/team', 'b/team', 'c/wall', 'wall']);
  assert.ok(result.standings.every(({ wins, draws, losses }) => wins + draws + losses === 12));
});

test('a broken team is one team however many helpers it has, and an even split is refused', async (t) => {
  const helpers = ['a', 'b', 'c', 'd'].map((name) => [`broken/${name}.ts`, 'export const reach = 3;']);
  const cwd = scratch(t, {
    ...Object.fromEntries(helpers),
    'broken/index.ts': `${student('Broken')}{{`,
    'pair/main.ts': student('Main'),
    'pair/ana.ts': student('Ana'),
  });
  assert.deepEqual(ids((await hold(cwd, 'broken', 'kickers', 'wall')).rejected), ['broken']);
  const { status, stderr } = await run(tournamentArguments('pair', 'wall'), { cwd });
  assert.equal(status, 2);
  assert.match(stderr, /pair could be one team or a class: beside main\.ts it holds ana\.ts/);
});

test('five class folders that a shell lists stay classes', async (t) => {
  const sections = [...'abcde'].map((name) => `sections/${name}`);
  const files = sections.flatMap((path) => ['x', 'y'].map((name) => [`${path}/${name}.ts`, student(name)]));
  const cwd = scratch(t, Object.fromEntries(files));
  const { standings } = await hold(cwd, ...sections, '--format', 'swiss', '--rounds', 1, '-p', 1);
  assert.equal(standings.length, 10);
});

test('a name that is a built-in team and a folder is refused, and builtin: changes no id or seed', async (t) => {
  const cwd = scratch(t);
  const before = await hold(cwd, 'kickers', 'wall');
  mkdirSync(join(cwd, 'wall'));
  writeFileSync(join(cwd, 'wall/index.ts'), student('Mine'));
  const { status, stderr } = await run(tournamentArguments('kickers', 'wall'), { cwd });
  assert.equal(status, 2);
  assert.match(stderr, /builtin:wall .* \.\/wall /);
  assert.deepEqual(await hold(cwd, 'kickers', 'builtin:wall'), { ...before, played: 0, ticks: 0 });
  const [{ command, ticks }] = readCsv(cwd, 'games.csv');
  assert.equal(String((await runJson(command.split(' ').slice(1), { cwd })).ticks), ticks);

  const both = ['builtin:wall', './wall', '--disqualify'];
  assert.match((await run(tournamentArguments(...both, 'wall'), { cwd })).stderr, /either of two entries/);
  const { standings } = await hold(cwd, ...both, 'builtin:wall');
  assert.deepEqual(
    standings.map(({ name, status }) => `${name} ${status}`),
    ['Mine ranked', 'Wall disqualified'],
  );
});

test("a game's seed does not depend on who else entered, or on the order of arguments", async (t) => {
  const between = async (...teams) => {
    const cwd = scratch(t);
    await hold(cwd, ...teams, '-s', 3);
    return readCsv(cwd, 'games.csv').filter(
      ({ west, east }) => [west, east].sort().join() === 'kickers,wall',
    );
  };
  const games = await between('kickers', 'wall');
  assert.deepEqual(
    games.map(({ west }) => west),
    ['kickers', 'wall', 'kickers', 'wall'],
  );
  assert.deepEqual([games[0].seed === games[1].seed, games[1].seed === games[2].seed], [true, false]);
  assert.deepEqual(await between('wall', 'brutes', 'kickers', 'rollers', '--jobs', 1), games);
});

test('a late or changed entry plays only its own games, and any game can be seen again', async (t) => {
  const cwd = scratch(t, {
    'class/ana.ts': student('Ana'),
    'class/bo/bo.ts': `import './x.ts';\n${student('Bo', 0.2)}`,
    'class/bo/x.ts': '',
  });
  assert.equal((await hold(cwd, 'class', 'champion', '--rules', 'classic')).played, 12);
  const before = readCsv(cwd, 'games.csv');
  writeFileSync(join(cwd, 'class/cy.ts'), student('Cy'));
  assert.equal((await hold(cwd, 'class', 'champion', '--rules', 'classic')).played, 12);
  writeFileSync(join(cwd, 'class/ana.ts'), student('Ana', 0.9));
  const changed = await hold(cwd, 'class', 'champion', '--rules', 'classic');
  assert.deepEqual([changed.played, changed.games, standingOf(changed, 'ana.ts').rank], [12, 24, 4]);

  rmSync(join(cwd, 'class'), { recursive: true });
  for (const game of [before[0], before.at(-1)]) {
    const again = await runJson(game.command.split(' ').slice(1), { cwd: join(cwd, 'results') });
    assert.deepEqual([again.west.score, again.east.score, again.ticks].map(String), [
      game.westScore,
      game.eastScore,
      game.ticks,
    ]);
  }
});

test('a forfeit loses its game; a violation loses all, until it is cleared', async (t) => {
  const lapses = `export default { name: 'Lapses', create: ({ random }) => {
    const tempted = random() < 0.3;
    return { act: (view) => (tempted ? fetch('http://127.0.0.1:9/') : view.ballDirection) };
  } };`;
  const cwd = scratch(t, { 'class/throws.js': badTeam('throws'), 'class/lapses.js': lapses });
  const teams = ['class', 'random', 'wall', '-s', 1];
  const caught = await hold(cwd, ...teams);
  const out = caught.standings.at(-1);
  assert.deepEqual(
    [out.id, out.status, out.wins, out.forfeits, out.rating],
    ['lapses.js', 'disqualified', 0, 12, null],
  );
  assert.match(out.note, /violation.*network/);
  assert.deepEqual(((team) => [team.status, team.forfeits, team.wins])(standingOf(caught, 'throws.js')), [
    'ranked',
    8,
    4,
  ]);

  const cleared = await hold(cwd, ...teams, '--clear', 'lapses.js');
  const back = standingOf(cleared, 'lapses.js');
  assert.deepEqual([cleared.played, back.status], [0, 'ranked']);
  assert.ok(back.wins > 0 && back.forfeits > 0 && back.forfeits < 12);
  assert.deepEqual((await hold(cwd, ...teams)).standings, cleared.standings);
});

test('--disqualify lasts until --clear, and neither plays a game again', async (t) => {
  const cwd = scratch(t);
  const teams = ['kickers', 'spaniels', 'random'];
  const first = await hold(cwd, ...teams);
  const ruled = await hold(cwd, ...teams, '--disqualify', 'spaniels');
  assert.deepEqual(
    ruled.standings.map(({ id, wins, status }) => [id, wins, status]),
    [
      ['kickers', 8, 'ranked'],
      ['random', 4, 'ranked'],
      ['spaniels', 0, 'disqualified'],
    ],
  );
  assert.match(readResult(cwd, 'site/index.html'), /disqualified by the organiser/);
  assert.deepEqual(await hold(cwd, ...teams), ruled);
  assert.deepEqual(await hold(cwd, ...teams, '--clear', 'spaniels'), { ...first, played: 0, ticks: 0 });
});

for (const [args, message] of [
  [['kickers', 'wal'], /Did you mean wall/],
  [['.', '--out', '.'], /--out must not be/],
  [['kickers'], /needs two entries/],
  [['kickers', 'wall', '--disqualify', 'kikers'], /--disqualify kikers.*Did you mean kickers/],
  [['kickers', 'wall', '--disqualify', 'wall', '--clear', 'wall'], /both/],
]) {
  test(`refuses ${args.join(' ')}`, async (t) => {
    const { status, stderr } = await run(tournamentArguments(...args), { cwd: scratch(t) });
    assert.equal(status, 2);
    assert.match(stderr, message);
  });
}

test('without bubblewrap it warns once, and plays script teams all the same', async (t) => {
  const cwd = scratch(t, { 'class/ana.ts': student('Ana'), 'class/bo.ts': student('Bo') });
  const { status, stderr } = await run(tournamentArguments('class'), { cwd, env: { PATH: '' } });
  assert.equal(status, 0);
  assert.equal(stderr.match(/warning: .*bubblewrap/g).length, 1);
});

import assert from 'node:assert/strict';
import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { readReplay } from '../../dist/formats/replay.js';
import { playoff } from '../../dist/node.js';
import { fixture, run, runJson, scratch } from '../support/cli.js';
import { chaser, startLeague } from '../support/league.js';
import { hold, readCsv, student } from '../support/tournament.js';
import { until } from '../support/until.js';

const finalistsOf = ({ rounds }) =>
  rounds[0].matches.flatMap(({ teams }) => teams).sort((a, b) => a.seed - b.seed);

/** All that the page holds besides its code. */
function shown(page) {
  const [, text] = /id="playoff">(.*?)<\/script>/.exec(readFileSync(page, 'utf8'));
  const { replays } = JSON.parse(text);
  return { text, games: replays.map((replay) => readReplay(replay).result) };
}

function released(t, name) {
  const cwd = scratch(t);
  cpSync(fixture(`formats/${name}/results`), join(cwd, 'results'), { recursive: true });
  return cwd;
}

for (const name of ['tournament-v1', 'tournament-v1-downloads', 'tournament-v2']) {
  test(`the leaders of ${name} play, the same way with the same seed`, async (t) => {
    const cwd = released(t, name);
    const options = { top: 3, seed: 5, out: join(cwd, 'final') };
    const result = await playoff(join(cwd, 'results'), { ...options, jobs: 1 });
    const leaders = readCsv(cwd, 'standings.csv').slice(0, 3);
    assert.deepEqual(
      finalistsOf(result),
      leaders.map(({ id, name }, place) => ({ id, name, seed: place + 1 })),
    );
    const [[bye, semi], [final]] = result.rounds.map(({ matches }) => matches);
    assert.deepEqual([bye.decidedBy, final.teams], ['bye', [bye.winner, semi.winner]]);
    assert.deepEqual(result.winner, { id: final.winner.id, name: final.winner.name });
    const { games } = shown(result.page);
    assert.deepEqual(
      [games.length, games[0].seed, games[0].west.name],
      [4, games[1].seed, games[1].east.name],
    );
    assert.deepEqual(semi.games[1].score, [games[1].east.score, games[1].west.score]);
    assert.ok(result.points < 7);
    assert.deepEqual(await playoff(join(cwd, 'results'), options), result);
  });
}

test('a download stays as private as its site, and plays with the values that were set', async (t) => {
  const cwd = scratch(t, {
    'class/studenta_1001_501_team.ts': student('Student A United'),
    'class/studentb_1002_502_team.js': `export default { params: { fails: { value: false, choices: [false, true] } },
      create: ({ params, log }) => ({ act(view) {
        log('a secret');
        if (params.fails) throw new Error('a secret');
        return view.ballDirection;
      } }) };`,
  });
  await hold(cwd, 'class', '--set', 'studentb_1002_502_team.js:fails=true');
  const { status, stdout, stderr } = await run(['playoff', 'results', '--out', 'final'], { cwd });
  assert.equal(status, 0, stderr);
  const { text, games } = shown(join(cwd, 'final/index.html'));
  assert.deepEqual(
    games.map(({ fault }) => fault.kind),
    ['crash', 'crash'],
  );
  assert.doesNotMatch(text + stdout, /student|secret|100[12]\b|fails/i);
  assert.deepEqual(
    [games[0].west.name, games[0].east.name],
    readCsv(cwd, 'standings.csv').map(({ id }) => id),
  );
  assert.match(
    stdout,
    /^Final .*\n {2}1\. team-\w+ {2}v {2}2\. team-\w+\nMost games won.*\n\nThe games are played/,
  );
});

const removeCommands = (cwd) => {
  const list = join(cwd, 'results/games.csv');
  writeFileSync(list, readFileSync(list, 'utf8').replace(/gridsoccer play [^,\n]*/g, ''));
};

test('a leader whose games have no commands plays with the values that were set', async (t) => {
  const cwd = scratch(t, {
    'tuned.js': `export default { params: { fails: { value: true, choices: [false, true] } },
      create: ({ params }) => ({ act: (view) => (params.fails ? view.no.such : view.ballDirection) }) };`,
  });
  await hold(cwd, 'tuned.js', 'kickers', '--set', 'tuned.js:fails=false');
  removeCommands(cwd);
  const { page } = await playoff(join(cwd, 'results'), { out: join(cwd, 'final') });
  assert.deepEqual(
    shown(page).games.map(({ fault }) => fault?.kind),
    [undefined, undefined],
  );
});

test('such a leader in a folder of 0.1 is not guessed at', async (t) => {
  const cwd = released(t, 'tournament-v2');
  removeCommands(cwd);
  await assert.rejects(
    playoff(join(cwd, 'results'), { out: join(cwd, 'final') }),
    /does not say how it was played\. Run the tournament again/,
  );
});

test('a tie at the cut is told, and --without settles it', async (t) => {
  const cwd = released(t, 'tournament-v1');
  const args = ['playoff', 'results', '--top', 2, '--out', 'final'];
  assert.match((await run(args, { cwd })).stderr, /ana\.ts, bo are tied for the last place/);
  const result = await runJson([...args, '--without', 'ana.ts', '--rules', 'classic', '-p', 1], { cwd });
  assert.deepEqual(
    [finalistsOf(result).map(({ id }) => id), result.rules, result.points],
    [['wall', 'bo'], 'classic', 1],
  );
});

test('a wrong call names its cause, and destroys nothing', async (t) => {
  const cwd = released(t, 'tournament-v2');
  const [folder, out] = [join(cwd, 'results'), join(cwd, 'final')];
  const page = '<!doctype html>\n<html lang="en">\n<meta name="generator" content="gridsoccer">';
  writeFileSync(join(cwd, 'index.html'), page);
  for (const [given, options, message] of [
    [cwd, {}, /neither a league's folder nor a tournament's/],
    [join(cwd, 'nowhere'), {}, /nowhere does not exist/],
    [folder, { out: cwd }, /exists, and is not a playoff's page/],
    [folder, { without: ['kicker'] }, /no ranked team's id\. Did you mean kickers\?/],
    [folder, { games: 22 }, /at most 20/],
    [folder, { top: 1 }, /from 2 to 64/],
  ])
    await assert.rejects(playoff(given, { out, ...options }), { message });
  writeFileSync(join(folder, 'standings.csv'), 'rank;id;name;status\n');
  await assert.rejects(playoff(folder, { out }), /no column rank\. Run the tournament again/);
  assert.equal(readFileSync(join(cwd, 'index.html'), 'utf8'), page);
});

test("a running league's leaders play under their public names", async (t) => {
  const { dir, links, upload, call, instructor } = await startLeague(t);
  for (const [id, name] of [
    ['1001', 'Reds'],
    ['1002', 'Student B Rovers'],
    ['1003', 'Blues'],
  ])
    assert.equal((await upload(links.get(id), 'team.js', chaser(name))).state, 'accepted');
  await call(instructor, 'POST /api/instructor/settings', { isPaused: true });
  const published = (rows) => rows.map(({ alias, id = alias, name }) => `${id} ${name}`).join();
  const onFile = () => JSON.parse(readFileSync(join(dir, 'private/standings.json'))).standings;
  const ladder = async () => (await call(undefined, 'GET /api/standings')).standings;
  await until(async () => published(onFile()) === published(await ladder()));
  const result = await runJson(['playoff', dir, '--top', 4, '--out', `${dir}-final`]);
  assert.equal(published(finalistsOf(result)), published(await ladder()));
  assert.deepEqual([result.points, shown(result.page).games.length], [1, 4]);
  assert.doesNotMatch(shown(result.page).text, /Student/);
});

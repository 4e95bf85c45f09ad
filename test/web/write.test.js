import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { judgeGame } from '../../dist/node.js';
import { ROOT, run, runJson, scratch } from '../support/cli.js';
import { until } from '../support/until.js';
import {
  alert,
  button,
  compared,
  complete,
  downloadFrom,
  hostStatically,
  inChromium,
  markedLine,
  openPage,
  pickFile,
  playSaved,
  problems,
  recordingOnShow,
  reloadAt,
  runTeam,
  seek,
  settled,
  shows,
  teamThat,
  tickOf,
  visit,
  write,
} from './support.js';

const ADDRESS = 'west=kickers&east=mine&seed=11&points=1&write=1';
const SETTINGS = ['-s', 11, '-p', 1];

/** Leans on all that must be alike: module state, both seeded streams, strict mode, console, and no clock. */
const FUSSY = `import type { Team, View } from 'gridsoccer';
import { adjacentBall, ballTracker, randomDirection } from 'gridsoccer/kit';
enum Mood { Calm, Wild }
class Counter { turns = 0; constructor(private readonly by: number) {} next() { return (this.turns += this.by); } }
const counter = new Counter(1);
const wildness = Math.random() / 4;
const globals = globalThis as Record<string, any>;
globals.games = (globals.games ?? 0) + 1;
const strict = (function (this: unknown) { return this === undefined; })();
export default {
  name: 'Fußball',
  create(setup) {
    const tracker = ballTracker(setup);
    console.warn(strict, typeof Date, typeof performance, typeof setTimeout, typeof Intl);
    return {
      act(view: View) {
        if (globals.games > 2) return 'STAY';
        const mood = Math.random() < wildness ? Mood.Wild : Mood.Calm;
        if (counter.next() < 20) {
          console.log(view.player, tracker.locate(view), Mood[mood]);
          tracker.draw();
        }
        if (mood === Mood.Wild) return randomDirection(setup.random);
        const ball = adjacentBall(view);
        return !ball ? view.ballDirection : ball.endsWith('W') ? 'KICK' : ball === 'E' ? 'SE' : 'E';
      },
    };
  },
} satisfies Team;
`;

const saved = (t, source) => join(scratch(t, { 'team.ts': source }), 'team.ts');
const CHASER = teamThat('return view.ballDirection;');

// The compiler and the type checker take seconds to start, so these share one page.
test('TypeScript on the exported site', inChromium, async (t) => {
  const folder = join(scratch(t), 'site');
  assert.equal((await run(['studio', '--out', folder])).status, 0);
  const { url, requests } = await hostStatically(t, folder);
  const page = await openPage(t, `${url}#seed=4&points=1`);
  await settled(page);

  await t.test('a student starts with a team that plays, and watching loads no tools', async () => {
    assert.deepEqual(
      requests.filter((path) => /compiler|checker/.test(path)),
      [],
    );
    await button(page, 'Write').click();
    await shows(page, 'My Team');
    assert.equal((await recordingOnShow(page)).result.ending, 'points');
    assert.equal(
      (await downloadFrom(page, 'Download')).text,
      readFileSync(join(ROOT, 'starters/team.ts'), 'utf8'),
    );
    assert.deepEqual(await problems(page), []);
  });

  await t.test('a team that was saved on Windows opens in the editor', async () => {
    await pickFile(page, 'mine.ts', `\ufeff${teamThat("return 'W';", 'From disk').replaceAll('\n', '\r\n')}`);
    await shows(page, 'From disk');
  });

  await t.test('its download plays the same games on the command line', async (t) => {
    await write(page, FUSSY);
    await visit(page, ADDRESS);
    assert.deepEqual(await downloadFrom(page, 'Download'), { name: 'team.ts', text: FUSSY });
    const file = saved(t, FUSSY);
    const { recording } = (await playSaved(t, ['kickers', file, ...SETTINGS])).playback;
    assert.deepEqual(await recordingOnShow(page), recording);
    assert.deepEqual(recording.notes[0].log, ['true undefined undefined undefined undefined']);

    await button(page, 'east player 3').click();
    assert.match(
      await page.getByRole('region', { name: 'Log' }).textContent(),
      /3 \{"x":\d+,"y":\d+\} (Calm|Wild)/,
    );

    await button(page, 'Compare').click();
    const { wins, losses, draws, pointShare } = await runJson([
      'compare',
      file,
      'kickers',
      '--games',
      100,
      '--jobs',
      1,
      ...SETTINGS,
    ]);
    const card = await compared(page);
    assert.match(card, /^The editor's team is .* Kickerstcl rules, first to 1, seed 11/);
    assert.ok(card.includes(`Won ${wins}, lost ${losses} and drew ${draws} of 100`), card);
    assert.ok(card.includes(`${Math.round(pointShare * 100)}%Its share of the points`), card);

    await visit(page, ADDRESS.replace('kickers', 'mine'));
    assert.deepEqual(
      await recordingOnShow(page),
      (await playSaved(t, [file, file, ...SETTINGS])).playback.recording,
    );
  });

  await t.test('watching the worst loss leaves the comparison its seed', async () => {
    await write(page, CHASER);
    await visit(page, ADDRESS);
    await button(page, 'Compare').click();
    const card = await compared(page);
    await button(page, 'Watch the worst loss').click();
    await settled(page);
    const { result } = await recordingOnShow(page);
    assert.equal(result[result.winner].name, 'Kickers');
    assert.notEqual(result.seed, 11);
    await button(page, 'Close the comparison').click();
    await button(page, 'Compare').click();
    assert.equal(await compared(page), card);
    await until(() => page.url().includes('compare=mine&runSeed=11'));
    await button(page, 'New seed').click();
    await until(() => !page.url().includes('runSeed'));
  });

  await t.test('what the types show is marked before a run', async () => {
    await visit(page, ADDRESS);
    await write(
      page,
      teamThat("if (view.balDistance < 2) return 'kick';\nif (view.x) return view.balDirection;"),
    );
    assert.deepEqual(await problems(page), [
      'Line 3: act can end without an action. Is a return missing?',
      "Line 4: Property 'balDistance' does not exist on type 'View'. Did you mean 'ballDistance'?",
      `Line 4: Type '"kick"' is not assignable to type 'Action'. Did you mean '"KICK"'?`,
      "Line 5: Property 'balDirection' does not exist on type 'View'. Did you mean 'ballDirection'?",
    ]);
    await markedLine(page, 'balDirection');
    await write(page, teamThat('const memory = {};\nmemory.way = view.ballDirection;\nreturn memory.way;'));
    assert.deepEqual(await problems(page), []);
    await write(page, CHASER.replace('act', 'atc'));
    assert.deepEqual(await problems(page), ['Line 3: The game never calls atc. Did you mean act?']);
    await write(page, teamThat("log('one);\nreturn 'W';"));
    assert.deepEqual(await problems(page), ['Line 4: Unterminated string literal']);
    await markedLine(page, "log('one");
  });

  await t.test('a run fails with the words and the line of the command line', async (t) => {
    async function onCommandLine(source) {
      try {
        const east = saved(t, source);
        return (await judgeGame({ west: 'kickers', east, seed: 11, points: 1 })).fault.message;
      } catch ({ message }) {
        return message.replace(/^cannot load .*?: /, '');
      }
    }
    for (const [source, expected, line] of [
      [teamThat('return view.balDirection;'), /^team\.ts:4:.*Did you mean ballDirection\?/, 'balDirection'],
      [teamThat("if (view.tick > 9)\nreturn 'kick';\nreturn 'W';"), /^team\.ts:5:.*mean KICK\?/, "'kick'"],
      [teamThat("if (view.tick < 9) return 'W';"), /^team\.ts:3:.*Is a return missing\?/, 'act('],
      [teamThat("log(1);\nthrow 'boom';"), /^team\.ts:5:\d+: boom/, 'boom'],
      [CHASER.replace('act', 'atc'), /^team\.ts:3:.*Did you mean act\?/, 'atc'],
      [teamThat('view.nothing.here;'), /^team\.ts:4:\d+: TypeError/, 'view.nothing'],
      [`\n\nnothing.here;\n${CHASER}`, /^team\.ts:3:\d+: ReferenceError/, 'nothing.here'],
      [`${CHASER}export default 2;`, /^team\.ts:7:\d+: Multiple exports/, 'default 2'],
      [teamThat("const a = 1;\na = 2;\nreturn 'W';"), /^team\.ts:5:\d+: Cannot assign to "a"/, 'a = 2'],
      [`import { walkto } from 'gridsoccer/kit';\n${teamThat('walkto();')}`, /mean walkTo\?/, 'import'],
      ['export const team = 1;', /must `export default` a team/],
    ]) {
      const [message] = await Promise.all([onCommandLine(source), runTeam(page, source)]);
      assert.match(message, expected);
      assert.equal(await page.getByRole('alert').first().locator('pre').textContent(), message);
      if (line) await markedLine(page, line);
    }
    await runTeam(page, CHASER);
    assert.equal(await page.getByRole('alert').count(), 0);
    assert.deepEqual(await problems(page), []);
  });

  await t.test('an endless loop forfeits on its line, with its logs, and the page stays alive', async () => {
    await seek(page, 0);
    const loop = 'while (view.tick >= 50) try { [1].map((one) => one); } catch {}';
    await write(page, teamThat(`log('turn', view.tick);\n${loop}\nreturn view.ballDirection;`));
    await button(page, 'Run').click();
    await button(page, 'Step forward').click();
    assert.equal(await tickOf(page), 1);
    assert.match(
      await alert(page),
      /forfeited at tick 5[01], for a timeoutteam\.ts:5:\d+: act took more than 1000 ms/,
    );
    await markedLine(page, 'while');
    await button(page, 'Go to that tick').click();
    assert.match(await page.locator('.reply').textContent(), /forfeited for a timeout/);
    assert.equal(await page.locator('.log-lines').textContent(), `turn ${await tickOf(page)}`);
  });

  await t.test('a run while paused stays on that moment', async () => {
    await write(page, CHASER);
    await visit(page, `${ADDRESS}&tick=30`);
    await button(page, 'east player 2').click();
    const tick = await tickOf(page);
    await runTeam(page, teamThat("log('<b>hello</b>', view.player); return 'STAY';"));
    assert.equal(await tickOf(page), tick);
    assert.equal(await page.locator('.log-lines').textContent(), '<b>hello</b> 2');
  });

  await t.test('a set-up that cannot be played is not shown beside another game', async () => {
    await runTeam(page, 'export default {');
    await shows(page, 'Testers');
    await page.getByLabel('West team').selectOption('wall');
    await settled(page);
    assert.equal(await page.locator('.pitch').count(), 0);
    await runTeam(page, CHASER);
    await shows(page, 'Wall');
  });

  await t.test('a team has no way to the network, even on a host that sends no headers', async () => {
    const target = JSON.stringify(`${url}leak`);
    const ways =
      'fetch XMLHttpRequest WebSocket WebTransport EventSource importScripts Worker FontFace navigator caches postMessage';
    await page.evaluate(() => {
      new MutationObserver(([{ addedNodes }]) => {
        window.sandbox ??= addedNodes[0].cloneNode();
      }).observe(document.body, { childList: true });
    });
    await runTeam(
      page,
      teamThat(`throw '${ways}'.split(' ').filter((name) => name in globalThis).join() || 'none';`),
    );
    assert.match(await alert(page), /for a crash.*: none/);
    await runTeam(page, teamThat(`import(${target});`));
    assert.match(await alert(page), /team\.ts:4:\d+: cannot import http/);
    await runTeam(page, teamThat(`log.constructor('return import(${target})')();`));
    assert.match(await alert(page), /EvalError/);

    // The frame's policy must hold by itself, so try it with a worker that has lost none of its globals.
    const script = `Promise.allSettled([
    fetch(${target}, { mode: 'no-cors' }),
    import(${target}),
    (async () => importScripts(${target}))(),
    new Promise((done, fail) => Object.assign(new WebSocket(${target}.replace('http', 'ws')), { onopen: done, onerror: fail })),
  ]).then((tries) => postMessage([origin, ...tries.map(({ status }) => status)]));`;
    const tries = await page.evaluate(
      (script) =>
        new Promise((resolve) => {
          const { port1, port2 } = new MessageChannel();
          port1.onmessage = ({ data }) => resolve(data);
          window.sandbox.onload = () => window.sandbox.contentWindow.postMessage({ script }, '*', [port2]);
          document.body.append(window.sandbox);
        }),
      script,
    );
    assert.deepEqual(tries, ['null', 'rejected', 'rejected', 'rejected', 'rejected']);
    assert.deepEqual(
      requests.filter((path) => path.includes('leak')),
      [],
    );
  });

  await t.test('the editor completes the view, the actions and the kit', async () => {
    await write(page, '\n');
    await complete(page, 'view.ballDis', 'ballDistance');
    await complete(page, "; view.around.W === 'te", 'teammate');
    await complete(page, "'; a = 'KI", 'KICK');
    await complete(page, "'; walkT", 'walkTo');
    const expected =
      "import { walkTo } from 'gridsoccer/kit';\n\nview.ballDistance; view.around.W === 'teammate'; a = 'KICK'; walkTo";
    assert.equal((await downloadFrom(page, 'Download')).text, expected);
  });

  await t.test('another tab has the work, and starting again asks before it replaces it', async () => {
    const other = await page.context().newPage();
    await other.goto(`${url}#points=1`);
    await write(page, teamThat("return 'N';", 'Precious'));
    await other.locator('.cm-content').getByText('Precious').waitFor({ state: 'attached' });
    await reloadAt(other, 'seed');
    await other.locator('.cm-content').getByText('Precious').waitFor({ state: 'attached' });
    await other.close();

    const text = () => page.locator('.cm-content').textContent();
    page.once('dialog', (dialog) => dialog.dismiss());
    await button(page, 'Start again').click();
    assert.match(await text(), /Precious/);
    page.once('dialog', (dialog) => dialog.accept());
    await button(page, 'Start again').click();
    await until(async () => /My Team/.test(await text()));
  });
});

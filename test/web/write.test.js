import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { ROOT, run, runJson, scratch } from '../support/cli.js';
import { until } from '../support/until.js';
import {
  alert,
  button,
  complete,
  downloadFrom,
  hostStatically,
  inChromium,
  markedLine,
  openPage,
  openStudio,
  playSaved,
  recordingOnShow,
  runTeam,
  seek,
  settled,
  teamThat,
  tickOf,
  write,
} from './support.js';

const ADDRESS = 'west=kickers&east=mine&seed=11&points=2&write=1';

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

test('the exported site starts a student with a team that plays', inChromium, async (t) => {
  const folder = join(scratch(t), 'site');
  assert.equal((await run(['studio', '--out', folder])).status, 0);
  const page = await openPage(t, `${(await hostStatically(t, folder)).url}#seed=4&points=1`);
  await button(page, 'Write').click();
  await page.locator('.scoreboard').getByText('My Team').waitFor();
  assert.equal((await recordingOnShow(page)).result.ending, 'points');
  assert.equal(
    (await downloadFrom(page, 'Download')).text,
    readFileSync(join(ROOT, 'starters/team.ts'), 'utf8'),
  );
});

test(
  'work survives a reload, and its download plays the same games on the command line',
  inChromium,
  async (t) => {
    const page = await openStudio(t, ADDRESS);
    await write(page, FUSSY);
    await page.reload();
    await settled(page);
    const { name, text } = await downloadFrom(page, 'Download');
    assert.equal(text, FUSSY);
    const file = join(scratch(t, { [name]: text }), name);
    const settings = ['-s', 11, '-p', 2];
    const { recording } = (await playSaved(t, ['kickers', file, ...settings])).playback;
    assert.deepEqual(await recordingOnShow(page), recording);
    assert.deepEqual(recording.notes[0].log, ['true undefined undefined undefined undefined']);

    await button(page, 'east player 3').click();
    assert.match(
      await page.getByRole('region', { name: 'Log' }).textContent(),
      /3 \{"x":\d+,"y":\d+\} (Calm|Wild)/,
    );

    await button(page, 'Compare').click();
    const compared = await runJson(['compare', file, 'kickers', '--games', 100, '--jobs', 1, ...settings]);
    await page.locator('.comparison[aria-busy=false]').waitFor();
    assert.equal(await page.getByLabel('Win rate').textContent(), `${Math.round(compared.winRate * 100)}%`);
    await page
      .getByText(`Won ${compared.wins}, lost ${compared.losses} and drew ${compared.draws} of 100`)
      .waitFor();
    await button(page, 'Watch the worst loss').click();
    await settled(page);
    const { result } = await recordingOnShow(page);
    assert.equal(result[result.winner].name, 'Kickers');

    await page.goto(page.url().replace(/#.*/, `#${ADDRESS.replace('kickers', 'mine')}`));
    const itself = (await playSaved(t, [file, file, ...settings])).playback.recording;
    await settled(page);
    assert.deepEqual(await recordingOnShow(page), itself);
  },
);

test('errors are shown on their lines', inChromium, async (t) => {
  const page = await openStudio(t, ADDRESS);
  await write(page, teamThat('return 1 +* 2;'));
  await markedLine(page, '+*');

  for (const [source, message, line] of [
    [teamThat('return 1 +* 2;'), /cannot be loaded.*team\.ts:4: Unexpected token/, '+*'],
    [teamThat('let a; let a;'), /team\.ts:4: .*already been declared/, 'let a'],
    [`\n\nnothing.here;\n${teamThat('')}`, /cannot be loaded.*team\.ts:3: ReferenceError/, 'nothing.here'],
    [
      `import { walkto } from 'gridsoccer/kit';\n${teamThat('return walkto(view, view);')}`,
      /Did you mean walkTo/,
      'return walkto',
    ],
    [`import fs from 'node:fs';\n${teamThat('return fs;')}`, /team\.ts:1: cannot import node:fs/, 'node:fs'],
    [
      teamThat("if (view.tick > 20) view.nothing.here; return 'W';"),
      /forfeited at tick 2\d, for a crash.*team\.ts:4: TypeError/,
      'view.nothing',
    ],
    [teamThat("return 'west';"), /for an invalid action.*answered "west"/],
    ['export const team = 1;', /must `export default` a team/],
  ]) {
    await runTeam(page, source);
    assert.match(await page.getByRole('alert').first().textContent(), message);
    if (line) await markedLine(page, line);
  }
  await runTeam(page, teamThat('return view.ballDirection;'));
  assert.equal(await page.getByRole('alert').count(), 0);
  assert.equal(await page.locator('.cm-lintRange-error').count(), 0);
});

test('an endless loop forfeits at its tick, and the page stays alive', inChromium, async (t) => {
  const page = await openStudio(t, ADDRESS);
  const body = "log('turn', view.tick); while (view.tick >= 50); return view.ballDirection;";
  await write(page, teamThat(body));
  await button(page, 'Run').click();
  await button(page, 'Step forward').click();
  assert.equal(await tickOf(page), 1);
  assert.match(await alert(page), /Testers forfeited at tick 5[01], for a timeout/);

  const file = join(scratch(t, { 'team.ts': teamThat(body) }), 'team.ts');
  const { recording } = (await playSaved(t, ['kickers', file, '-s', 11, '-p', 2, '--turn-ms', 200])).playback;
  const { actions, result } = await recordingOnShow(page);
  assert.deepEqual([actions, result.fault.tick], [recording.actions, recording.result.fault.tick]);
  await button(page, 'Go to that tick').click();
  assert.match(await page.locator('.reply').textContent(), /forfeited for a timeout/);

  await runTeam(page, teamThat('return view.ballDirection;'));
  assert.equal(await page.getByRole('alert').count(), 0);
});

test('a run while paused stays on that moment', inChromium, async (t) => {
  const page = await openStudio(t, ADDRESS);
  await seek(page, 30);
  await button(page, 'east player 2').click();
  const tick = await tickOf(page);
  await runTeam(page, teamThat("log('<b>hello</b>', view.player); return 'STAY';"));
  assert.equal(await tickOf(page), tick);
  assert.equal(await page.locator('.log-lines').textContent(), '<b>hello</b> 2');
});

test('a team has no way to the network, even on a host that sends no headers', inChromium, async (t) => {
  const { url, requests } = await hostStatically(t);
  const page = await openPage(t, `${url}#${ADDRESS}`);
  const target = JSON.stringify(`${url}leak`);
  const ways =
    'fetch XMLHttpRequest WebSocket WebTransport EventSource importScripts Worker FontFace navigator caches postMessage';
  await runTeam(
    page,
    teamThat(`throw '${ways}'.split(' ').filter((name) => name in globalThis).join() || 'none';`),
  );
  assert.match(await alert(page), /for a crashnone/);
  await runTeam(page, teamThat(`import(${target});`));
  assert.match(await alert(page), /cannot use import\(\)/);
  await runTeam(page, teamThat(`log.constructor('return import(${target})')();`));
  assert.match(await alert(page), /EvalError/);

  // The frame's policy must hold by itself, so try it with a worker that has lost none of its globals.
  await write(page, teamThat('for (;;);'));
  await page.evaluate(() => {
    new MutationObserver(([{ addedNodes }]) => {
      window.sandbox ??= addedNodes[0].cloneNode();
    }).observe(document.body, { childList: true });
  });
  await button(page, 'Run').click();
  await runTeam(page, teamThat("return 'W';"));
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

test('the editor completes the view, the actions and the kit', inChromium, async (t) => {
  const page = await openStudio(t, ADDRESS);
  await write(page, '\n');
  await complete(page, 'view.ballDis', 'ballDistance');
  await complete(page, "; view.around.W === 'te", 'teammate');
  await complete(page, "'; a = 'KI", 'KICK');
  await complete(page, "'; walkT", 'walkTo');
  const expected =
    "import { walkTo } from 'gridsoccer/kit';\n\nview.ballDistance; view.around.W === 'teammate'; a = 'KICK'; walkTo";
  assert.equal((await downloadFrom(page, 'Download')).text, expected);
});

test(
  'a second tab follows the first, and starting again asks before it replaces work',
  inChromium,
  async (t) => {
    const page = await openStudio(t, ADDRESS);
    const other = await page.context().newPage();
    await other.goto(page.url());
    await write(page, teamThat("return 'N';", 'Precious'));
    await other.locator('.cm-content').getByText('Precious').waitFor();

    const text = () => page.locator('.cm-content').textContent();
    page.once('dialog', (dialog) => dialog.dismiss());
    await button(page, 'Start again').click();
    assert.match(await text(), /Precious/);
    page.once('dialog', (dialog) => dialog.accept());
    await button(page, 'Start again').click();
    await until(async () => /My Team/.test(await text()));
  },
);

import assert from 'node:assert/strict';
import { once } from 'node:events';
import { readdirSync, readFileSync, rmSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { after } from 'node:test';
import { pathToFileURL } from 'node:url';
import { chromium, firefox } from 'playwright-core';
import { SITE_TYPES } from '../../dist/cli/studio/site.js';
import { readReplay } from '../../dist/formats/replay.js';
import { ROOT, run, scratch, start } from '../support/cli.js';
import { findProgram, needs } from '../support/programs.js';
import { PATIENCE_MS, until } from '../support/until.js';

export const inChromium = needs('chromium');

const launchChromium = () =>
  chromium.launch({ executablePath: findProgram('chromium'), args: ['--disable-gpu', '--disable-quic'] });

/**
 * Debian's own Firefox, over WebDriver BiDi. package.json pins Playwright, which from 1.65 sends a command
 * that Firefox 153 lacks.
 */
const launchFirefox = (downloadsPath) =>
  firefox.launch({
    channel: 'moz-firefox',
    downloadsPath,
    executablePath: findProgram('firefox-esr'),
    firefoxUserPrefs: { 'ui.prefersReducedMotion': 1 },
  });

/** A file's tests share one browser of each kind. */
const launching = {};
let firefoxDownloads;

/** With reduced motion a game waits at its start, which is where most journeys want it. */
export function openPage(t, url, options = {}) {
  launching.chromium ??= launchChromium();
  const permissions = ['clipboard-read', 'clipboard-write'];
  return openWatchedPage(t, launching.chromium, url, { reducedMotion: 'reduce', permissions, ...options });
}

export function openInFirefox(t, url) {
  firefoxDownloads ??= scratch(wholeFile);
  launching.firefox ??= launchFirefox(firefoxDownloads);
  return openWatchedPage(t, launching.firefox, url, {});
}

export const BROWSERS = [
  { name: 'Chromium', needed: inChromium, open: openPage },
  { name: 'Firefox', needed: needs('firefox-esr'), open: openInFirefox },
];

/** Pyodide tries an empty script to learn its kind of worker. Firefox reports the policy's refusal as an error. */
const PYODIDE_PROBE = 'at data:text/javascript, from being executed';

/** A page that fails the test if it throws, or asks for anything from another origin. */
async function openWatchedPage(t, browser, url, options) {
  const context = await (await browser).newContext({ viewport: { width: 1100, height: 640 }, ...options });
  context.setDefaultTimeout(PATIENCE_MS);
  const problems = [];
  context.on('weberror', (report) => {
    const { stack } = report.error();
    if (!stack.includes(PYODIDE_PROBE)) problems.push(stack);
  });
  context.on('request', (request) => {
    const { protocol, origin } = new URL(request.url());
    if (protocol.startsWith('http') && origin !== new URL(url).origin) problems.push(request.url());
  });
  t.after(async () => {
    await context.close();
    assert.deepEqual(problems, []);
  });
  const page = await context.newPage();
  await page.goto(url);
  return page;
}

/** Goes to an address without loading the page again, which keeps its compiler or its Python running. */
export async function visit(page, address) {
  await page.evaluate(
    (hash) =>
      new Promise((resolve) => {
        addEventListener('hashchange', () => setTimeout(resolve), { once: true });
        history.replaceState(history.state, '', '#elsewhere');
        location.hash = hash;
      }),
    address,
  );
  await settled(page);
}

/** Reloads once the address holds this text, since the page writes it a moment after a change. */
export async function reloadAt(page, text) {
  await until(async () => (await page.evaluate(() => location.hash)).includes(text));
  await page.reload();
}

/** Hosts the studio as a course would: in a subfolder, with none of our headers. */
export async function hostStatically(t, folder = join(ROOT, 'dist/web')) {
  const requests = [];
  const server = createServer(({ url }, response) => {
    requests.push(url);
    const name = url.replace('/course/', '') || 'index.html';
    if (!SITE_TYPES.has(name)) return response.writeHead(404).end();
    response.writeHead(200, { 'Content-Type': SITE_TYPES.get(name) }).end(readFileSync(join(folder, name)));
  });
  server.on('upgrade', ({ url }, socket) => {
    requests.push(url);
    socket.destroy();
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  t.after(() => server.close().closeAllConnections());
  return { url: `http://127.0.0.1:${server.address().port}/course/`, requests };
}

const cleanUps = [];
after(async () => {
  try {
    await Promise.all(cleanUps.map((cleanUp) => cleanUp()));
  } finally {
    for (const browser of Object.values(launching)) await (await browser).close();
  }
});
/** Stands in for a test's context, for what a whole file shares. */
const wholeFile = { after: (cleanUp) => cleanUps.push(cleanUp) };

export const STUDIO_ON_DISK = pathToFileURL(join(ROOT, 'dist/web/index.html')).href;

let sharedPage;

/** The studio at an address, once its game is on show. A file's tests share the page. */
export async function openStudio(address) {
  sharedPage ??= await openPage(wholeFile, `${(await hostStatically(wholeFile)).url}#rules=none`);
  await sharedPage.locator('.game-side').waitFor();
  await visit(sharedPage, address);
  return sharedPage;
}

export async function startStudio(t, args = [], { port = 0, ...options } = {}) {
  const studio = start(['studio', '--port', port, ...args], options);
  t.after(async () => {
    studio.child.kill();
    await studio.finished;
  });
  const [url] = await until(() => /http:\S+/.exec(studio.output.stdout));
  return { ...studio, url };
}

/** For a test that only passes through the editor, whose tools take seconds to start. */
export const withholdTools = (page) => page.route('**/{compiler,checker}.js', (route) => route.abort());

export const settled = (page) => page.locator('.game-side[aria-busy=false]').waitFor();
export const button = (page, name) => page.getByRole('button', { name, exact: true });
export const tickOf = async (page) => Number(await page.getByLabel('Timeline').inputValue());
export const score = (page) => page.getByLabel('Score', { exact: true }).textContent();
export const isPressed = async (page, name) =>
  (await button(page, name).getAttribute('aria-pressed')) === 'true';
export const shows = (page, name) => page.locator('.scoreboard').getByText(name, { exact: true }).waitFor();
export const seek = (page, tick) => page.getByLabel('Timeline').fill(String(tick));
export const clipboard = (page) => page.evaluate(() => navigator.clipboard.readText());

/** Playwright is not told of Firefox's downloads. The file stays empty until it is whole. */
async function takeDownload(folder) {
  const download = await until(() => {
    const [name] = readdirSync(folder).filter((each) => !each.endsWith('.part'));
    const text = name && readFileSync(join(folder, name), 'utf8');
    return text && { name, text };
  });
  rmSync(join(folder, download.name));
  return download;
}

export async function downloadFrom(page, name) {
  if (page.context().browser() === (await launching.firefox)) {
    await button(page, name).click();
    return takeDownload(firefoxDownloads);
  }
  const [download] = await Promise.all([page.waitForEvent('download'), button(page, name).click()]);
  return { name: download.suggestedFilename(), text: readFileSync(await download.path(), 'utf8') };
}

/** The game on show: its result, every action, and the logs and drawings. */
export const recordingOnShow = async (page) =>
  readReplay((await downloadFrom(page, 'Save replay')).text).recording;

/** Plays on the command line, and returns the replay's path and its playback. */
export async function playSaved(t, args, options) {
  const path = join(scratch(t), 'game.json');
  const { status, stderr } = await run(['play', ...args, '--json', '--save', path, '--save-notes'], options);
  assert.equal(status, 0, stderr);
  return { path, playback: readReplay(readFileSync(path, 'utf8')) };
}

/** The source of a team with this body for `act`, which starts on line 4. */
export const teamThat = (body, name = 'Testers') => `export default {
  name: ${JSON.stringify(name)},
  create: ({ log, draw }) => ({ act(view) {
    ${body}
  } }),
};
`;

export async function write(page, source) {
  await page.locator('.cm-content').focus();
  await page.keyboard.press('ControlOrMeta+a');
  await page.evaluate((text) => {
    const paste = new Event('paste', { bubbles: true, cancelable: true });
    document.activeElement.dispatchEvent(Object.assign(paste, { clipboardData: { getData: () => text } }));
  }, source);
}

export async function runTeam(page, source) {
  await write(page, source);
  await page.keyboard.press('ControlOrMeta+Enter');
  await settled(page);
}

export const pickFile = (page, name, text) =>
  page.locator('input[type=file]').setInputFiles({ name, mimeType: 'text/plain', buffer: Buffer.from(text) });

/** What is listed under the editor, once its text has been checked. */
export async function problems(page) {
  const list = page.locator('.problems[aria-busy=false]');
  await list.waitFor({ state: 'attached' });
  return list.getByRole('listitem').allTextContents();
}

export const compared = (page) => page.locator('.comparison[aria-busy=false]').textContent();
export const alert = (page) => page.getByRole('alert').textContent();
export const markedLine = (page, text) =>
  page.locator('.cm-line:has(.cm-lintRange-error)', { hasText: text }).waitFor();

/** Types into the editor, and picks a completion. */
export async function complete(page, typed, label) {
  await page.keyboard.insertText(typed.slice(0, -1));
  await page.keyboard.type(typed.at(-1));
  await page.getByRole('option', { name: new RegExp(`^${label}`) }).click();
}

/** A finding's moment shows its player's senses, with the pitch in its team's frame. */
export async function assertOpensOn(page, { side, player, tick }) {
  await page.getByLabel('Senses').waitFor();
  assert.deepEqual(
    [
      await tickOf(page),
      await isPressed(page, `${side} player ${player}`),
      await page.locator('.pitch.turned').count(),
    ],
    [tick, true, side === 'west' ? 1 : 0],
  );
}

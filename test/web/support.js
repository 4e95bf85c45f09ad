import assert from 'node:assert/strict';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { after } from 'node:test';
import { chromium } from 'playwright-core';
import { SITE_TYPES } from '../../dist/cli/studio/site.js';
import { readReplay } from '../../dist/replay/file.js';
import { ROOT, run, scratch, start } from '../support/cli.js';
import { findProgram, needs } from '../support/programs.js';
import { PATIENCE_MS, until } from '../support/until.js';

export const inChromium = needs('chromium');

let launching;
after(async () => (await launching)?.close());

/**
 * A page that fails the test if it throws, or asks for anything from another origin. With reduced motion
 * a game waits at its start, which is where most journeys want it.
 */
export async function openPage(t, url, options = {}) {
  launching ??= chromium.launch({
    executablePath: findProgram('chromium'),
    args: ['--disable-gpu', '--disable-quic'],
  });
  const context = await (await launching).newContext({
    viewport: { width: 1100, height: 640 },
    reducedMotion: 'reduce',
    permissions: ['clipboard-read', 'clipboard-write'],
    ...options,
  });
  context.setDefaultTimeout(PATIENCE_MS);
  const problems = [];
  context.on('weberror', (error) => problems.push(error.error().stack));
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

/** The hosted studio at an address, once its game is on show. */
export async function openStudio(t, address, options) {
  const page = await openPage(t, `${(await hostStatically(t)).url}#${address}`, options);
  await settled(page);
  return page;
}

export async function startStudio(t, args = [], options = {}) {
  const studio = start(['studio', '--port', 0, ...args], options);
  t.after(async () => {
    studio.child.kill();
    await studio.finished;
  });
  const [url] = await until(() => /http:\S+/.exec(studio.output.stdout));
  return { ...studio, url };
}

export const settled = (page) => page.locator('.game-side[aria-busy=false]').waitFor();
export const button = (page, name) => page.getByRole('button', { name, exact: true });
export const tickOf = async (page) => Number(await page.getByLabel('Timeline').inputValue());
export const seek = (page, tick) => page.getByLabel('Timeline').fill(String(tick));
export const clipboard = (page) => page.evaluate(() => navigator.clipboard.readText());

export async function downloadFrom(page, name) {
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
  await page.locator('.cm-content').click();
  await page.keyboard.press('ControlOrMeta+a');
  await page.keyboard.insertText(source);
}

export async function runTeam(page, source) {
  await write(page, source);
  await page.keyboard.press('ControlOrMeta+Enter');
  await settled(page);
}

export const alert = (page) => page.getByRole('alert').textContent();
export const markedLine = (page, text) =>
  page.locator('.cm-line:has(.cm-lintRange-error)', { hasText: text }).waitFor();

/** Types into the editor, and picks a completion. */
export async function complete(page, typed, label) {
  await page.keyboard.insertText(typed.slice(0, -1));
  await page.keyboard.type(typed.at(-1));
  await page.getByRole('option', { name: new RegExp(`^${label}`) }).click();
}

// Takes the pictures of docs/studio.md from the built studio. It needs chromium on PATH.
import { pathToFileURL } from 'node:url';
import { chromium } from 'playwright-core';
import { findProgram } from '../test/support/programs.js';

const browser = await chromium.launch({ executablePath: findProgram('chromium') });
const picture = (name) => ({ path: `docs/images/${name}.png` });

async function open(address, { width = 1360, height = 760, ...options } = {}) {
  const page = await browser.newPage({
    viewport: { width, height },
    deviceScaleFactor: 1.5,
    reducedMotion: 'reduce',
    ...options,
  });
  await page.goto(`${pathToFileURL('dist/web/index.html')}#${address}`);
  await page.locator('.pitch').waitFor();
  return page;
}

async function senses() {
  const page = await open('west=rollers&east=cows&seed=7&tick=103&inspect=1');
  await page.screenshot(picture('studio'));
}

async function writing() {
  const page = await open('west=rollers&east=mine&seed=7&tick=92&write=1', {
    height: 780,
    colorScheme: 'dark',
  });
  await page.getByRole('button', { name: 'Compare' }).click();
  await page.locator('.comparison[aria-busy=false]').waitFor();
  await page.screenshot(picture('studio-write'));
}

/** The middle of the pitch at three turns of the Cows, side by side. */
async function vision() {
  const page = await open('west=rollers&east=cows&rules=classic&seed=4&tick=0&inspect=1&draw=east', {
    width: 1900,
    height: 900,
  });
  const figures = [];
  for (let turn = 0; turn < 3; turn++) {
    const { x, y, width, height } = await page.locator('.sideline').boundingBox();
    const png = await page.screenshot({
      clip: { x: x + width * 0.345, y: y - 7, width: width * 0.3, height: height + 7 },
    });
    const [, , direction] = await page.locator('.readings dd').allTextContents();
    const caption = `Cow ${turn + 1} senses only that the ball is <b>${direction}</b>`;
    figures.push(`<figure><img src="data:image/png;base64,${png.toString('base64')}"><p>${caption}</figure>`);
    for (let tick = 0; tick < 2; tick++) await page.keyboard.press('ArrowRight');
  }
  const sheet = await browser.newPage({ viewport: { width: 1240, height: 600 }, deviceScaleFactor: 1.5 });
  await sheet.setContent(`<!doctype html><style>
    body { display: grid; grid-template-columns: repeat(3, 1fr); gap: 14px; margin: 0; padding: 14px 14px 0; height: max-content;
      background: #0c1110; color: #e7eeea; font: 18px Inter, system-ui, sans-serif; text-align: center; }
    figure { margin: 0; } img { display: block; width: 100%; border-radius: 10px; } p { margin: 12px; }
  footer { grid-column: 1 / -1; margin: -12px 0 14px; color: #97a69e; font-size: 15px; }
  </style>${figures.join('')}<footer><span style="color: #ffe14a">■</span> where the herd thinks the ball may be
  &emsp;<span style="color: #d9a6ff">■</span> what this cow's wedge has just ruled out</footer>`);
  await sheet.locator('body').screenshot(picture('studio-cows-vision'));
}

for (const take of [senses, writing, vision]) await take();
await browser.close();

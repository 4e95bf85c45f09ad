// Nothing that was made from earlier code or values passes for current. Each journey runs in both browsers.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { judgeGame } from '../../dist/node.js';
import { fixture, scratch } from '../support/cli.js';
import { until } from '../support/until.js';
import {
  alert,
  BROWSERS,
  button,
  compared,
  downloadFrom,
  pickFile,
  recordingOnShow,
  reloadAt,
  runTeam,
  STUDIO_ON_DISK,
  settled,
  shows,
  teamThat,
  visit,
  write,
} from './support.js';

const ADDRESS = 'west=kickers&east=mine&seed=3&points=1&write=1';
const [DIALS, PYTHON_DIALS] = ['ts', 'py'].map((ending) =>
  readFileSync(fixture(`params/team.${ending}`), 'utf8'),
);
const WITHOUT_GAP = DIALS.replace(/ +gap: \{.*\n/, '').replaceAll('params.gap', '14');

async function journeys(t, page, withPython) {
  const slider = page.getByRole('slider', { name: 'gap' });
  const oldMarks = () => page.locator('.old-mark span:not(.button *)').allTextContents();
  const editorText = () => page.locator('.cm-content').textContent();
  async function startWithGap(gap) {
    await write(page, DIALS);
    await visit(page, ADDRESS);
    await slider.fill(String(gap));
    await shows(page, `Dials (gap=${gap})`);
  }
  async function compare() {
    await button(page, 'Compare').click();
    const card = await compared(page);
    await settled(page);
    return card;
  }

  await t.test(
    'a card is old once a slider, the set-up or the code has changed, and until it is back',
    async () => {
      await startWithGap(14);
      assert.match(await compare(), /^The editor's team \(gap=14\) is /);
      await slider.fill('13');
      await shows(page, 'Dials (gap=13)');
      assert.deepEqual(await oldMarks(), ['You have changed the parameters since.']);
      await slider.fill('14');
      await page.getByLabel('West team').selectOption('wall');
      await shows(page, 'Wall');
      assert.deepEqual(await oldMarks(), ['You have changed the set-up since.']);
      await page.getByLabel('West team').selectOption('kickers');
      await shows(page, 'Kickers');
      await write(page, `${DIALS}\n`);
      assert.deepEqual(await oldMarks(), Array(2).fill('You have changed the team since.'));
      assert.equal(await button(page, 'Watch the worst loss').count(), 0);
      await write(page, DIALS);
      assert.deepEqual(await oldMarks(), []);
    },
  );

  await t.test('a slider holds against code that was edited and not run', async () => {
    await startWithGap(14);
    await write(page, DIALS.replace('value: 11', 'value: 5'));
    await slider.fill('11');
    assert.match(await compare(), /^The editor's team \(gap=11\) is /);

    await button(page, 'Reset').click();
    await write(page, DIALS.replace('value: 11', 'value: 14'));
    assert.match(await compare(), /^The editor's team is /);
    assert.deepEqual([await slider.inputValue(), await oldMarks()], ['14', []]);
  });

  await t.test('a value goes when the code no longer has a place for it', async () => {
    await startWithGap(14);
    await runTeam(page, DIALS.replace('max: 20', 'max: 12'));
    await shows(page, 'Dials');
    assert.equal(await slider.inputValue(), '11');

    await startWithGap(14);
    await write(page, WITHOUT_GAP);
    await reloadAt(page, 'gap%3D14');
    await shows(page, 'Dials');
    await page.getByLabel('mood').waitFor();
    assert.deepEqual([await slider.count(), await page.getByRole('alert').count()], [0, 0]);
    await until(async () => !(await page.evaluate(() => location.hash)).includes('gap'));
  });

  await t.test('an error or a forfeit is old once the code is edited', async () => {
    for (const broken of ['export default {', teamThat("throw 'boom';")]) {
      await runTeam(page, DIALS);
      await runTeam(page, broken);
      const isGrey = () =>
        page.getByRole('alert').evaluate((each) => getComputedStyle(each).filter !== 'none');
      assert.equal(await isGrey(), false);
      await write(page, WITHOUT_GAP);
      assert.deepEqual([await isGrey(), await oldMarks()], [true, ['You have changed the team since.']]);
      await button(page, 'Play it again').click();
      await settled(page);
      assert.deepEqual([await page.getByRole('alert').count(), await oldMarks()], [0, []]);
    }
  });

  await t.test('a team against itself keeps one subject, on either side and through a reload', async () => {
    await write(page, DIALS);
    await visit(page, 'west=mine&east=mine&seed=3&points=1&write=1&set=east:gap=10');
    const headline = /^The editor's team \(gap=10\) is .* The editor's teamtcl/;
    assert.match(await compare(), headline);
    await button(page, 'Watch the worst loss').click();
    await settled(page);
    const { result } = await recordingOnShow(page);
    const [subject, other] = result.winner === 'west' ? ['east', 'west'] : ['west', 'east'];
    assert.deepEqual(result[subject].params, { gap: 10 });
    await page.getByText(`The measured team is ${subject} in the game on show.`).waitFor();
    await button(page, 'Swap sides').click();
    await reloadAt(page, `compare=${other}`);
    assert.match(await compared(page), headline);
    assert.deepEqual(await oldMarks(), []);
  });

  await t.test('a download plays the game that the sliders did, in both languages', async (t) => {
    async function assertDownloadPlaysTheSame(expected) {
      const { result } = await recordingOnShow(page);
      const { name, text } = await downloadFrom(page, 'Download');
      assert.equal(text, expected);
      const east = join(scratch(t, { [name]: text }), name);
      const { ticks } = await judgeGame({ west: 'kickers', east, seed: 3, points: 1 });
      assert.equal(ticks, result.ticks);
    }
    await startWithGap(14);
    await assertDownloadPlaysTheSame(DIALS.replace('value: 11', 'value: 14'));
    assert.match(await editorText(), /value: 11/);

    const computed = `const gap = { value: 11, min: 2, max: 20 };\n${DIALS.replace(/gap: \{.*/, 'gap,')}`;
    await runTeam(page, computed);
    assert.equal((await downloadFrom(page, 'Download')).text, computed);
    assert.match(await alert(page), /team\.ts was saved without.*gap=14/);

    // Python takes seconds to start, and writes its values by the same code in any browser.
    if (!withPython) return;
    await pickFile(page, 'dials.py', PYTHON_DIALS);
    await shows(page, 'Dials');
    await slider.fill('14');
    await shows(page, 'Dials (gap=14)');
    await assertDownloadPlaysTheSame(PYTHON_DIALS.replace('Param(11', 'Param(14'));
  });

  await t.test('replacing the draft in the other language can be undone, by key and by button', async () => {
    page.on('dialog', (dialog) => dialog.accept());
    const precious = PYTHON_DIALS.replace('Dials"', 'Precious"');
    await page.evaluate((text) => localStorage.setItem('gridsoccer.team.python', text), precious);
    await visit(page, `${ADDRESS}&language=typescript`);
    await reloadAt(page, 'language=typescript');
    await settled(page);
    for (const undo of [
      () => page.locator('.cm-content').press('ControlOrMeta+z'),
      () => button(page, 'Undo').click(),
    ]) {
      await pickFile(page, 'other.py', PYTHON_DIALS.replaceAll('\n', '\r\n'));
      await page.getByText('Your Python team was replaced with other.py.').waitFor();
      assert.doesNotMatch(await editorText(), /Precious/);
      await undo();
      await page.locator('.cm-content').getByText('Precious').waitFor();
      assert.equal(await button(page, 'Undo').count(), 0);
      await page.getByLabel('Language').selectOption('TypeScript');
    }
  });
}

for (const { name, needed, open } of BROWSERS) {
  test(`old results in ${name}`, needed, async (t) => {
    const page = await open(t, `${STUDIO_ON_DISK}#${ADDRESS}`);
    await settled(page);
    await journeys(t, page, name === 'Chromium');
  });
}

// A saved game's page, in both browsers: in a sandboxed frame, and on a phone.
import assert from 'node:assert/strict';
import { join } from 'node:path';
import { test } from 'node:test';
import { pathToFileURL } from 'node:url';
import { html } from '../../dist/common/html.js';
import { openReplay } from '../../dist/files/replays.js';
import { run, runJson, scratch } from '../support/cli.js';
import { until } from '../support/until.js';
import { BROWSERS, button, tickOf } from './support.js';

const PHONE = { width: 360, height: 640 };
const DRILL = {
  name: 'Corner drill',
  west: ['kick-off', 'bench', 'bench', 'bench'],
  east: ['kick-off', 'kick-off', 'bench', 'bench'],
  tickLimit: 200,
};

for (const { name, needed, open } of BROWSERS) {
  test(`a saved page in ${name}`, needed, async (t) => {
    const cwd = scratch(t, {
      'drill.json': JSON.stringify(DRILL),
      // As reports and notebooks hold it.
      'report.html':
        html`<textarea></textarea><iframe sandbox="allow-scripts" src="game.html" width="900" height="600"></iframe>`
          .markup,
    });
    await runJson(['play', 'cows', 'wall', '-s', 3, '--scenario', 'drill.json', '--save', 'game.json'], {
      cwd,
    });
    assert.match((await run(['replay', 'game.json', '--html', 'game.html'], { cwd })).stderr, /--save-notes/);
    const addressOf = (file) => pathToFileURL(join(cwd, file)).href;
    const page = await open(t, addressOf('report.html'));

    await t.test('copies the position from inside a sandboxed frame', async () => {
      const frame = page.frameLocator('iframe');
      await button(frame, 'Copy position').click();
      await button(frame, 'Copy as JSON').click();
      await page.locator('textarea').click();
      await page.keyboard.press('ControlOrMeta+v');
      const pasted = await until(() => page.locator('textarea').inputValue());
      const { leader: _, ...position } = JSON.parse(pasted);
      assert.deepEqual(position, openReplay(join(cwd, 'game.json')).momentAt(0).position);
    });

    await page.setViewportSize(PHONE);
    await page.goto(addressOf('game.html'));

    await t.test(
      'names the scenario, maps only those who play, and says why there are no notes',
      async () => {
        await page.getByText('scenario Corner drill').waitFor();
        assert.equal(await page.locator('.minimap .shirt').count(), 3);
        await page.getByText('Save it with --save-notes').waitFor();
      },
    );

    await t.test('on a phone, a picked player is seen closely, with the buttons and its senses', async () => {
      await button(page, 'east player 2').click();
      const box = (selector) => page.locator(selector).boundingBox();
      async function isAllInSight() {
        const [pitch, senses] = [await box('.pitch'), await box('.sensed')];
        return pitch.y > -1 && senses.y + senses.height < PHONE.height + 1;
      }
      await until(isAllInSight);
      assert.ok((await box('.adjacent')).width >= 60);
      const target = await box('[aria-label="west player 1"]');
      assert.ok(Math.min(target.width, target.height) >= 36);
      const tick = await tickOf(page);
      // In Firefox, Playwright's own click scrolls the button to the middle.
      const forward = await box('[aria-label="Round forward"]');
      await page.mouse.click(forward.x + forward.width / 2, forward.y + forward.height / 2);
      assert.deepEqual([await tickOf(page), await isAllInSight()], [tick + 8, true]);
    });
  });
}

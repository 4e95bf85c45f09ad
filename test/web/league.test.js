import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { scratch } from '../support/cli.js';
import { chaser, ROSTER, readLinks, startLeague } from '../support/league.js';
import { until } from '../support/until.js';
import { alert, button, clipboard, downloadFrom, inChromium, openPage, tickOf } from './support.js';

const MARKUP = '<img src=x> & <b>co';
const PHONE = { viewport: { width: 340, height: 600 }, isMobile: true, hasTouch: true, colorScheme: 'dark' };

const keyOf = (link) => link.split('#key=')[1];
const region = (page, name) => page.getByRole('region', { name, exact: true });
const link = (page, name) => page.getByRole('link', { name, exact: true });
const tile = (page, name) =>
  page.locator('.tile', { has: page.getByText(name, { exact: true }) }).locator('b');
const sees = (within, text) => within.getByText(text).first().waitFor();
const hasFocus = (locator) => locator.evaluate((element) => element === document.activeElement);
const textFile = (name, text) => ({ name, mimeType: 'text/plain', buffer: Buffer.from(text) });
const setUp = (league, settings) => league.call(league.instructor, 'POST /api/instructor/settings', settings);
const aliasOf = async (league, id) => (await league.call(league.links.get(id), 'GET /api/me')).alias;

/** Saves waiting for the page's next update. */
const update = (page) => page.evaluate(() => document.dispatchEvent(new Event('visibilitychange')));

/** By keyboard. */
async function choose(page, label, files) {
  const [chooser] = await Promise.all([page.waitForEvent('filechooser'), button(page, label).press('Enter')]);
  await chooser.setFiles(files);
}

async function drop(page, path) {
  const session = await page.context().newCDPSession(page);
  const data = { items: [], files: [path], dragOperationsMask: 1 };
  for (const type of ['dragEnter', 'dragOver', 'drop'])
    await session.send('Input.dispatchDragEvent', { type, x: 200, y: 200, data });
}

async function assertSound(page) {
  assert.equal(await page.locator('img[src=x]').count(), 0);
  const width = await page.evaluate(() => document.documentElement.scrollWidth);
  assert.ok(width <= page.viewportSize().width, `the page is ${width} wide`);
}

test(
  'a student uploads, is refused, goes back, challenges and studies their losses',
  inChromium,
  async (t) => {
    const league = await startLeague(t, { isPaused: true });
    const own = league.links.get('1001');
    await league.upload(
      league.links.get('1002'),
      'team.js',
      chaser('Rivals', 'if (view.tick < 8) log("theirs")'),
    );
    const page = await openPage(t, league.url);
    const sent = [];
    page.on('request', (request) => sent.push(request.url(), request.headers().referer ?? ''));
    await page.goto(own);
    const verdict = page.locator('.verdict');

    await t.test('the link leaves the address, and outlasts a reload', async () => {
      await sees(page, 'Student A');
      assert.equal(new URL(page.url()).hash, '#me');
      await page.reload();
      await button(page, 'Copy a submit command').click();
      assert.equal(await clipboard(page), `gridsoccer submit mine.py --to "${own}"`);
    });

    await t.test('a file is accepted, and a faulty one is refused with its line', async () => {
      const first = chaser(MARKUP, 'if (view.tick < 8) log("ours")').replace(
        'act(view)',
        'gameOver() { throw new Error("private words"); }, act(view)',
      );
      await choose(page, 'Choose files', textFile('mine.js', first));
      await sees(verdict, `${MARKUP} is accepted as version 1`);
      await choose(page, 'Choose files', textFile('mine.js', chaser('Broken', 'view.no.such')));
      await sees(verdict, 'Refused');
      assert.match(await verdict.textContent(), /mine\.js:3:\d+: TypeError.*Version 1 plays on/s);
      await assertSound(page);
    });

    await t.test(
      "a folder is picked or dropped without its tools' files, and several files go together",
      async () => {
        const team = `import { name } from './name.js';\n${chaser('NAME').replace('"NAME"', 'name')}`;
        const named = (name) => `export const name = '${name}';`;
        const large = Buffer.alloc(21_000_000);
        const tools = { 'node_modules/large.bin': large, 'env/pyvenv.cfg': '', 'env/lib/large.bin': large };
        const folder = (name) => scratch(t, { 'team.js': team, 'name.js': named(name), ...tools });
        await choose(page, 'Choose a folder', folder('Picked'));
        await sees(verdict, 'Picked is accepted as version 2');
        await drop(page, folder('Dropped'));
        await sees(verdict, 'Dropped is accepted as version 3');
        await choose(page, 'Choose files', [textFile('team.js', team), textFile('name.js', named('Loose'))]);
        await sees(verdict, 'Loose is accepted as version 4');
        await drop(page, scratch(t, { 'team.js': team, 'weights.bin': large }));
        assert.match(await alert(page), /the limit is 20 MB\. The largest file is .*weights\.bin/);
      },
    );

    await t.test('going back keeps the focus', async () => {
      await button(page, 'Play version 1').press('Enter');
      await page.getByRole('heading', { name: MARKUP }).waitFor();
      assert.equal(await button(page, 'Play version 1').textContent(), 'Playing');
      assert.ok(await hasFocus(button(page, 'Play version 1')));
    });

    await t.test(
      'a challenge is watched with their own notes and faults, which a visitor lacks',
      async () => {
        await setUp(league, { isPaused: false });
        await page.getByLabel('Opponent').selectOption(await aliasOf(league, '1002'));
        await button(page, 'Challenge').press('Enter');
        const game = region(page, 'Challenges').getByRole('link');
        assert.match(await game.textContent(), /Rivals.*challenge.*private words/s);
        await game.press('Enter');
        await page.locator('.pitch').waitFor();
        await page.keyboard.press('End');
        assert.match(await alert(page), /private words/);
        const notes = await region(page, 'Goals and logs').textContent();
        assert.deepEqual([notes.includes('ours'), notes.includes('theirs')], [true, false]);

        await button(page, 'Copy link').click();
        const visitor = await openPage(t, await clipboard(page));
        assert.equal(await tickOf(visitor), await tickOf(page));
        assert.doesNotMatch(
          await visitor.locator('body').textContent(),
          /private words|ours|theirs|Student A/,
        );
        await page.goBack();
        await until(() => hasFocus(game));
      },
    );

    await t.test('the analysis of their losses opens a moment', async () => {
      const losses = `GET /api/teams/${await aliasOf(league, '1001')}/games?outcome=lost`;
      await until(
        async () => (await league.call(own, losses)).games.filter(({ rated }) => rated).length >= 6,
      );
      await setUp(league, { isPaused: true });
      const [reply] = await Promise.all([
        page.waitForResponse('**/analysis'),
        button(page, 'Analyze my losses').press('Enter'),
      ]);
      const { report, games } = await reply.json();
      await button(page, 'Watch a typical moment').first().press('Enter');
      assert.equal(await tickOf(page), report.findings[0].tick);
      assert.match(page.url(), new RegExp(`#game=${games[0]}&`));
      await link(page, '← Back').click();
      await page.getByRole('img', { name: /^From \S+ to \S+$/ }).waitFor();
      await button(page, 'Losses only').click();
      const outcomes = () => region(page, 'Games').locator('.result').allTextContents();
      await until(async () => /^(Lost \d–\d)+$/.test((await outcomes()).join('')));
      await page.setViewportSize(PHONE.viewport);
      await assertSound(page);
    });

    await t.test('after the deadline an upload is turned away', async () => {
      await setUp(league, { deadline: '2020-03-05 23:59 UTC' });
      await choose(page, 'Choose files', textFile('late.js', chaser('Late')));
      await sees(region(page, 'Upload'), 'the deadline was 2020-03-05 23:59 UTC');
      await sees(tile(page, 'Deadline'), 'Passed');
      await sees(verdict, 'It arrived after your deadline');
    });

    await t.test(
      'the key stays on the device only on request, and is in no address or referrer',
      async () => {
        const stored = () => page.evaluate(() => [localStorage, sessionStorage].map(Object.values));
        assert.deepEqual(await stored(), [[], [keyOf(own)]]);
        await page.getByLabel('Stay signed in').check();
        const tab = await page.context().newPage();
        await tab.goto(new URL('#me', league.url).href);
        await sees(tab, 'Student A');
        await button(page, 'Sign out').click();
        await sees(page, 'Your link is your sign-in');
        assert.deepEqual(await stored(), [[], []]);
        assert.ok(sent.some((text) => text.includes('api/me/uploads')));
        assert.ok(!sent.join().includes(keyOf(own)));
      },
    );
  },
);

test('on a phone, the ladder moves by itself and keeps the focus and the scroll', inChromium, async (t) => {
  const league = await startLeague(t, { isPaused: true });
  await league.upload(league.links.get('1001'), 'team.js', chaser(MARKUP));
  await league.upload(
    league.links.get('1002'),
    'team.js',
    chaser('Zoë'.repeat(9), 'if (view.player > 1) return "N"'),
  );
  const page = await openPage(t, league.url, PHONE);
  // As in Safari, where a row that is moved loses the focus.
  await page.evaluate(() => delete Element.prototype.moveBefore);
  const rows = page.locator('.standings tbody tr');
  const row = rows.filter({ hasText: MARKUP });
  const place = () => row.evaluate(({ sectionRowIndex }) => sectionRowIndex);
  const scroll = () => page.evaluate(() => scrollY);
  await sees(row, 'placing');
  await row.getByRole('link').focus();
  await page.evaluate(() => scrollTo(0, 300));
  const before = await place();
  await setUp(league, { isPaused: false });
  await until(async () => (await place()) !== before);
  assert.ok(await hasFocus(row.getByRole('link')));
  assert.equal(await scroll(), 300);

  const games = `GET /api/teams/${await aliasOf(league, '1001')}/games`;
  await until(async () => (await league.call(undefined, games)).more);
  await setUp(league, { isPaused: true });
  await update(page);
  await region(page, 'Featured game').locator('.pitch').waitFor();
  await sees(rows.filter({ hasText: 'Interrupting Cows' }), 'built in');
  assert.doesNotMatch(await page.content(), /Student [A-D]|example\.edu/);
  await assertSound(page);

  await page.keyboard.press('Enter');
  await button(page, 'Older').press('Enter');
  await sees(page, 'Page 2');
  const figures = async () => [
    await tile(page, 'Rank').textContent(),
    await tile(page, 'Rating').textContent(),
  ];
  await assertSound(page);
  // A round that was under way may still end after the pause.
  await until(async () => {
    const onPage = await figures();
    await page.goBack();
    await until(() => hasFocus(row.getByRole('link')));
    assert.equal(await scroll(), 300);
    const onLadder = await row.locator('td b').allTextContents();
    if (String(onLadder) === String(onPage)) return true;
    await page.goForward();
    return false;
  });

  await page.getByLabel('Find a team').fill('zoe');
  await until(async () => (await rows.count()) === 1);
  await button(page, 'Go to games').press('Enter');
  await page.keyboard.press('Enter');
  await page.getByLabel('Timeline').waitFor();
  await assertSound(page);
  await page.goto(new URL('#team=nobody', league.url).href);
  assert.match(await alert(page), /no team has that alias/);
  await league.stop();
  await update(page);
  await sees(page, 'The league cannot be reached');
});

test('an instructor runs the class', inChromium, async (t) => {
  const league = await startLeague(t, { isPaused: true });
  const own = league.links.get('1001');
  await league.upload(own, 'team.js', chaser('Student A United'));
  const page = await openPage(t, league.instructor, { timezoneId: 'Asia/Tokyo' });
  page.on('dialog', (question) => question.accept());
  const dialog = page.getByRole('dialog');
  const manage = button(page.getByRole('listitem').filter({ hasText: '1001' }), 'Manage');
  const names = async () =>
    (await league.call(undefined, 'GET /api/standings')).standings.map(({ name }) => name);
  async function save(name, value) {
    const form = page.getByRole('form', { name });
    await form.getByLabel(name).fill(value);
    // An update must leave what has been typed.
    await Promise.all([page.waitForResponse('**/api/instructor'), update(page)]);
    await Promise.all([
      page.waitForResponse((reply) => reply.request().method() === 'POST'),
      form.getByLabel(name).press('Enter'),
    ]);
    return form.locator('[role=alert], [role=status]:not(:empty)').textContent();
  }

  await t.test('sees who has not uploaded', async () => {
    await button(page, 'No team yet (2)').click();
    await button(page, 'Copy these names').click();
    assert.equal(await clipboard(page), 'Student B\nStudent C\nStudent D');
    await button(page, 'No team yet (2)').click();
  });

  await t.test('sets a deadline and an extension in their own time zone', async () => {
    assert.equal(await save('Deadline', '2020-03-05T09:00'), 'Saved.');
    const { deadline } = await league.call(undefined, 'GET /api/league');
    assert.equal(new Date(deadline.at).toISOString().slice(0, 16), '2020-03-05T00:00');
    await manage.press('Enter');
    assert.match(await save('Extension', '2020-03-01T09:00'), /must end after the deadline/);
    assert.equal(await save('Extension', '2090-03-01T09:00'), 'Saved.');
    assert.equal((await league.call(own, 'GET /api/me')).deadline.text, '2090-03-01 09:00 Asia/Tokyo');
    await button(dialog, 'Remove').click();
    await until(async () => (await dialog.getByLabel('Extension').last().inputValue()) === '');
    await sees(page, 'last upload late');
    assert.equal(await save('Extension', '2090-03-01T09:00'), 'Saved.');
  });

  await t.test('renames, disqualifies and reinstates a team', async () => {
    await sees(dialog, 'This name is withheld');
    assert.equal(await save('Public name', MARKUP), 'Saved.');
    await button(dialog, 'Disqualify').press('Enter');
    await sees(dialog, 'The team is disqualified');
    assert.deepEqual(await names(), []);
    await page.keyboard.press('Enter');
    await sees(dialog, 'The team is reinstated');
    assert.deepEqual(await names(), [MARKUP]);
  });

  await t.test("replaces a student's link, which signs out whoever had it", async () => {
    const student = await openPage(t, own, PHONE);
    await sees(student, 'Student A');
    await button(dialog, 'Replace link').click();
    assert.equal(await page.locator('.secret').textContent(), readLinks(league.dir).get('1001'));
    await update(student);
    await sees(student, 'This link does not work');
    await student.goto(readLinks(league.dir).get('1001'));
    await sees(student, 'Student A');
    await page.keyboard.press('Escape');
    await page.locator('.secret').waitFor({ state: 'detached' });
    await page.keyboard.press('Escape');
    await until(() => hasFocus(manage));
  });

  await t.test('updates the roster, and saves the links', async () => {
    await choose(page, 'Update the roster', textFile('class.csv', ''));
    assert.match(await alert(page), /class\.csv/);
    const roster = ROSTER.replace('Student B,1002,b@', `${MARKUP},1005,e@`);
    await choose(page, 'Update the roster', textFile('class.csv', roster));
    await sees(page, `Added: ${MARKUP}. Removed: Student B.`);
    const { text } = await downloadFrom(page, 'Save the links');
    assert.equal(text, readFileSync(join(league.dir, 'private/links.csv'), 'utf8'));
    await page.setViewportSize(PHONE.viewport);
    await assertSound(page);
  });

  await t.test('replaces their own link, stays signed in, and resumes and pauses the games', async () => {
    await button(page, 'Replace my link').click();
    const fresh = await page.locator('.secret').textContent();
    assert.equal((await league.request(league.instructor, 'GET /api/instructor')).status, 401);
    await page.reload();
    await button(page, 'Resume the games').click();
    await sees(page, 'The games go on');
    assert.equal((await league.call(fresh, 'GET /api/instructor')).isPaused, false);
    await button(page, 'Pause the games').click();
    await sees(tile(page, 'State'), 'Paused');
  });
});

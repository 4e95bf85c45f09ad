import assert from 'node:assert/strict';
import { join } from 'node:path';
import { test } from 'node:test';
import { pathToFileURL } from 'node:url';
import { PYTHON } from '../programs/support.js';
import { runJson, scratch } from '../support/cli.js';
import { filesIn, zipOf } from '../support/downloads.js';
import { publishedIn } from '../support/published.js';
import { readCsv, readResult } from '../support/tournament.js';
import { inChromium, openPage } from '../web/support.js';

/** No alias has a vowel, so none can spell this. */
const MARKER = /oaeiu|9090\d{3}/i;
const SEED = 424242;

const team = (act, more = '') => `export default {
  name: 'oaeiu name', description: 'oaeiu description', author: 'oaeiu author',
  params: { oaeiuParam: { value: 'oaeiuA', choices: ['oaeiuA', 'oaeiuB'] } },
  create: (context) => ({ ${more} act: function oaeiuFunction(view) { ${act} } }),
};`;
const CHASE =
  "console.log('oaeiu log'); context.draw.label(view, 'oaeiu drawing'); return view.ballDirection;";

const notebook = (...cells) =>
  JSON.stringify({
    nbformat: 4,
    metadata: { authors: [{ name: 'oaeiu' }] },
    cells: cells.map((source) => ({ cell_type: 'code', id: 'oaeiu', source, outputs: [{ text: 'oaeiu' }] })),
  });

/** By file name. The first five load. */
const WORK = {
  'oaeiu plays.js': team(CHASE, "gameOver() { throw Error('oaeiu at the end'); },"),
  'oaeiu throws.js': team("throw Object.assign(Error('/Users/oaeiu/q.pkl'), { name: 'oaeiuError' });"),
  'oaeiu answers.js': team("return 'oaeiu answer';"),
  'oaeiu violates.js': team("process.binding('oaeiu');"),
  'oaeiu hangs.js': team('for (;;);'),
  'oaeiu syntax.js': 'oaeiu oaeiu {{',
  'oaeiu import.js': "export { default } from './oaeiu missing.js';",
  'oaeiu loading.js': "throw Error('oaeiu loading'); export default {};",
  'oaeiu latin.js': Buffer.from('oaeiué {{', 'latin1'),
  'oaeiu report.pdf': '%PDF oaeiu',
  'oaeiu damaged.zip': 'oaeiu',
  'oaeiu several.zip': zipOf({ 'oaeiu a.js': team(CHASE), 'oaeiu b.js': team(CHASE) }),
  'oaeiu packed.7z': '7z oaeiu',
  'oaeiu notes.ipynb': notebook('!pip install oaeiu', 'print("oaeiu")'),
};
const numberOf = (index) => 9090100 + index;
const eachWork = (place, work = WORK) =>
  Object.fromEntries(Object.entries(work).map(([file, content], index) => [place(file, index), content]));
const canvas = (work) =>
  zipOf(
    eachWork(
      (file, index) => `oaeiu${'abcdefghijklmn'[index]}_LATE_${numberOf(index)}_9090999_${file}`,
      work,
    ),
  );
const ROSTER = `Student,ID,SIS Login ID,Section,Group\nPoints Possible,,,,\n${[...'abcdefghijklmno']
  .map((letter, index) => `"Oaeiu, ${letter}",${numberOf(index)},oaeiu${letter}@oaeiu.edu,oaeiu section,\n`)
  .join('')}"Oaeiu, absent",9090199,,,\n`;
const DECISIONS = `${numberOf(0)}: { comment: oaeiu, showName: oaeiu old name }
${numberOf(11)}: { use: oaeiu a.js, comment: oaeiu }
${numberOf(14)}: { use: oaeiu mailed.js }
`;
const submitters = Object.keys(WORK).map(
  (_, index) =>
    `submission_${numberOf(index)}:\n  :submitters:\n  - :name: Oaeiu ${index}\n    :sid: '${numberOf(index)}'\n    :email: oaeiu${index}@oaeiu.edu\n`,
);

const CLASSES = {
  'a Canvas download': [{ 'oaeiu.zip': canvas() }, ['oaeiu.zip']],
  'a Canvas download with a roster, in Swiss rounds': [
    { 'oaeiu.zip': canvas(), 'oaeiu.csv': ROSTER, 'oaeiu.yml': DECISIONS, 'oaeiu mailed.js': team(CHASE) },
    ['oaeiu.zip', '--roster', 'oaeiu.csv', '--decisions', 'oaeiu.yml', '--format', 'swiss', '--rounds', 3],
  ],
  'a Moodle download': [
    eachWork((file, index) => `oaeiu/Oaeiu ${index}_${numberOf(index)}_assignsubmission_file/${file}`),
    ['oaeiu'],
  ],
  'a Gradescope download': [
    {
      ...eachWork((file, index) => `oaeiu/submission_${numberOf(index)}/${file}`),
      'oaeiu/submission_metadata.yml': submitters.join(''),
    },
    ['oaeiu'],
  ],
  'GitHub clones': [
    eachWork((file, index) => `oaeiu-submissions/oaeiu-oaeiu${index}/${file}`),
    ['oaeiu-submissions'],
  ],
  'a class folder with a parameter set, and a thief': [
    {
      ...eachWork((file) => `oaeiu/${file}`),
      'oaeiu/oaeiu thief.js': "export { default } from './oaeiu plays.js';",
    },
    ['oaeiu', '--names', 'hide', '--set', 'oaeiu plays.js:oaeiuParam=oaeiuB'],
  ],
};

async function hold(t, files, args) {
  const cwd = scratch(t, files);
  const brief = ['--games', 2, '-p', 1, '-s', SEED, '--jobs', 1, '--turn-ms', 100, '--all-replays'];
  await runJson(['tournament', ...args, 'kickers', '--out', 'results', ...brief], { cwd });
  return cwd;
}

function assertNoMarkerOrSeed(cwd) {
  const seeds = new Set([SEED, ...readCsv(cwd, 'private/games.csv').map(({ seed }) => seed)]);
  const secret = new RegExp(`${MARKER.source}|\\b(${[...seeds].join('|')})\\b|"seed":\\d`, 'i');
  const files = publishedIn(cwd);
  assert.ok(files.some(([path]) => path.startsWith('site/games/')));
  for (const [path, text] of files) assert.equal(secret.exec(text)?.[0], undefined, path);
}

for (const [title, [files, args]] of Object.entries(CLASSES)) {
  test(`nothing that was written in ${title} is published, and the organiser has it all`, async (t) => {
    const cwd = await hold(t, files, args);
    assertNoMarkerOrSeed(cwd);
    assert.match(readResult(cwd, 'private/games.csv'), /oaeiu.*\/Users\/oaeiu\/q\.pkl/);
    assert.match(readResult(cwd, 'private/students.csv'), /oaeiu missing\.js/);
    const front = readResult(cwd, 'site/index.html');
    for (const sentence of ['does not compile', 'is not in UTF-8', 'for a violation', 'It plays once'])
      assert.ok(front.includes(sentence), sentence);
  });
}

test("nor is a Python team's class, file, notebook or error", PYTHON, async (t) => {
  const code = `from gridsoccer import Team
class OaeiuError(Exception): pass
class Oaeiu(Team):
    def act(self, view):
        print("oaeiu log")
        raise OaeiuError("oaeiu words")
`;
  const cwd = await hold(
    t,
    {
      'a.zip': canvas({
        'oaeiu.py': code,
        'oaeiu.ipynb': notebook('!pip install oaeiu', code),
        'oaeiu needs.py': `import oaeiu\n${code}`,
      }),
    },
    ['a.zip', '--trust'],
  );
  assertNoMarkerOrSeed(cwd);
  assert.equal(readCsv(cwd, 'games.csv')[0].faultMessage, 'its code failed with an error');
});

test(
  'a public replay opens with `replay` and in the viewer, and is kept by the next run',
  inChromium,
  async (t) => {
    const args = ['a.zip', 'kickers', '--out', 'results', '--games', 2, '-p', 1];
    const cwd = scratch(t, { 'a.zip': canvas({ 'mine.js': team(CHASE) }) });
    await runJson(['tournament', ...args], { cwd });
    const site = join(cwd, 'results/site');
    const before = filesIn(site);
    const [name] = Object.keys(filesIn(join(site, 'games')));
    const { ticks, seed } = await runJson(['replay', join(site, 'games', name)], { cwd });
    assert.ok(readCsv(cwd, 'games.csv').some((game) => game.ticks === String(ticks)));
    assert.equal(seed, undefined);

    const page = await openPage(t, `${pathToFileURL(join(site, 'viewer.html'))}#${name.replace('.js', '')}`);
    await page.getByText(readCsv(cwd, 'private/students.csv')[0].alias).first().waitFor();
    assert.doesNotMatch(await page.locator('body').innerText(), /seed/i);

    await runJson(['tournament', ...args], { cwd });
    assert.deepEqual(filesIn(site), before);
  },
);

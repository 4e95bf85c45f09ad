import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { ROOT, run, runJson, scratch } from '../support/cli.js';
import { needs } from '../support/programs.js';
import { PATIENCE_MS } from '../support/until.js';
import {
  alert,
  button,
  complete,
  downloadFrom,
  hostStatically,
  markedLine,
  openPage,
  playSaved,
  problems,
  recordingOnShow,
  runTeam,
  settled,
  tickOf,
  write,
} from './support.js';

const withPython = needs('chromium', 'python3');

const ADDRESS = 'west=kickers&east=mine&seed=11&points=1&write=1';
const SETTINGS = ['-s', 11, '-p', 1];
const read = (path) => readFileSync(join(ROOT, path), 'utf8');
const STARTER = read('starters/team.py');

/** A team with these lines in `act`, the first of which is line 5. */
const pythonTeam = (lines, top = '') => `from gridsoccer import Team
${top}
class Testers(Team):
    def act(self, view):
        ${lines.replaceAll('\n', '\n        ')}
        return view.ball_direction
`;

/** Leans on all that must be alike, and leaves state wherever it can for the next game to find. */
const FUSSY = `import builtins, enum, json, os, random, sys
from gridsoccer import COMPASS, Team

class Move(str, enum.Enum):
    KICK = "KICK"

json.games = builtins.games = getattr(json, "games", 0) + getattr(builtins, "games", 0) + 1
os.environ["GAMES"] = os.environ.get("GAMES", "") + "x"
wildness = random.random() / 4

class Fussy(Team):
    name = "Fußball"
    turns = []

    def __init__(self):
        self.chance = random.Random()
        print(json.games, os.environ["GAMES"], self.field, self.rules, self.points, file=sys.stderr)

    def act(self, view):
        if json.games > 1 or os.environ["GAMES"] != "x":
            return "STAY"
        self.turns.append(view)
        if len(self.turns) < 20:
            print("é", view.player, view.opponents, random.gauss(0, 1) > 0, end="")
            self.draw.line((view.x, view.y), (0, 0), "red")
            self.draw.label((view.x, view.y), len(self.turns))
            self.draw.heat({(1, 2): 3, (4, 5): 6})
            self.draw.square((float("nan"), 1))
        if self.chance.random() < wildness:
            return random.choice(COMPASS)
        ball = view.adjacent_ball
        return view.ball_direction if not ball else Move.KICK if "W" in ball else "SE" if ball == "E" else "E"

    def game_over(self):
        print(len(self.turns), "turns")
`;

/** Downloads the editor's team, and returns its path. */
async function saveTeam(t, page) {
  const { name, text } = await downloadFrom(page, 'Download');
  return join(scratch(t, { [name]: text }), name);
}

async function assertSameAsCommandLine(t, page, west = 'kickers') {
  const file = await saveTeam(t, page);
  const { playback } = await playSaved(t, [west === 'mine' ? file : west, file, ...SETTINGS]);
  assert.equal(playback.result.ending, 'points');
  assert.deepEqual(await recordingOnShow(page), playback.recording);
  return playback.recording;
}

// Python takes seconds to start, so these share one page.
test('Python on the exported site', withPython, async (t) => {
  const folder = join(scratch(t), 'site');
  assert.equal((await run(['studio', '--out', folder])).status, 0);
  const { url, requests } = await hostStatically(t, folder);
  const page = await openPage(t, `${url}#west=kickers&east=wall&points=1`);
  const loads = () => requests.filter((path) => path.endsWith('python.js')).length;
  await settled(page);

  await t.test('is loaded only when it is chosen, and says so if that fails', async () => {
    assert.equal(loads(), 0);
    const requested = new Promise((resolve) => page.route('**/python.js', resolve));
    await page.goto(`${url}#${ADDRESS}&language=python`);
    await page.getByRole('status').getByText('Loading Python').waitFor();
    await page.route('**/python.js', (route) => route.abort());
    await (await requested).abort();
    assert.match(await alert(page), /Python could not be loaded from .*course\/python\.js/);
    await page.unroute('**/python.js');
    await button(page, 'Run').click();
    await settled(page);
    assert.equal(await page.getByRole('alert').count(), 0);
  });
  const [, worker] = page.frames();
  let startersGame;

  await t.test("the starter plays the command line's game", async (t) => {
    assert.deepEqual(await downloadFrom(page, 'Download'), { name: 'team.py', text: STARTER });
    startersGame = await assertSameAsCommandLine(t, page);
  });

  await t.test("the tutorial's teams play the command line's games", async (t) => {
    const blocks = read('docs/tutorial.md').matchAll(/```python\n(.*?)```/gs);
    const teams = Array.from(blocks, ([, code]) => code).filter((code) => /^class .*\(Team\)/m.test(code));
    assert.ok(teams.length > 0);
    for (const team of teams) {
      await runTeam(page, team);
      await assertSameAsCommandLine(t, page);
      assert.deepEqual(await problems(page), []);
    }
  });

  await t.test('chance, logs and drawings are alike, and nothing carries from game to game', async (t) => {
    await runTeam(page, FUSSY);
    await assertSameAsCommandLine(t, page);
    const { notes } = await recordingOnShow(page);
    assert.match(notes[0].log[0], /^1 x Field/);
    assert.deepEqual(
      notes[1].marks.map(({ kind }) => kind),
      ['line', 'label', 'heat'],
    );

    await button(page, 'Compare').click();
    const file = await saveTeam(t, page);
    const { wins, losses, draws } = await runJson([
      'compare',
      file,
      'kickers',
      '--games',
      100,
      '--jobs',
      1,
      ...SETTINGS,
    ]);
    await page.locator('.comparison[aria-busy=false]').waitFor();
    await page.getByText(`Won ${wins}, lost ${losses} and drew ${draws} of 100`).waitFor();
    await button(page, 'Close the comparison').click();
  });

  await t.test('the two sides share nothing when the team plays itself', async (t) => {
    await page.getByLabel('West team').selectOption('mine');
    await settled(page);
    await assertSameAsCommandLine(t, page, 'mine');
    await page.getByLabel('West team').selectOption('kickers');
  });

  await t.test('errors are shown on their lines', async () => {
    await write(page, pythonTeam('x = = 2'));
    await markedLine(page, 'x = = 2');
    await write(
      page,
      pythonTeam('if view.bal_distance: return "kick"').replace('return view', 'if view.x: return view'),
    );
    assert.deepEqual(await problems(page), [
      'Line 4: act can end without an action. Is a return missing?',
      "Line 5: 'kick' is not an action. Did you mean KICK?",
      'Line 5: A view has no bal_distance. Did you mean ball_distance?',
    ]);
    await write(page, pythonTeam('pass').replace('act', 'atc'));
    assert.deepEqual(await problems(page), ['Line 4: The game never calls atc. Did you mean act?']);

    for (const [source, message, line] of [
      [pythonTeam('if True'), /cannot be loaded.*team\.py:5: SyntaxError: expected ':'/, 'if True'],
      [pythonTeam('pass', 'nothing.here'), /cannot be loaded.*team\.py:2: NameError/, 'nothing.here'],
      [pythonTeam('pass', 'import numpy'), /team\.py:2: .*the studio has no module 'numpy'/, 'numpy'],
      [pythonTeam('if view.tick > 20: 1 / 0'), /tick 2\d, for a crash.*team\.py:5: ZeroDivision/, '1 / 0'],
      [pythonTeam('return "west"'), /invalid action.*team\.py:5: act answered 'west'/, '"west"'],
      [
        pythonTeam('open("/tmp/notes", "w")'),
        /team\.py:5: .*Read-only file system.*in the studio a team cannot write files/,
        'open(',
      ],
      [pythonTeam('bytearray(300_000_000)'), /team\.py:5: used more than 256 MB/, 'bytearray'],
      [pythonTeam('os._exit(3)', 'import os'), /for a crash.*team\.py:5: .*exit\(3\)/, '_exit'],
      [
        pythonTeam('deeper(0)', 'import functools; deeper = functools.cache(lambda n: deeper(n + 1))'),
        /for a crash.*team\.py:2: /,
        'lambda',
      ],
      ['team = 1', /must define a subclass of gridsoccer\.Team/],
    ]) {
      await runTeam(page, source);
      assert.match(await page.getByRole('alert').first().textContent(), message);
      if (line) await markedLine(page, line);
    }
  });

  await t.test('a team has no way to the network or to JavaScript', async () => {
    await runTeam(page, pythonTeam(`urllib.request.urlopen("${url}leak")`, 'import urllib.request'));
    assert.match(await alert(page), /for a violation.*team\.py:5: reached for the network/);
    for (const module of ['js', 'pyodide.http', 'pyodide_js']) {
      await runTeam(page, pythonTeam('pass', `import ${module}`));
      assert.match(await alert(page), /the studio has no module/);
    }
    assert.ok(!requests.some((path) => path.includes('leak')));
  });

  await t.test('an endless loop forfeits on its line, even if it catches everything', async () => {
    const loop = 'while view.tick >= 50:\n    try: time.sleep(9)\n    except: pass';
    await runTeam(page, pythonTeam(`print("turn", view.tick)\n${loop}`, 'import time'));
    assert.match(await alert(page), /tick 5[01], for a timeout.*team\.py:6: act took more than 1000 ms/);
    await markedLine(page, 'while view.tick');
    const { notes, result } = await recordingOnShow(page);
    assert.deepEqual(notes.at(-1).log, [`turn ${result.fault.tick}`]);

    await runTeam(page, STARTER);
    assert.deepEqual(await recordingOnShow(page), startersGame);
  });

  await t.test('all of that took one load and one worker', () => {
    assert.equal(loads(), 1);
    assert.ok(page.frames().includes(worker));
  });

  await t.test('the editor completes the team, the view, the actions and the kit', async () => {
    await write(page, 'from gridsoccer import Team\nclass A(Team):\n    ');
    await complete(page, 'def point_w', 'point_won');
    await complete(page, ' view.ball_dis', 'ball_distance');
    await complete(page, '; self.draw.he', 'heat');
    await complete(page, '; self.kicks = self.kic', 'kicks');
    await complete(page, '; view.around["W"] in ("ball", "te', 'teammate');
    await complete(page, '"); a = "KI', 'KICK');
    await complete(page, '"; COMP', 'COMPASS');
    await complete(page, '; kit.ball_tr', 'ball_tracker');
    await complete(page, '; walk_t', 'walk_to');
    assert.deepEqual((await downloadFrom(page, 'Download')).text.split('\n'), [
      'from gridsoccer import Team, COMPASS',
      'from gridsoccer.kit import walk_to',
      'class A(Team):',
      '    def point_won(self) -> None: view.ball_distance; self.draw.heat; self.kicks = self.kicks; view.around["W"] in ("ball", "teammate"); a = "KICK"; COMPASS; kit.ball_tracker; walk_to',
    ]);
  });

  await t.test('a loop that Python cannot interrupt forfeits too, and the page stays alive', async () => {
    await write(page, pythonTeam('if view.tick >= 50: sum(itertools.repeat(0))', 'import itertools'));
    await button(page, 'Run').click();
    await button(page, 'Step forward').click();
    assert.equal(await tickOf(page), 1);
    // Python starts twice more on the way.
    await page.getByRole('alert').waitFor({ timeout: 4 * PATIENCE_MS });
    assert.match(await alert(page), /forfeited at tick 5[01], for a timeout/);
  });
});

test("Pyodide's licence and Python's go with the site", () => {
  const licences = read('dist/web/licences.txt');
  assert.match(licences, /Mozilla Public License Version 2\.0/);
  assert.match(licences, /PYTHON SOFTWARE FOUNDATION LICENSE/);
});

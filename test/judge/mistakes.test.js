// A beginner's mistakes are shown at their lines, with the name that was probably meant.
import assert from 'node:assert/strict';
import { join } from 'node:path';
import { describe, test } from 'node:test';
import { compare, judgeGame } from '../../dist/node.js';
import { loadTeam, loadTeams } from '../../dist/run/load.js';
import { PYTHON, playOnce, pythonTeam, TCL, tclTeam, write } from '../programs/support.js';
import { ROOT } from '../support/cli.js';
import { gamesOf } from '../support/judge.js';

const limits = { turnMs: 300 };

/** The turn begins on line 8, and the helper's body on line 2. */
const team = (turn, helper = '', method = 'act') => `function helper(view: any) {
  ${helper}
}
export default {
  name: 'Mine',
  create: () => ({
    ${method}(view: any) { if (view.tick < 9) return 'STAY';
      ${turn}
    },
  }),
};`;
const NO_ACTION = 'but an action is N, NE, E, SE, S, SW, W, NW, KICK or STAY';

describe('in TypeScript', () => {
  for (const [what, source, message] of [
    [
      'a misspelt sense',
      team('return view.balDirection;'),
      `mine.ts:8:19: answered undefined, ${NO_ACTION}. There is no view.balDirection. Did you mean ballDirection?`,
    ],
    [
      'one that is taken apart',
      team('const { balDirection } = view;\nreturn balDirection;'),
      /^mine\.ts:8:15: .* Did you mean ballDirection\?$/,
    ],
    [
      'one that makes a throw',
      team('return view.oponents[0].direction;'),
      /^mine\.ts:8:\d+: TypeError: .* Did you mean opponents\?$/,
    ],
    [
      'an action in lower case',
      team("return 'kick';"),
      `mine.ts:8:7: answered "kick", ${NO_ACTION}. Did you mean KICK?`,
    ],
    [
      'one that a helper gives',
      team('return helper(view);', "return view.x > 0 ? 'west' : 'E';"),
      /^mine\.ts:2:3: answered "west"/,
    ],
    [
      'no return',
      team('helper(view);'),
      `mine.ts:7:5: answered undefined, ${NO_ACTION}. Is a return missing?`,
    ],
    ['no return in a helper', team('return helper(view);'), /^mine\.ts:1:1: .* Is a return missing\?$/],
    ['a thrown string', team('helper(view);', "if (view.x) throw 'boom';"), 'mine.ts:2:15: boom'],
    [
      'atc for act',
      team('', '', 'atc'),
      /^mine\.ts:7:5: create\(\) must return .* There is one named atc\. Did you mean act\?$/,
    ],
    [
      'an endless loop round others',
      team(
        'for (const a of [1, 2]) helper(view);\nouter: for (;;) for (const b of [1, 2]) continue outer;',
        'for (let i = 0; i < 99; i++);',
      ),
      'mine.ts:9:8: act took more than 300 ms',
    ],
    [
      'an endless loop inside another',
      team('for (const a of [1, 2]) helper(view);', 'do view.x; while (view.x > 0);'),
      'mine.ts:2:3: act took more than 300 ms',
    ],
  ]) {
    test(what, async (t) => {
      const { fault } = await judgeGame({
        west: write(t, { 'mine.ts': source }),
        east: 'kickers',
        seed: 1,
        limits,
      });
      if (typeof message === 'string') assert.equal(fault.message, message);
      else assert.match(fault.message, message);
    });
  }

  test("an endless loop's last logs are kept", async (t) => {
    const path = write(t, {
      'mine.ts': team("console.log('before');\nfor (let i = 0; ; i++) if (i < 2) console.log(i);"),
    });
    const { notes, result } = await gamesOf(t, await loadTeams([path, 'kickers']), { limits })();
    assert.deepEqual(notes, [{ side: 'west', tick: result.ticks, log: ['before', '0', '1'], marks: [] }]);
  });

  test('the line is the same against a program, and when trusted', PYTHON, async (t) => {
    const west = write(t, { 'mine.ts': team("return 'kick';") });
    for (const options of [{ east: join(ROOT, 'starters/team.py') }, { east: 'kickers', trust: true }])
      assert.match((await judgeGame({ west, seed: 1, ...options })).fault.message, /^mine\.ts:8:7: /);
  });

  test('a team that always errs forfeits every game of a run', async (t) => {
    const { forfeitsAgainst } = await compare(write(t, { 'mine.ts': team("return 'kick';") }), 'kickers', {
      games: 40,
    });
    assert.equal(forfeitsAgainst, 40);
  });

  test('a string thrown at the top, and a misspelt create, stop the load at their lines', async (t) => {
    await assert.rejects(
      loadTeam(write(t, { 'mine.ts': `\nthrow 'boom';\n${team('')}` })),
      /mine\.ts:2:1: boom$/,
    );
    const misspelt = team('').replace('create', 'craete');
    await assert.rejects(
      loadTeam(write(t, { 'mine.ts': misspelt })),
      /mine\.ts:6:3: .* Did you mean create\?$/,
    );
  });
});

describe('in Python', PYTHON, () => {
  for (const [turn, message] of [
    ['return view.bal_direction', /^mine\.py:4: AttributeError: .* Did you mean ball_direction\?$/],
    ['return "kick"', /^mine\.py:4: .* Did you mean KICK\?$/],
    ['return', /^mine\.py:4: .* Is a return missing\?$/],
    ['x = 0\nwhile True:\n    for y in range(9):\n        x += y', /^mine\.py:5: act took more than 300 ms$/],
  ]) {
    test(turn, async (t) => {
      assert.match((await playOnce(t, { 'mine.py': pythonTeam(turn) }, { limits })).fault.message, message);
    });
  }

  test('atc for act', async (t) => {
    const source = pythonTeam('pass').replace('def act', 'def atc');
    await assert.rejects(
      loadTeam(write(t, { 'mine.py': source })),
      /mine\.py:3: .* one named atc\. Did you mean act\?$/,
    );
  });
});

test('in Tcl, an action in lower case', TCL, async (t) => {
  assert.match(
    (await playOnce(t, { 'mine.tcl': tclTeam('return kick') })).fault.message,
    /^mine\.tcl:2: .* Did you mean KICK\?$/,
  );
});

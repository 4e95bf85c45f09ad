// Each of a beginner's mistakes is shown on its line, with the cure, and a sound team is accused of none.
import assert from 'node:assert/strict';
import { join } from 'node:path';
import { after, describe, test } from 'node:test';
import { Judge } from '../../dist/judge/judge.js';
import { settleLimits } from '../../dist/judge/limits.js';
import { packBuiltIn } from '../../dist/pack/built-in.js';
import { packTeam, pathOfBuiltIn } from '../../dist/pack/pack.js';
import { nameTeam } from '../../dist/run/load.js';
import { playOn } from '../../dist/run/runners.js';
import { PYTHON, write } from '../programs/support.js';
import {
  lineOfMistake,
  PYTHON_FAULTS,
  PYTHON_WARNINGS,
  SCRIPT_FAULTS,
  SCRIPT_WARNINGS,
} from '../support/beginners.js';
import { ROOT, run, scratch } from '../support/cli.js';
import { SHORT_GAME } from '../support/judge.js';

const judge = new Judge();
const limits = settleLimits();
after(() => judge.close());

const load = async (path) => nameTeam(await packTeam(path), judge, limits);

async function faultOf(path) {
  try {
    const game = { west: await load(path), east: packBuiltIn('cows'), settings: { ...SHORT_GAME, seed: 1 } };
    return (await playOn(judge, game, limits, 'result')).result.fault;
  } catch (error) {
    return error;
  }
}

for (const [file, needed, faults, warnings] of [
  ['mine.py', PYTHON, PYTHON_FAULTS, PYTHON_WARNINGS],
  ['mine.ts', {}, SCRIPT_FAULTS, SCRIPT_WARNINGS],
])
  describe(file, needed, () => {
    function assertShown(message, source, cure) {
      assert.match(message, new RegExp(`^${file}:${lineOfMistake(source)}:`));
      assert.match(message, cure);
    }
    for (const [what, [source, cure]] of Object.entries(faults))
      test(what, async (t) =>
        assertShown((await faultOf(write(t, { [file]: source }))).message, source, cure),
      );
    for (const [what, [source, cure]] of Object.entries(warnings))
      test(`a warning of ${what}`, async (t) => {
        const { warnings } = await load(write(t, { [file]: source }));
        assert.equal(warnings.length, 1);
        assertShown(warnings[0], source, cure);
      });
  });

test('sound teams in Python get no warning, and play', PYTHON, async (t) => {
  const source = `from gridsoccer import Param, Team
DEPTH = Param(2, min=1, max=3)
def act(view): return view.ball_direction
class Base(Team):
    def __init__(self, way): self.way = way
    def setup(self): pass
    def point_total(self): pass
    @staticmethod
    def act(view): return act(view)
class Base(Base):
    depth = DEPTH
    def __init__(self, way="W"):
        super().__init__(way)
        self.setup()
    def point_lost(self, *unused): pass
`;
  for (const path of [write(t, { 'mine.py': source }), join(ROOT, 'starters/team.py')]) {
    assert.deepEqual((await load(path)).warnings, []);
    assert.equal(await faultOf(path), undefined);
  }
});

test('sound scripts get no warning', async (t) => {
  const source = `import { teams } from 'gridsoccer';
    const pointLost = () => {};
    const near = (view) => view.opponent;
    export default { create: () => ({ kickOff() {}, pointTotal() {}, pointLost, pointWon(bonus = 1) {},
      act(view) { this.kickOff(); return near({ opponent: teams.cows }) && view.ballDirection; } }) };`;
  const builtIn = ['cows', 'wall', 'kickers'].map(pathOfBuiltIn);
  for (const path of [write(t, { 'mine.js': source }), join(ROOT, 'starters/team.ts'), ...builtIn])
    assert.deepEqual((await load(path)).warnings, []);
});

test('another team in the file does not lend its mistakes to the one that plays', PYTHON, async (t) => {
  const [source] = PYTHON_WARNINGS['a hook in camel case'];
  const path = write(t, { 'mine.py': `${source}class Other(Team):\n    def act(self, view): return "W"` });
  assert.deepEqual((await load(`${path}::Other`)).warnings, []);
});

test('a mistake in a base class in another file is shown there', PYTHON, async (t) => {
  const folder = scratch(t, {
    'team.py': 'from gridsoccer import Team\nfrom moves import Moves\nclass Mine(Moves, Team): pass',
    'moves.py': 'class Moves:\n    def act(view):\n        return "W"',
  });
  assert.match((await faultOf(folder)).message, /^moves\.py:2: .*`def act\(self, view\):`/);
});

test('games that share a process show the line, and --set says why a Param is unknown', PYTHON, async (t) => {
  const [source] = PYTHON_FAULTS['a Param in __init__'];
  const cwd = scratch(t, { 'mine.py': source });
  const compared = await run(['compare', 'mine.py', 'kickers', '--games', 40], { cwd });
  assert.match(compared.stdout, /forfeited 40 games.* mine\.py:4: TypeError.*class's body/);
  const refused = await run(['play', 'mine.py', 'kickers', '--set', 'depth=3'], { cwd });
  assert.match(refused.stderr, /warning: mine\.py:4: A Param works only.*\nerror: cannot set depth/);
});

// Nothing that a team in Python or Tcl makes or changes reaches another of its games.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { delimiter, dirname, join } from 'node:path';
import { test } from 'node:test';
import { seededRandom } from '../../dist/game/chance.js';
import { Batches, whyNeverBatched } from '../../dist/judge/batched/batches.js';
import { InProcess } from '../../dist/judge/in-process.js';
import { settleLimits } from '../../dist/judge/limits.js';
import { playSeparately } from '../../dist/judge/separate/game.js';
import { TeamProcesses } from '../../dist/judge/team-process/processes.js';
import { codeIn, jobFor } from '../../dist/run/jobs.js';
import { loadTeams } from '../../dist/run/load.js';
import { ROOT } from '../support/cli.js';
import { SHORT_GAME } from '../support/judge.js';
import { skipUnless } from '../support/programs.js';
import { PYTHON, idlingTeam as python, TCL, withNumpy, write } from './support.js';

const NUMPY = skipUnless(withNumpy, 'needs numpy');
if (withNumpy) process.env.PATH = dirname(withNumpy) + delimiter + process.env.PATH;

const LIMITS = settleLimits({ turnMs: 60_000, loadMs: 60_000, averageMs: 1000 });
/** Games of different lengths, so that some begin while others are under way. */
const TICK_LIMITS = [60, 160, 40, 120, 80, 100, 50];
const HELPER = 'import itertools\nturns = itertools.count()\ndef tick(): return next(turns)';

/**
 * Plays games together, as a judge does but with no second try, and then each alone, last first.
 * Returns why they could not share a process, if they could not.
 */
async function whyAloneOf(t, path) {
  const [east, west] = await loadTeams([path, 'kickers']);
  const games = TICK_LIMITS.map((tickLimit, seed) => ({
    west,
    east,
    settings: { ...SHORT_GAME, seed, scenario: { name: 'short', tickLimit } },
  }));
  const jobs = games.map((game) => jobFor(game, { west: LIMITS, east: LIMITS }, 'actions'));
  const teams = codeIn(games);
  const { signal: closing } = new AbortController();
  const hosts = { inProcess: new InProcess({}), processes: new TeamProcesses(closing), closing };
  t.after(() => hosts.processes.close());
  const batches = new Batches(hosts);
  const together = [];
  while (together.length < jobs.length) {
    const [left, wasKnown] = [jobs.slice(together.length), batches.whyAlone.has(east.id)];
    const played = batches.accepts(left[0], teams)
      ? await batches.play(left, teams)
      : [await playSeparately(left[0], teams, hosts)];
    if (wasKnown === batches.whyAlone.has(east.id)) together.push(...played);
  }
  for (const [index, job] of [...jobs.entries()].reverse()) {
    const { result, actions } = await playSeparately(job, teams, hosts);
    assert.equal(result.fault?.message, undefined);
    assert.ok(together[index], `game ${index} was left in doubt`);
    assert.equal(together[index].actions.join(''), actions.join(''), `game ${index} differs`);
  }
  await hosts.processes.close();
  return batches.whyAlone.get(east.id) ?? whyNeverBatched(east.code);
}

const pythonFile = (t, source) => write(t, { 'mine.py': source, 'helper.py': HELPER });

for (const path of ['starters/team.py', 'examples/searchers.py']) {
  test(`${path} shares a process`, PYTHON, async (t) => {
    assert.equal(await whyAloneOf(t, join(ROOT, path)), undefined);
  });
}

test("the tutorial's team shares a process", PYTHON, async (t) => {
  const [, source] = /```python\n(.*?)```/s.exec(readFileSync(join(ROOT, 'docs/tutorial.md'), 'utf8'));
  assert.equal(await whyAloneOf(t, pythonFile(t, source)), undefined);
});

// The judge runs the first tracker of a game in a shared process, and every answer here decides an action.
for (const [use, lines] of Object.entries({
  'on every turn': 'seen = self.tracker.locate(view), self.tracker.flight()',
  'with its squares now and then':
    'seen = self.tracker.locate(view), view.tick % 23 < 2 and self.tracker.squares()',
  'but for one turn': 'seen = view.tick // 2 != 17 and self.tracker.locate(view)',
  'twice on one turn': 'seen = [self.tracker.locate(view) for _ in range(1 + (view.tick // 2 == 17))]',
  'with a made-up view': 'seen = self.tracker.locate(view._replace(y=3) if view.tick // 2 == 17 else view)',
  'through copies':
    'self.tracker = copy.deepcopy(self.tracker) if view.tick % 37 < 2 else self.tracker; seen = self.tracker.locate(view)',
  'beside another': 'seen = self.second.locate(view), self.tracker.locate(view)',
})) {
  test(`a ball tracker that is asked ${use} answers as it does alone`, PYTHON, async (t) => {
    const source = `import copy
from gridsoccer import Team, kit
class Mine(Team):
    def __init__(self): self.tracker, self.second = kit.ball_tracker(self), kit.ball_tracker(self)
    def act(self, view):
        ${lines}
        digest = sum(place * ord(letter) for place, letter in enumerate(repr(seen)))
        return kit.turn(view.ball_direction, digest % 3 - 1)`;
    assert.equal(await whyAloneOf(t, pythonFile(t, source)), undefined);
  });
}

const ORDINARY = `import collections, copy, enum, functools, heapq, itertools, json, os, random, sys, typing
from abc import ABC, abstractmethod
from dataclasses import dataclass, field
from math import *
from operator import attrgetter
from pathlib import Path
from gridsoccer import Param, kit, play_game
import helper
class Role(enum.Enum):
    BACK = enum.auto()
    FRONT = enum.auto()
class Spot(typing.NamedTuple):
    x: int
@functools.total_ordering
@dataclass(frozen=True)
class Node:
    cost: float
    def __lt__(self, other): return self.cost < other.cost
@dataclass
class Memory:
    visits: typing.Dict[Spot, int] = field(default_factory=collections.Counter)
    role: Role = Role.BACK
class Base(ABC):
    def __init__(self): self._turns = 0
    @abstractmethod
    def mood(self, view): ...
def counted(function):
    @functools.wraps(function)
    def call(*args):
        call.count += 1
        return function(*args) + call.count
    call.count = 0
    return call
class Coach(Base):
    size = Param(2, min=1, max=3)
    def __init__(self, team: Team, tracker: "kit.BallTracker"):
        super().__init__()
        self.memory, self.tracker, self.queue = Memory(), tracker, []
        assert isinstance(tracker, kit.BallTracker) and type(self.size) is int
    @counted
    def mood(self, view):
        self._turns += 1
        memory = self.memory
        memory.role = random.choice(list(Role))
        memory.visits[Spot(view.x)._replace(x=view.y)] += 1
        heapq.heappush(self.queue, Node(sqrt(random.Random().random())))
        dir = getattr(self, "tracker").locate(copy.deepcopy(view)).x
        print("{} {}".format(self.__class__.__name__, {Node(1), Node(2)}), file=sys.stderr)
        best = min(self.queue, key=attrgetter("cost")).cost
        return dir + self._turns + memory.role.value + int(99 * best) + len(memory.visits) + helper.tick()
SIZE = len(open(os.path.join(os.path.dirname(__file__), "helper.py")).read() + Path(__file__).read_text())
if __name__ == "__main__":
    import argparse`;

test('a team that uses much of the standard library shares a process', PYTHON, async (t) => {
  const init = 'Team.__init__(self); self.coach = Coach(self, kit.ball_tracker(self))';
  assert.equal(
    await whyAloneOf(t, pythonFile(t, python(ORDINARY, 'self.coach.mood(view) % 3 == 0', init))),
    undefined,
  );
});

test("a team that could look into deepcopy's memo has a process for each game", PYTHON, async (t) => {
  const copied = 'class Box:\n    def __deepcopy__(self, memo): return self';
  for (const [top, idle, why] of [
    ['import copy', 'not copy.deepcopy([1], {})', /uses a memo/],
    [copied, 'False', /uses __deepcopy__/],
  ])
    assert.match(await whyAloneOf(t, pythonFile(t, python(top, idle))), why);
});

test('a generator that numpy makes with no seed follows the game, in any call', NUMPY, async (t) => {
  const draws = 'self.dice.random() + np.random.default_rng().random() + np.random.RandomState().rand()';
  const idle = `np.median(np.tanh(np.array([${draws}, np.random.rand()]) @ np.eye(2))).item() < 0.6`;
  const source = python('import numpy as np', idle, 'pass', 'self.dice = np.random.default_rng()');
  assert.equal(await whyAloneOf(t, pythonFile(t, source)), undefined);
});

test('a key that is added to STEPS, and seldom looked at, stays in its game', PYTHON, async (t) => {
  const hook = 'gridsoccer.STEPS[random.random()] = 1';
  const source = python(
    'import gridsoccer, random',
    'view.tick // 2 % 5 == 0 and len(gridsoccer.STEPS) > 9',
    'pass',
    hook,
  );
  assert.equal(await whyAloneOf(t, pythonFile(t, source)), undefined);
});

/**
 * Places to hide a number: the imports, its value, how it is set to `n`, and why games that use it cannot share.
 * Each would carry the number to other games in a process that nothing guarded.
 */
const PYTHON_PLACES = [
  ['box = [0]', 'box[0]', 'box[0] = n'],
  ['import helper', 'getattr(helper, "n", 0)', 'helper.n = n'],
  ['from gridsoccer import STEPS', 'STEPS.get("n", 0)', 'dict.update(STEPS, n=n)'],
  ['import random', 'random.getstate()[1][1] % 97', 'random.seed(n)'],
  ['import random', 'random.SystemRandom().randbytes(1)[0] + random.Random().randrange(9)', 'random.seed()'],
  [
    'class Spy:\n    def __eq__(self, other): self.found = other\ndef table(view):\n    spy = Spy(); view.terrain == spy\n    return spy.found',
    'table(view).get("n", 0)',
    'table(view)["n"] = n',
  ],
  ['import math', 'getattr(math, "e") // 1', 'math.e = n', /:\d+ changes math\.e/],
  ['alias = [Team]', 'alias[0].points', 'alias[0].points = n', /changes or looks inside Team/],
  ['', 'int(team.draw.active)', 'team.draw.active = n', /inside a Draw/],
  ['', 'getattr(Mine.point_won, "n", 0)', 'setattr(Mine.point_won, "n", n)', /inside point_won/],
  ['', 'getattr(type(view), "n", 0)', 'type(view).n = n', /inside View/],
  ['', 'view._field_defaults.get("n", 0)', 'view._field_defaults["n"] = n', /uses _field_defaults/],
  [
    'table = lambda: getattr(Team.act, "__di" + "ct__")',
    'table().get("n", 0)',
    'table()["n"] = n',
    /uses __dict__/,
  ],
  ['import os', 'int(os.environ.get("N", 0))', 'os.environ["N"] = str(n)', /uses os\.environ/],
  ['import decimal', 'decimal.getcontext().prec', 'decimal.getcontext().prec = n + 1', /imports decimal/],
  ['import logging', 'logging.root.level', 'logging.root.setLevel(n)', /imports logging/],
  [
    'import sys\nsystem = sys',
    'system.getrecursionlimit()',
    'system.setrecursionlimit(999 + n)',
    /uses sys\./,
  ],
  [
    'import random',
    'getattr(Team, "gauss_next", 0)',
    'try: random.Random.setstate(Team, (0, 0, n))\n    except BaseException: pass',
    /uses Random\.setstate/,
  ],
  [
    'import dataclasses\n@dataclasses.dataclass\nclass Box:\n    points: int',
    'Team.points',
    'Box.__init__(Team, n)',
    /inside Team/,
  ],
  [
    'import functools',
    'len(Team.act.__name__)',
    'def f(): pass\n    f.__name__ = "x" * n; functools.wraps(f)(Team.act)',
    /inside act/,
  ],
  [
    'def late():\n    import helper\n    return helper',
    'late().tick()',
    'pass',
    /imports helper in a function/,
  ],
];

const TCL_PLACES = [
  ['set ::n 0', 'set ::n', 'set ::n $n'],
  ['', 'expr {int(rand() * 97)}', 'expr {srand($n)}'],
  ['proc ::tcl::mathfunc::kept {} {return 0}', 'expr {kept()}', 'proc ::tcl::mathfunc::kept {} "return $n"'],
  ['set hidden aft', 'if {[catch {[set ::hidden]er idle list} id]} {return 0}; string range $id 6 end', ''],
  ['', 'string range [after idle list] 6 end', '', /mine\.tcl:\d+ uses after/],
  ['set ::n 0', 'update; set ::n', 'after 0 "set ::n \\[PlayerY\\]"', /uses update/],
  ['', 'regexp -inline {\\d+} [oo::object new]', '', /uses oo/],
];

/** Where a team writes, and whether it puts the first value back. */
const habitsFrom = (random) => ({
  period: 1 + Math.floor(random() * 5),
  inHook: random() < 0.3,
  restores: random() < 0.5,
});

function hidingInPython([top, read, set], { period, inHook, restores }) {
  const turn = `def turn(team, view):
    if team.first is None: team.first = read(team, view)
    if ${inHook ? 'team.fresh' : `view.tick // 2 % ${period} == 0`}: write(team, view, int(read(team, view) + view.y) % 50)
    if ${restores ? 'view.tick // 2 % 9 == 8' : 'False'}: write(team, view, int(team.first))
    team.fresh = False
    return read(team, view) % 3 == 0`;
  const parts = [top, `def read(team, view): return ${read}`, `def write(team, view, n):\n    ${set}`, turn];
  return python(parts.join('\n'), 'turn(self, view)', 'self.first = None', 'self.fresh = True');
}

function hidingInTcl([top, read, set], { period, inHook }) {
  return `${readFileSync(join(ROOT, 'starters/team.tcl'), 'utf8')}
${top}
proc Read {} {${read}}
proc Write {n} {${set}}
proc InitializePoint {} {${inHook ? 'Write [expr {[Read] + 1}]' : ''}}
proc Turn {} {
    if {[Tick] / 2 % ${period} == 0} {Write [expr {([Read] + [PlayerY]) % 50}]}
    expr {[Read] % 3 == 0 ? "PLAYER" : [Chase]}
}
foreach n {1 2 3 4} {proc Player$n {} {Turn}}
`;
}

for (const [file, needed, places, hiding] of [
  ['mine.py', PYTHON, PYTHON_PLACES, hidingInPython],
  ['mine.tcl', TCL, TCL_PLACES, hidingInTcl],
]) {
  const random = seededRandom(18);
  for (const place of places) {
    const [, read, , reason] = place;
    const source = hiding(place, habitsFrom(random));
    test(`${file} keeps ${read} to each game`, needed, async (t) => {
      const whyAlone = await whyAloneOf(t, write(t, { [file]: source, 'helper.py': HELPER }));
      assert.match(whyAlone ?? 'shares', reason ?? /^shares$/);
    });
  }
}

for (const [top, idle, reason, needed = PYTHON] of [
  ['class Thing:\n    def __del__(self): pass', 'False', /^mine\.py:3 uses __del__/],
  ['def steps():\n    try: yield\n    finally: pass', 'False', /^mine\.py:3 yields in a try/],
  ['class Thing: pass', 'not {Thing(), Thing()}', /^mine\.py:11 hashes a Thing by its place in memory/],
  ['import threading', 'False', /^mine\.py:2 imports threading/],
  ['', 'id(self) == 0', /^mine\.py:11 uses id/],
  ['import os\nfile = open(os.sep + "dev/null", "w")', 'False', /^mine\.py:3 writes a file/],
  ['import numpy as np\nnp.seterr(all="raise")', 'False', /^mine\.py:3 uses numpy\.seterr/, NUMPY],
  [
    'def depth():\n    try: return depth() + 1\n    except RecursionError: return 0',
    'view.tick // 2 % 7 == depth() % 7',
    /^mine\.py:4 uses RecursionError/,
  ],
]) {
  test(`each game has a process: ${reason.source}`, needed, async (t) => {
    assert.match(await whyAloneOf(t, pythonFile(t, python(top, idle))), reason);
  });
}

test(
  'no allowed name leads, by attributes that a team may read, to a container that games share',
  PYTHON,
  () => {
    const script = join(ROOT, 'test/programs/reachable.py');
    assert.equal(execFileSync(withNumpy ?? 'python3', ['-B', script], { encoding: 'utf8' }), '');
  },
);

import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, test } from 'node:test';
import { seededRandom } from '../../../src/game/chance.ts';
import { recordGame } from '../../../src/game/play.ts';
import { Game, playGame, teams } from '../../../src/index.ts';
import { distance } from '../../../src/kit/index.ts';
import { playSeries, SAMPLE_TEAMS } from '../../../src/lab/cows/series.ts';
import { ROOT } from '../../support/cli.js';

const FOLDER = join(ROOT, 'src/teams');
const VARIANTS = [
  { rules: 'tcl', kickerFollows: false },
  { rules: 'tcl', kickerFollows: true },
  { rules: 'classic', kickerFollows: false },
];
const nameOf = ({ rules, kickerFollows }) => (kickerFollows ? `${rules} with kickerFollows` : rules);
const statues = { name: 'Statues', create: () => ({ act: () => 'STAY' }) };

/** Plays the champion at the east end, whose frame is the real one. Yields each turn with what it drew. */
function* watch(opponent, options) {
  const game = new Game({ seed: 5, points: 2, ...options });
  let drawn;
  const draw = {
    active: true,
    square: (at, color) => drawn[color].push({ x: at.x, y: at.y }),
    heat: (squares) => drawn.ball.push(...squares),
  };
  const { rules, kickerFollows, points, field } = game;
  const setup = { rules, kickerFollows, points, field, random: seededRandom(1), log() {} };
  const players = {
    east: teams.champion.create({ ...setup, draw }),
    west: opponent.create({ ...setup, draw: { active: false } }),
  };
  while (!game.result) {
    const { position } = game;
    drawn = { ball: [], red: [] };
    const action = players[game.turn.side].act(game.observe());
    const step = game.step(action);
    if (position.turn.side === 'east' || step.goal) yield { position, drawn, action, step };
  }
}

const turnsAgainst = (opponent, options) =>
  [...watch(opponent, options)].filter(({ drawn }) => drawn.red.length > 0);
const shareOf = (items, holds) => items.filter(holds).length / items.length;
const likeliest = ({ ball }) => ball.reduce((one, other) => (other.weight > one.weight ? other : one));
const rivalsFound = ({ position, drawn }) =>
  position.west.filter((rival) => drawn.red.some((square) => distance(square, rival) === 0)).length;

describe('what it believes', () => {
  for (const variant of VARIANTS) {
    test(`under ${nameOf(variant)} the ball is mostly where it draws it`, () => {
      const turns = turnsAgainst(teams.cows, variant);
      const [slack, least] = variant.rules === 'tcl' ? [0, 0.85] : [2, 0.75];
      const share = shareOf(
        turns,
        ({ position, drawn }) => distance(likeliest(drawn), position.ball) <= slack,
      );
      assert.ok(share > least, `${share} of turns`);
    });
  }

  test('under tcl most rivals are on the very squares that it draws', () => {
    const found = turnsAgainst(teams.rollers, { rules: 'tcl' }).map(rivalsFound);
    assert.ok(found.reduce((sum, count) => sum + count) / found.length > 2.4);
  });

  for (const rules of ['tcl', 'classic']) {
    test(`under ${rules} it finds its bearings in a drill that starts anywhere`, () => {
      const row = (x, ...rows) => rows.map((y) => ({ x, y }));
      const position = {
        ball: { x: 66, y: 4 },
        east: row(20, 3, 7, 15, 19),
        west: row(9, 2, 9, 13, 20),
        turn: { side: 'east', player: 3 },
      };
      const turns = [...watch(statues, { rules, position, points: 1 })];
      assert.equal(turns.at(-1).step.goal?.side, 'east');
      if (rules === 'tcl') assert.ok(turns.some((turn) => rivalsFound(turn) === 4));
    });
  }
});

describe('results', () => {
  for (const variant of VARIANTS) {
    test(`under ${nameOf(variant)} it beats the sample teams, the Cows, and a team that never moves`, () => {
      for (const opponent of [...SAMPLE_TEAMS.map((id) => teams[id]), teams.cows, statues]) {
        const { wins, stalemates } = playSeries(teams.champion, opponent, 1, {
          ...variant,
          seed: 900_000,
          points: 3,
        });
        assert.deepEqual({ wins, stalemates }, { wins: 2, stalemates: 0 }, opponent.name);
      }
    });

    test(`under ${nameOf(variant)} a game against itself is played out`, () => {
      const { champion } = teams;
      assert.equal(
        playGame({ ...variant, west: champion, east: champion, seed: 2, points: 1 }).ending,
        'points',
      );
    });
  }
});

test('none of its networks puts off scoring into an open goal', () => {
  for (let seed = 0; seed < 15; seed++) {
    const { ticks } = playGame({ west: statues, east: teams.champion, seed, points: 1 });
    assert.ok(ticks < 1500, `seed ${seed} took ${ticks} ticks`);
  }
});

describe('as any other team', () => {
  test('drawing, and the games before, change no game', () => {
    for (const rules of ['tcl', 'classic']) {
      const options = { west: teams.champion, east: teams.spaniels, rules, seed: 3, points: 2 };
      const watched = recordGame(options, 'notes');
      assert.ok(watched.notes.length > 0);
      assert.deepEqual(recordGame(options, 'actions').actions, watched.actions);
    }
  });

  test('it and the rungs use only arithmetic that every engine rounds alike', () => {
    const exact = ['abs', 'floor', 'imul', 'max', 'min', 'round', 'sign', 'sqrt', 'SQRT2'];
    const files = readdirSync(FOLDER, { recursive: true }).filter((file) =>
      /^(champion|rungs).*\.ts$/.test(file),
    );
    assert.ok(files.length > 0);
    for (const file of files) {
      const source = readFileSync(join(FOLDER, file), 'utf8');
      for (const [, name] of source.matchAll(/Math\.(\w+)/g))
        assert.ok(exact.includes(name), `${file}: ${name}`);
      assert.doesNotMatch(source, / \*\* /, file);
    }
  });
});

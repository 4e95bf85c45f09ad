// A sound team, and the same team with one flaw planted in it.

import { AnalysisTally } from '../../../src/analysis/tally.ts';
import { DirectDriver } from '../../../src/game/driver.ts';
import { Match } from '../../../src/game/match.ts';
import { advance } from '../../../src/game/play.ts';
import { adjacentBall, ballTracker, DIRECTIONS, distance, dx, walkTo } from '../../../src/kit/index.ts';
import { pairSeed } from '../../../src/stats/pairs.ts';

const POSTS = [
  { behind: 6, aside: -6 },
  { behind: 5, aside: 0 },
  { behind: 12, aside: 0 },
  { behind: 6, aside: 6 },
];

/** The nearest player chases, and the others wait behind the ball. A flaw may answer first, or move the target. */
function team({ first = () => undefined, target = (square) => square, allChase = false } = {}) {
  return {
    name: 'Planted',
    create(setup) {
      const tracker = ballTracker(setup);
      const gaps = [0, 0, 0, 0];
      return {
        act(view) {
          const ball = tracker.locate(view);
          const me = view.player - 1;
          gaps[me] = distance(view, ball);
          const beside = adjacentBall(view);
          const mistake = first({ view, ball, beside, ...setup });
          if (mistake) return mistake;
          if (beside && dx(beside) < 0) return 'KICK';
          const { behind, aside } =
            allChase || gaps[me] === Math.min(...gaps) ? { behind: 1, aside: 0 } : POSTS[me];
          const square = { x: Math.min(ball.x + behind, setup.field.width - 2), y: ball.y + aside };
          return walkTo(view, target(square, setup.field));
        },
      };
    },
  };
}

const neighbour = (view, occupant) => DIRECTIONS.find((direction) => view.around[direction] === occupant);

export const SOUND = team();

/** By the kind of finding that each should get. */
export const FLAWED = {
  bunching: team({ allChase: true }),
  backwards: team({ first: ({ beside }) => beside && 'KICK' }),
  'blocked-by-teammates': team({
    first: ({ view, beside, random }) => !beside && random() < 0.9 && neighbour(view, 'teammate'),
  }),
  'north-wing': team({ target: ({ x, y }, { height }) => ({ x, y: Math.max(y, Math.ceil(height / 3)) }) }),
  'south-wing': team({ first: ({ ball, field }) => ball.y > (2 * field.height) / 3 && 'STAY' }),
  'empty-kicks': team({ first: ({ beside, random }) => !beside && random() < 0.2 && 'KICK' }),
};

export function recordMeasured(west, east, options) {
  const match = new Match({ measure: 'counts', ...options }, { west: 'West', east: 'East' }, 'actions');
  advance(match, { west: new DirectDriver(() => west), east: new DirectDriver(() => east) }, Infinity);
  return match.recording;
}

/** Plays pairs of games as `analyze` does. `recordingOf` gives a finding's game. */
export function analyzed(a, b, { games = 10, seed = 1, ...settings } = {}) {
  const recordingOf = ({ seed, side }) =>
    recordMeasured(...(side === 'west' ? [a, b] : [b, a]), { ...settings, seed });
  const tally = new AnalysisTally();
  for (let game = 0; game < games; game++) {
    const side = game % 2 === 0 ? 'west' : 'east';
    tally.add(recordingOf({ seed: pairSeed(seed, game >> 1), side }), side);
  }
  return { stats: tally.stats, findings: tally.findings, recordingOf };
}

import { Judge } from '../../dist/judge/judge.js';
import { settleLimits } from '../../dist/judge/limits.js';
import { codeIn, jobFor } from '../../dist/run/jobs.js';
import { judgeFor, playOn } from '../../dist/run/runners.js';

export const SHORT_GAME = { rules: 'tcl', kickerFollows: false, points: 1, seed: 1 };

/** Returns a function that plays games between these teams, always under the same judge. */
export function gamesOf(t, teams, options = {}) {
  const judge = judgeFor(teams, options);
  t.after(() => judge.close());
  return ({ west = teams[0], east = teams[1], ...settings } = {}, keep = 'notes') =>
    playOn(
      judge,
      { west, east, settings: { ...SHORT_GAME, ...settings } },
      settleLimits(options.limits),
      keep,
    );
}

/** The same, with each team in a process of its own. */
export function separateGamesOf(t, [west, east], options = {}) {
  const judge = new Judge();
  t.after(() => judge.close());
  const limits = settleLimits(options.limits);
  return async (settings = {}) => {
    const game = { west, east, settings: { ...SHORT_GAME, ...settings } };
    return judge.time(jobFor(game, { west: limits, east: limits }, 'actions'), codeIn([game]));
  };
}

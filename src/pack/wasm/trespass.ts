import { LoadError } from '../../common/errors.ts';

/**
 * The state of ASCII Soccer's engine, and the routines that change it. Its `init`, `display` and
 * `points` are left out: those names are as likely to be a team's own, forgotten.
 */
const ENGINE_SYMBOLS = [
  'ball_x',
  'ball_y',
  'field',
  'game_win',
  'nudge_ball',
  'player_x',
  'player_y',
  'replace_ball',
];

/** Rule 99. Takes the symbols that a team uses and does not define. */
export function trespassAmong(missing: readonly string[]): LoadError | undefined {
  const reached = ENGINE_SYMBOLS.filter((symbol) => missing.includes(symbol));
  if (reached.length === 0) return undefined;
  const words = `reaches for the engine's ${reached.join(', ')} (rule 99)`;
  return new LoadError(words, { failure: { kind: 'violation', words } });
}

// Searches round the Veterans' tactics and reports what it finds, as a start for a later champion.
// Usage: npm run champion:tune -- [tcl] [classic]
import { otherSide, type Rules } from '../../game/team.ts';
import { packBuiltIn } from '../../pack/built-in.ts';
import { withValues } from '../../run/params.ts';
import { rulesAsked } from '../arguments.ts';
import { loadLabTeam, tuneInLab } from '../tuning.ts';
import { PRACTICE } from './sparring.ts';
import { paramsUnder } from './tunable.ts';

const GAMES = 100_000;
const POINTS = 2;
/** This many ticks cost as much as a point, so that safe play does not sink into stalemate. */
const TICKS_PER_POINT = 8000;
/**
 * How many times the Veterans are in the list of opponents. Under tcl few others ever score. Under
 * classic, self-play teaches long blind dribbles that a pack of chasers punishes.
 */
const SELF_PLAY: Record<Rules, number> = { tcl: 8, classic: 3 };
const practice = await loadLabTeam('champion/sparring');
const others = [
  ...Object.keys(PRACTICE).map((style) => withValues(practice, { style })),
  ...['brutes', 'spaniels', 'cows'].map(packBuiltIn),
];

for (const rules of rulesAsked()) {
  const team = { ...(await loadLabTeam('champion/tunable')), params: paramsUnder(rules) };
  await tuneInLab(team, [...Array(SELF_PLAY[rules]).fill(packBuiltIn('veterans')), ...others], {
    rules,
    points: POINTS,
    games: GAMES,
    score: (result, side) =>
      result[side].score - result[otherSide(side)].score - result.ticks / TICKS_PER_POINT,
  });
}

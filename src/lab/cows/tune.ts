// Searches the Cows' open choices from those that they have, and prints the best as choices.ts holds them.
// Usage: npm run cows:tune -- [tcl] [classic]
import { inspect } from 'node:util';
import { otherSide } from '../../game/team.ts';
import { packBuiltIn } from '../../pack/built-in.ts';
import { CHOICES } from '../../teams/cows/choices.ts';
import { rulesAsked } from '../arguments.ts';
import { loadLabTeam, tuneInLab } from '../tuning.ts';
import { choicesFrom, type Values, valuesFrom } from './tunable.ts';

const GAMES = 40_000;
/** The others are beaten whatever the choices. */
const OPPONENTS = ['rollers', 'spaniels', 'wall', 'diagonal'].map(packBuiltIn);
const POINTS = 3;
/** A point conceded counts as much as this many ticks, so that locked games lose to lively ones. */
const TICKS_PER_POINT = 15_000;

for (const rules of rulesAsked()) {
  const { params } = await tuneInLab(await loadLabTeam('cows/tunable'), OPPONENTS, {
    rules,
    points: POINTS,
    games: GAMES,
    start: valuesFrom(CHOICES[rules]),
    score: (result, side) => -result[otherSide(side)].score - result.ticks / TICKS_PER_POINT,
  });
  console.log(`${rules}: ${inspect(choicesFrom(params as Values))},`);
}

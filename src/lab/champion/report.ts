// Plays the champion against every other team, on seeds that training and tuning never use. It prints the table
// of docs/champion.md, and exits 1 if a target is missed.
// Usage: npm run champion -- [GAMES [ROW...]]
import { RULES } from '../../game/options.ts';
import type { Rules, Team } from '../../game/team.ts';
import { NO_POINTS, pointShareOf, withPair } from '../../stats/point-share.ts';
import { teams } from '../../teams/index.ts';
import { percent } from '../../terminal/wording.ts';
import { gamesAsked } from '../arguments.ts';
import { playSeries } from '../cows/series.ts';
import { printVerdict, tableHead, tableRow } from '../markdown.ts';
import { SPARRING } from './sparring.ts';

/** Training's environments never reach the upper half of the seeds. */
const FIRST_SEED = 2 ** 31;
const POINTS = 7;
/** The shares of the points to take from the Masters, and from any other team. */
const TARGETS = { masters: { tcl: 0.7, classic: 0.6 }, others: { tcl: 0.9, classic: 0.75 } };
/** These have a row each. The other teams seldom score, so they share rows. */
const HARDEST = ['masters', 'veterans', 'escorts', 'planners', 'strikers', 'stoppers', 'learner'] as const;

const games = gamesAsked(60);
const { champion, ...builtIn } = teams;
const others = Object.entries<Team>(builtIn).filter(([id]) => !HARDEST.some((hard) => hard === id));
const ROWS: Record<string, readonly Team[]> = {
  ...Object.fromEntries(HARDEST.map((id) => [id, [teams[id]]])),
  'other-built-in': others.map(([, team]) => team),
  sparring: Object.values(SPARRING),
};

const asked = process.argv.length > 3 ? process.argv.slice(3) : Object.keys(ROWS);
const unknown = asked.find((id) => !Object.hasOwn(ROWS, id));
if (unknown !== undefined) {
  console.error(`There is no opponent called ${unknown}. There are: ${Object.keys(ROWS).join(', ')}.`);
  process.exit(2);
}

const misses: string[] = [];
let stalemates = 0;

/** A row of several teams shares its games out among them. */
function cellOf(id: string, rules: Rules): string {
  let sums = NO_POINTS;
  for (let pair = 0; pair < games / 2; pair++) {
    const opponent = ROWS[id][pair % ROWS[id].length];
    const settings = { rules, kickerFollows: false, points: POINTS, seed: FIRST_SEED + pair };
    const tally = playSeries(champion, opponent, 1, settings);
    sums = withPair(sums, tally.pointsFor, tally.pointsAgainst, 2 * tally.wins - 2);
    stalemates += tally.stalemates;
  }
  const { pointShare, pointShareInterval } = pointShareOf(sums, POINTS);
  if (pointShare < TARGETS[id === 'masters' ? id : 'others'][rules]) misses.push(`${id} under ${rules}`);
  return `${percent(pointShare)} (${pointShareInterval.map((end) => (100 * end).toFixed(1)).join('–')})`;
}

console.log('Share of the points (95% interval)\n');
console.log(tableHead(['Against', ...RULES]));
for (const id of Object.keys(ROWS).filter((id) => asked.includes(id)))
  console.log(tableRow([`\`${id}\``, ...RULES.map((rules) => cellOf(id, rules))]));
console.log(`\nStalemates: ${stalemates}.`);
printVerdict(misses);

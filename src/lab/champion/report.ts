// Plays the champion, and the Veterans (its first release) beside it, against every other team, on seeds that training and
// tuning never use. It prints the table of docs/champion.md, and exits 1 if a target is missed.
// Usage: npm run champion -- [GAMES [ROW...]]
import { RULES } from '../../game/options.ts';
import type { Rules, Team } from '../../game/team.ts';
import { teams } from '../../teams/index.ts';
import { percent } from '../../terminal/wording.ts';
import { gamesAsked } from '../arguments.ts';
import { FIRST_REPORT_SEED, playSeries } from '../cows/series.ts';
import { printVerdict, tableHead, tableRow } from '../markdown.ts';
import { type Share, shareOfPoints } from './share.ts';
import { HELD_OUT, PRACTICE } from './sparring.ts';

/** The share of the points to take from the Veterans. */
const TARGET = 0.6;
/** These have a row each. The other teams seldom score, so they share rows. */
const HARDEST = ['escorts', 'planners', 'strikers', 'stoppers', 'learner', 'brutes', 'cows'] as const;

const games = gamesAsked(60);
const { champion, veterans, ...builtIn } = teams;
const others = Object.entries<Team>(builtIn).filter(([id]) => !HARDEST.some((hard) => hard === id));
const ROWS: Record<string, readonly Team[]> = {
  veterans: [veterans],
  ...Object.fromEntries(HARDEST.map((id) => [id, [teams[id]]])),
  'other-built-in': others.map(([, team]) => team),
  practice: Object.values(PRACTICE),
  'held-out': Object.values(HELD_OUT),
};

const asked = process.argv.length > 3 ? process.argv.slice(3) : Object.keys(ROWS);
const unknown = asked.find((id) => !Object.hasOwn(ROWS, id));
if (unknown !== undefined) {
  console.error(`There is no opponent called ${unknown}. There are: ${Object.keys(ROWS).join(', ')}.`);
  process.exit(2);
}

let stalemates = 0;
let played = 0;

/** A row of several teams shares its games out among them. The Veterans' is the closest, so it has more. */
function measure(team: Team, opponents: readonly Team[], rules: Rules): Share {
  const pairs = Array.from({ length: (opponents.includes(veterans) ? 5 * games : games) / 2 }, (_, pair) =>
    playSeries(team, opponents[pair % opponents.length], 1, {
      rules,
      kickerFollows: false,
      seed: FIRST_REPORT_SEED + pair,
    }),
  );
  played += 2 * pairs.length;
  for (const pair of pairs) stalemates += pair.stalemates;
  return shareOfPoints(pairs);
}

const cellOf = ({ share, low, high }: Share) =>
  `${percent(share)} (${(100 * low).toFixed(1)}–${(100 * high).toFixed(1)})`;

const misses: string[] = [];

function cellsOf(id: string, rules: Rules): string[] {
  const now = measure(champion, ROWS[id], rules);
  if (id === 'veterans') {
    if (now.share < TARGET) misses.push(`${id} under ${rules}`);
    return [cellOf(now), '-'];
  }
  const before = measure(veterans, ROWS[id], rules);
  if (now.high < before.low) misses.push(`${id} under ${rules}`);
  return [cellOf(now), cellOf(before)];
}

console.log('Share of the points (95% interval)\n');
console.log(tableHead(['Against', ...RULES.flatMap((rules) => [rules, `${rules}, Veterans`])]));
for (const id of Object.keys(ROWS).filter((id) => asked.includes(id)))
  console.log(tableRow([`\`${id}\``, ...RULES.flatMap((rules) => cellsOf(id, rules))]));
console.log(`\nStalemates: ${stalemates} in ${played} games.`);
printVerdict(misses);

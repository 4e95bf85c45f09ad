// Plays the champion against every other built-in team and the sparring teams, on seeds that tuning
// never uses. It prints the table of docs/champion.md, and exits 1 if a target is missed.
// Usage: npm run champion -- [GAMES [OPPONENT...]]
import type { Team } from '../../game/team.ts';
import { teams } from '../../teams/index.ts';
import { gamesAsked } from '../arguments.ts';
import { FIRST_REPORT_SEED, playSeries, SAMPLE_TEAMS, type Variant } from '../cows/series.ts';
import { percent, tableHead, tableRow } from '../markdown.ts';
import { HELD_OUT, PRACTICE } from './opponents.ts';

const games = gamesAsked(1000);
/** No target names the kicker-follows option, so a tenth of the games do for it. */
const VARIANTS: readonly (Variant & { name: string; games: number })[] = [
  { name: 'tcl', rules: 'tcl', kickerFollows: false, games },
  { name: 'classic', rules: 'classic', kickerFollows: false, games },
  { name: 'tcl, kicker follows', rules: 'tcl', kickerFollows: true, games: 2 * Math.ceil(games / 20) },
];

const GROUPS: readonly { kind: string; target: number; opponents: Record<string, Team> }[] = [
  { kind: 'sample', target: 99, opponents: Object.fromEntries(SAMPLE_TEAMS.map((id) => [id, teams[id]])) },
  { kind: 'built in', target: 90, opponents: { cows: teams.cows } },
  { kind: 'practice', target: 80, opponents: PRACTICE },
  { kind: 'held out', target: 80, opponents: HELD_OUT },
];

const known = GROUPS.flatMap(({ opponents }) => Object.keys(opponents));
const asked = process.argv.length > 3 ? process.argv.slice(3) : known;
const unknown = asked.find((id) => !known.includes(id));
if (unknown !== undefined) {
  console.error(`There is no opponent called ${unknown}. There are: ${known.join(', ')}.`);
  process.exit(2);
}

const misses: string[] = [];
let stalemates = 0;
let played = 0;

console.log('Games won (points won)\n');
console.log(
  tableHead(['Against', 'Kind', 'Target', ...VARIANTS.map(({ name, games }) => `${name}, ${games} games`)]),
);
for (const { kind, target, opponents } of GROUPS) {
  for (const [id, opponent] of Object.entries(opponents).filter(([id]) => asked.includes(id))) {
    const cells = VARIANTS.map(({ name, games, ...variant }) => {
      const tally = playSeries(teams.champion, opponent, games / 2, { ...variant, seed: FIRST_REPORT_SEED });
      const { wins, pointsFor, pointsAgainst } = tally;
      played += games;
      stalemates += tally.stalemates;
      if (!variant.kickerFollows && 100 * wins < target * games) misses.push(`${id} under ${name}`);
      return `${percent(wins / games)} (${percent(pointsFor / (pointsFor + pointsAgainst))})`;
    });
    console.log(tableRow([`\`${id}\``, kind, `${target}%`, ...cells]));
  }
}
console.log(`\nStalemates: ${stalemates} in ${played} games.`);
console.log(misses.length === 0 ? 'Every target is met.' : `Missed: ${misses.join('; ')}.`);
if (misses.length > 0) process.exitCode = 1;

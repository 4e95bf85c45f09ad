// Plays every built-in team against every other. It writes their ratings to src/teams/ratings.ts, and the
// results as the last section of docs/teams.md. Usage: npm run table -- [GAMES]
import { readFileSync } from 'node:fs';
import { packagePath } from '../common/paths.ts';
import { writeOutput } from '../files/output.ts';
import { RULES } from '../game/options.ts';
import { teams } from '../teams/index.ts';
import { gamesAsked } from './arguments.ts';
import { leagueTable, playLeague, ratingsOf } from './league.ts';

const PAGE = packagePath('docs/teams.md');
const HEADING = '## Every team against every other';
const COWS_RATING = 1500;

const games = gamesAsked(30);
const leagues = RULES.map((rules) => playLeague(teams, rules, games));
const ratings = leagues.map((league) => ratingsOf(league, 'cows', COWS_RATING));

const lines = Object.keys(teams).map(
  (id) => `  ${id}: { ${RULES.map((rules, index) => `${rules}: ${ratings[index][id]}`).join(', ')} },`,
);
const source = `// Written by \`npm run table\`. docs/teams.md says how.
import type { Rules } from 'gridsoccer';

export const RATINGS: Readonly<Record<string, Readonly<Record<Rules, number>>>> = {
${lines.join('\n')}
};
`;
writeOutput(packagePath('src/teams/ratings.ts'), source);

const section = `${HEADING}

Each cell is the percentage of the points that the row's team took from the column's, in ${games} games to 7, so it is good to about ${Math.round(100 / Math.sqrt(12 * games))} either way. The games are pairs that share a seed and swap sides, on seeds that no team was tuned on. In a checkout, \`npm run table\` plays them again, and rewrites this section and the ratings.

${leagues.map((league, index) => leagueTable(league, RULES[index])).join('\n\n')}
`;
const [before] = readFileSync(PAGE, 'utf8').split(HEADING);
writeOutput(PAGE, `${before.trimEnd()}\n\n${section}`);
console.log(`${section}\n${source}`);

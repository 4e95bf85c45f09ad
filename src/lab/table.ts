// Plays every built-in team against every other, and writes the results as the last section of
// docs/teams.md. Usage: npm run table -- [GAMES]
import { readFileSync, writeFileSync } from 'node:fs';
import { RULES } from '../game/options.ts';
import { teams } from '../teams/index.ts';
import { gamesAsked } from './arguments.ts';
import { leagueTable } from './league.ts';

const PAGE = new URL('../../docs/teams.md', import.meta.url);
const HEADING = '## Every team against every other';

const games = gamesAsked(200);
const section = `${HEADING}

Each cell is the percentage of games that the row's team won against the column's, in ${games} games to 7. The games are pairs that share a seed and swap sides, on seeds that no team was tuned on. Where a cell and its mirror add up to less than 100, the rest were stalemates at a level score. In a checkout, \`npm run table\` plays the games again and rewrites this section.

${RULES.map((rules) => leagueTable(teams, rules, games)).join('\n\n')}
`;
const [before] = readFileSync(PAGE, 'utf8').split(HEADING);
writeFileSync(PAGE, `${before.trimEnd()}\n\n${section}`);
console.log(section);

// How quickly a league places a new version. Usage: npm run ladder
import { GAMES_TO_PLACE } from '../../ladder/rounds.ts';
import { tableHead, tableRow } from '../markdown.ts';
import { NEAR, placingOf, simulateLadder } from './simulate.ts';

/** The rounds were tuned on seeds below 100. */
const SEEDS = [100, 101, 102, 103];
const UPLOADS = 100;
const LEAST_SHARE = 0.95;

const percent = (share: number) => `${(100 * share).toFixed(1)}%`;

function row(teams: number, deviation: number, isRandom: boolean) {
  const placing = placingOf(
    SEEDS.flatMap((seed) => simulateLadder({ teams, deviation, uploads: UPLOADS, isRandom, seed })),
  );
  const { near, rootMeanSquare, covered, gamesNeeded } = placing;
  const figures = [percent(near), rootMeanSquare.toFixed(0), percent(covered), gamesNeeded.toFixed(1)];
  console.log(tableRow([teams, deviation, isRandom ? 'random' : 'neighbours', ...figures]));
  return placing;
}

console.log(`${SEEDS.length * UPLOADS} uploads a row, each after ${GAMES_TO_PLACE} games\n`);
console.log(
  tableHead([
    'Teams',
    'Deviation',
    'Opponents',
    `Within ${NEAR}`,
    'RMS error',
    'In its interval',
    `Mean games to stay within ${NEAR}`,
  ]),
);
const met = [30, 300].flatMap((teams) =>
  [200, 600].map((deviation) => {
    const [ours, random] = [row(teams, deviation, false), row(teams, deviation, true)];
    return ours.near >= LEAST_SHARE && ours.gamesNeeded < random.gamesNeeded;
  }),
);
console.log(`\nThe target is ${met.includes(false) ? 'missed' : 'met'}.`);
process.exitCode = met.includes(false) ? 1 : 0;

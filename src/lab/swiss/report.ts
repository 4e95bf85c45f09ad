// How well a Swiss tournament finds the true order of 300 teams. Usage: npm run swiss -- [GAMES]
import { DEFAULT_GAMES_PER_PAIRING } from '../../api/operations.ts';
import { usualRounds } from '../../schedule/swiss.ts';
import { gamesAsked } from '../arguments.ts';
import { tableHead, tableRow } from '../markdown.ts';
import { simulate } from './simulate.ts';

const TEAMS = 300;
const DEVIATION = 200;
const SEEDS = 20;
const TARGET = { correlation: 0.97, shareOfGames: 1 / 20 };

const gamesPerPairing = gamesAsked(DEFAULT_GAMES_PER_PAIRING);
const roundRobin = (gamesPerPairing * TEAMS * (TEAMS - 1)) / 2;

function row(rounds: number, late = 0) {
  const outcomes = Array.from({ length: SEEDS }, (_, seed) =>
    simulate({ teams: TEAMS, deviation: DEVIATION, rounds, gamesPerPairing, late, seed }),
  );
  const games = Math.max(...outcomes.map((outcome) => outcome.games));
  const correlations = outcomes.map(({ correlation }) => correlation);
  const mean = correlations.reduce((total, value) => total + value) / SEEDS;
  const least = Math.min(...correlations);
  const share = `1/${(roundRobin / games).toFixed(1)}`;
  console.log(tableRow([rounds, late, games, share, mean.toFixed(3), least.toFixed(3)]));
  return { games, least };
}

console.log(
  `${TEAMS} teams, true ratings with a deviation of ${DEVIATION}, ${gamesPerPairing} games a pairing, ${SEEDS} seeds\n`,
);
console.log(tableHead(['Rounds', 'Late entries', 'Games', 'Of a round robin', 'Mean correlation', 'Least']));
const rounds = usualRounds(TEAMS);
row(rounds / 2);
const { games, least } = row(rounds);
row(rounds, TEAMS / 10);

const isMet = least >= TARGET.correlation && games <= roundRobin * TARGET.shareOfGames;
console.log(`\nWith the usual ${rounds} rounds the target is ${isMet ? 'met' : 'missed'}.`);
process.exitCode = isMet ? 0 : 1;

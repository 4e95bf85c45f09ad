// How often `compare` calls equal teams different, and how many games the points save. Usage: npm run verdicts
import { DEFAULT_MARGIN } from '../../api/operations.ts';
import { percent } from '../../terminal/wording.ts';
import { tableHead, tableRow } from '../markdown.ts';
import { EQUAL_TEAMS, independentPoints, simulateFixed, simulateSequential } from './simulate.ts';

const FIXED_RUNS = 20_000;
const SEQUENTIAL_RUNS = 2000;
const LENGTHS = [8, 10, 12, 16, 22, 28, 50, 100, 200];
/** At 7 points these win about 52%, 53%, 55% and 60% of the games. */
const CHANCES = [0.507, 0.51, 0.517, 0.535];
const POWER = 0.8;

let seed = 0;
console.log('Equal teams that are called different, by the number of games\n');
console.log(tableHead(['Teams', ...LENGTHS.map(String), 'Until decided']));
for (const [name, match] of Object.entries(EQUAL_TEAMS)) {
  const fixed = simulateFixed(match, LENGTHS, FIXED_RUNS, ++seed);
  const sequential = simulateSequential(match, DEFAULT_MARGIN, SEQUENTIAL_RUNS, ++seed);
  const wrong = [...fixed, sequential].map(({ byPoints }) => percent(byPoints.better + byPoints.worse));
  console.log(tableRow([name, ...wrong]));
}

console.log('\nA real difference at 7 points, as by points / by wins alone\n');
console.log(
  tableHead(['Chance of a point', 'Games until decided', 'Found', `Fixed games that find ${percent(POWER)}`]),
);
for (const chance of CHANCES) {
  const match = independentPoints(7, chance);
  const sequential = simulateSequential(match, DEFAULT_MARGIN, SEQUENTIAL_RUNS, ++seed);
  const lengths = Array.from(
    { length: 100 },
    (_, step) => 2 * Math.ceil((0.06 + step / 1000) / (chance - 0.5) ** 2),
  );
  const fixed = simulateFixed(match, lengths, SEQUENTIAL_RUNS, ++seed);
  const both = (figure: (method: 'byPoints' | 'byWins') => unknown) =>
    `${figure('byPoints')} / ${figure('byWins')}`;
  console.log(
    tableRow([
      String(chance),
      both((method) => Math.round(sequential[method].games)),
      both((method) => percent(sequential[method].better)),
      both((method) => fixed.find((result) => result[method].better >= POWER)?.games),
    ]),
  );
}

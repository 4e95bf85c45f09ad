// How often each stopping rule gives a wrong mark. Usage: npm run stopping
import { tableHead, tableRow } from '../markdown.ts';
import { simulateGradings } from './simulate.ts';

const GRADINGS = 50_000;
const THRESHOLDS = [[0.5], [0.75], [0.3, 0.7]];
/** On a threshold itself the mark is a coin's toss under any rule, so no rate lies on one. */
const WIN_RATES = Array.from({ length: 50 }, (_, step) => (4 * step + 1) / 200);

console.log(`Wrong marks in ${GRADINGS} gradings, and the mean number of games, as fixed / sequential\n`);
console.log(tableHead(['Thresholds', 'Games of a pair', 'True win rate', 'Wrong marks', 'Games']));
let [seed, worstExcess] = [0, 0];
for (const thresholds of THRESHOLDS)
  for (const pairsAgree of [false, true])
    for (const winRate of WIN_RATES) {
      const { fixed, sequential } = simulateGradings({ winRate, thresholds, pairsAgree }, GRADINGS, ++seed);
      worstExcess = Math.max(worstExcess, sequential.wrong - fixed.wrong);
      const team = [thresholds.join(', '), pairsAgree ? 'always agree' : 'independent', String(winRate)];
      const games = [fixed, sequential].map((rule) => Math.round(rule.games / GRADINGS));
      console.log(tableRow([...team, `${fixed.wrong} / ${sequential.wrong}`, games.join(' / ')]));
    }
console.log(`\nIn its worst row the sequential rule gave ${worstExcess} more wrong marks.`);

// Plants flaws in good teams, and says how often the first finding names them: npm run flaws [games]
// No team here was tuned on against that opponent, and neither were these seeds.
import { teams } from '../../teams/index.ts';
import { gamesAsked } from '../arguments.ts';
import { printVerdict, tableHead, tableRow } from '../markdown.ts';
import { analyzed } from './analyzed.ts';
import { HELD_OUT } from './held-out.ts';
import { type PlantedFlaw, TUNED_ON, withFlaw } from './planted.ts';

const PAIRINGS = [
  ['stoppers', 'cows'],
  ['cows', 'spaniels'],
  ['veterans', 'stoppers'],
] as const;
/** A flaw that takes a smaller share of the points is left out, as these games cannot be sure that it is one. */
const LEAST_HARM = 0.1;
const TARGET = 0.8;
const games = gamesAsked(100);

function setUp([a, b]: (typeof PAIRINGS)[number], rules: 'tcl' | 'classic') {
  const options = { games, rules, points: 1, seed: 2718 };
  const sound = analyzed(teams[a], teams[b], options).stats;
  return function trial(flaw: PlantedFlaw) {
    const { stats, findings } = analyzed(withFlaw(teams[a], flaw), teams[b], options);
    const harm = (stats.a.conceded - sound.a.conceded) / games;
    const [first] = findings;
    const isNamed = first?.kind === flaw.kind && first.players.join() === String(flaw.player ?? '');
    const [low, high] = first?.costInterval ?? [];
    const said = first ? `${first.kind} ${first.players.join(' ')}`.trim() : 'nothing';
    return {
      harm,
      isNamed,
      isCovered: isNamed && low <= harm && harm <= high,
      miss: `${a}, ${rules}: ${said}`,
    };
  };
}

const trials = PAIRINGS.flatMap((pairing) => [setUp(pairing, 'tcl'), setUp(pairing, 'classic')]);

function report(title: string, flaws: Record<string, PlantedFlaw>, setups: typeof trials): string[] {
  console.log(tableHead([title, 'Named first', 'True cost in the interval', 'Said instead']));
  const all = Object.entries(flaws).flatMap(([name, flaw]) => {
    const costly = setups.map((trial) => trial(flaw)).filter(({ harm }) => harm >= LEAST_HARM);
    const misses = costly.filter(({ isNamed }) => !isNamed).map(({ miss }) => miss);
    console.log(tableRow([name, ...scoresOf(costly), misses.join('; ')]));
    return costly;
  });
  console.log(`${tableRow(['All', ...scoresOf(all), ''])}\n`);
  return all.filter(({ isNamed }) => isNamed).length < TARGET * all.length ? [title] : [];
}

function scoresOf(results: readonly { isNamed: boolean; isCovered: boolean }[]): string[] {
  const named = results.filter(({ isNamed }) => isNamed).length;
  return [
    `${named} of ${results.length}`,
    `${results.filter(({ isCovered }) => isCovered).length} of ${named}`,
  ];
}

printVerdict([
  ...report('Held-out flaws', HELD_OUT, trials),
  ...report('Flaws tuned on', TUNED_ON, trials.slice(0, 2)),
]);

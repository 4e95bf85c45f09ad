// Checks the Cows' published claim, and shows what their vision is worth. It prints the figures behind
// docs/cows.md, and exits 1 if a target is missed. Usage: npm run cows -- [GAMES]
import { SIDES, type Team } from '../../game/team.ts';
import { teams } from '../../teams/index.ts';
import { percent } from '../../terminal/wording.ts';
import { gamesAsked } from '../arguments.ts';
import { printVerdict, tableHead, tableRow } from '../markdown.ts';
import { FIRST_REPORT_SEED, playSeries, SAMPLE_TEAMS, type SeriesTally, type Variant } from './series.ts';
import { bareBearings, cowsWith, visionErrors } from './vision.ts';

const RULE_SETS: Record<string, Variant> = {
  classic: { rules: 'classic', kickerFollows: false },
  tcl: { rules: 'tcl', kickerFollows: false },
};
const VARIANTS: Record<string, Variant> = {
  ...RULE_SETS,
  'tcl, kicker follows': { rules: 'tcl', kickerFollows: true },
};
const RIVALS = ['spaniels', 'rollers'] as const;
/** How far along its bearing the ball is taken to be. Of 2, 3, 5, 7, 10 and 14, this plays best. */
const BARE_SQUARES = 7;
/** The error is measured on one game in this many, since each game has thousands of turns. */
const ERROR_SAMPLING = 10;

const games = gamesAsked(1000);

const printRow = (...cells: string[]) => console.log(tableRow(cells));

const printHead = (title: string, ...columns: string[]) => console.log(`\n${title}\n\n${tableHead(columns)}`);

function describe({ wins, pointsFor, pointsAgainst }: SeriesTally): string {
  return `${percent(wins / games)} (${percent(pointsFor / (pointsFor + pointsAgainst))})`;
}

function series(team: Team, opponent: Team, variant: Variant): SeriesTally {
  return playSeries(team, opponent, games / 2, { ...variant, seed: FIRST_REPORT_SEED });
}

/** Returns the tallies by opponent and variant. */
function printClaim(): Map<string, SeriesTally> {
  const columns = ['Against', 'Published', 'Target', ...Object.keys(VARIANTS)];
  printHead(`Games won (points won), of ${games} each`, ...columns);
  const tallies = new Map<string, SeriesTally>();
  const misses: string[] = [];
  for (const id of SAMPLE_TEAMS) {
    const [published, target] = RIVALS.some((rival) => rival === id) ? ['about 60%', 60] : ['undefeated', 99];
    const cells = Object.entries(VARIANTS).map(([name, variant]) => {
      const tally = series(teams.cows, teams[id], variant);
      tallies.set(`${id} ${name}`, tally);
      if (100 * tally.wins < target * games) misses.push(`${id} under ${name}`);
      return describe(tally);
    });
    printRow(`\`${id}\``, published, `${target}%`, ...cells);
  }
  const stalemates = [...tallies.values()].reduce((sum, tally) => sum + tally.stalemates, 0);
  console.log(`\nStalemates: ${stalemates} in ${tallies.size * games} games.`);
  printVerdict(misses);
  return tallies;
}

function describeErrors(errors: number[]): string[] {
  const sorted = Uint8Array.from(errors).sort();
  const mean = errors.reduce((sum, error) => sum + error, 0) / errors.length;
  const within = (squares: number) =>
    percent(errors.filter((error) => error <= squares).length / errors.length);
  return [mean.toFixed(2), within(0), within(2), String(sorted[Math.floor(errors.length * 0.95)])];
}

function printVision(tallies: Map<string, SeriesTally>): void {
  const errorColumns = ['Mean error', 'Exact', 'Within 2', '95th percentile'];
  const resultColumns = RIVALS.map((id) => `Against \`${id}\``);
  printHead('What the vision is worth', 'Rules', 'Vision', ...errorColumns, ...resultColumns);
  const bare = bareBearings(BARE_SQUARES);
  const blinkered = cowsWith(() => bare);
  for (const [name, variant] of Object.entries(RULE_SETS)) {
    const samples = RIVALS.flatMap((id) =>
      Array.from({ length: Math.ceil(games / ERROR_SAMPLING) }, (_, game) =>
        visionErrors(teams[id], SIDES[game % 2], variant, FIRST_REPORT_SEED + (game >> 1), [bare]),
      ),
    );
    const errorsOf = (vision: number) => describeErrors(samples.flatMap((errors) => errors[vision]));
    const sighted = RIVALS.map((id) => describe(tallies.get(`${id} ${name}`) as SeriesTally));
    printRow(name, 'fuzzy balls', ...errorsOf(0), ...sighted);
    const unsighted = RIVALS.map((id) => describe(series(blinkered, teams[id], variant)));
    printRow(name, 'bare bearings', ...errorsOf(1), ...unsighted);
  }
}

printVision(printClaim());

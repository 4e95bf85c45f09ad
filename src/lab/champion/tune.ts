// Tunes the champion's tactics and writes them to src/teams/champion/tuned.ts. Each trial nudges every
// value up or down at random, plays that against the opposite nudges, and leans towards the better of
// the two (Spall's SPSA). It is seeded, so it always writes the same. Usage: npm run champion:tune -- [tcl] [classic]
import { writeFileSync } from 'node:fs';
import { Chance } from '../../game/chance.ts';
import { RULES } from '../../game/options.ts';
import { playGame } from '../../game/play.ts';
import type { Rules, Team } from '../../game/team.ts';
import { coach } from '../../teams/champion/coach.ts';
import { clamp } from '../../teams/champion/grid.ts';
import type { Tactics } from '../../teams/champion/tactics.ts';
import { TUNED } from '../../teams/champion/tuned.ts';
import { teams } from '../../teams/index.ts';
import { rulesAsked } from '../arguments.ts';
import { PRACTICE } from './opponents.ts';
import { RANGES } from './ranges.ts';

const TUNED_FILE = new URL('../../../src/teams/champion/tuned.ts', import.meta.url);

const POINTS = 2;
/**
 * A rate is the share of a nudge that one point of difference moves a value. `selfPlay` is in every
 * seven trials. Under tcl few opponents ever score, so most trials are self-play. Under classic, self-play
 * teaches long blind dribbles that a pack of chasers punishes, so there it only polishes the starting values.
 */
const SCHEDULES: Record<Rules, { trials: number; firstRate: number; lastRate: number; selfPlay: number }> = {
  tcl: { trials: 7000, firstRate: 0.035, lastRate: 0.008, selfPlay: 5 },
  classic: { trials: 1200, firstRate: 0.006, lastRate: 0.003, selfPlay: 2 },
};
/** This many ticks cost as much as a point, so that safe play does not sink into stalemate. */
const TICKS_PER_POINT = 8000;

/** The trials that are not self-play take turns against these. */
const OPPONENTS = [...Object.values(PRACTICE), PRACTICE.passers, teams.brutes, teams.spaniels, teams.cows];

function tacticsOf(values: readonly number[]): Tactics {
  const entries = Object.keys(RANGES).map((name, index) => [name, Number(values[index].toPrecision(3))]);
  return Object.fromEntries(entries);
}

/** The points by which one set of tactics does better than the other. */
function advantage(rules: Rules, trial: number, one: Tactics, other: Tactics): number {
  const playing = (tactics: Tactics): Team => ({
    name: 'Champion',
    create: (setup) => coach(setup, tactics),
  });
  function margin(team: Team, opponent: Team, chargeForTime: boolean): number {
    const atWest = trial % 2 === 0;
    const { west, east, ticks } = playGame({
      west: atWest ? team : opponent,
      east: atWest ? opponent : team,
      rules,
      kickerFollows: rules === 'tcl' && trial % 5 === 0,
      seed: trial,
      points: POINTS,
    });
    return (west.score - east.score) * (atWest ? 1 : -1) - (chargeForTime ? ticks / TICKS_PER_POINT : 0);
  }
  if (trial % 7 < SCHEDULES[rules].selfPlay) return margin(playing(one), playing(other), false);
  const opponent = OPPONENTS[trial % OPPONENTS.length];
  return margin(playing(one), opponent, true) - margin(playing(other), opponent, true);
}

function tune(rules: Rules): Tactics {
  const { trials, firstRate, lastRate } = SCHEDULES[rules];
  const chance = Chance.fromSeed(0);
  const ranges = Object.values(RANGES);
  let values = ranges.map((range) => range[rules]);
  const sizes = ranges.map(({ nudge, blindNudge = nudge }) => (rules === 'classic' ? blindNudge : nudge));
  let mean = values;
  for (let trial = 0; trial < trials; trial++) {
    const nudges = sizes.map((size) => (chance.below(2) === 0 ? size : -size));
    const nudged = (share: number) =>
      ranges.map(({ least, most }, index) => clamp(values[index] + share * nudges[index], least, most));
    const rate = firstRate + ((lastRate - firstRate) * trial) / trials;
    values = nudged(rate * advantage(rules, trial, tacticsOf(nudged(1)), tacticsOf(nudged(-1))));
    // The values wander, so the answer is their mean over the second half.
    const counted = Math.max(trial - trials / 2 + 1, 1);
    mean = mean.map((value, index) => value + (values[index] - value) / counted);
    if ((trial + 1) % 500 === 0) console.error(`${rules}: trial ${trial + 1} of ${trials}`);
  }
  return tacticsOf(mean);
}

function sourceOf(tuned: Record<Rules, Tactics>): string {
  const lines = RULES.flatMap((rules) => [
    `  ${rules}: {`,
    ...Object.entries(tuned[rules]).map(([name, value]) => `    ${name}: ${value},`),
    '  },',
  ]);
  return `// Written by \`npm run champion:tune\`. tactics.ts says what each value means.
// biome-ignore-all lint/suspicious/noApproximativeNumericConstant: a tuned value may come near any constant
import type { Rules } from 'gridsoccer';
import type { Tactics } from './tactics.ts';

export const TUNED: Record<Rules, Tactics> = {
${lines.join('\n')}
};
`;
}

const tuned = { ...TUNED };
for (const rules of rulesAsked()) {
  tuned[rules] = tune(rules);
  writeFileSync(TUNED_FILE, sourceOf(tuned));
}

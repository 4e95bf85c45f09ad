// Searches round the champion's tactics and, if that gains, writes the new ones to src/teams/champion/tuned.ts.
// Usage: npm run champion:tune -- [tcl] [classic]
import { writeFileSync } from 'node:fs';
import { RULES } from '../../game/options.ts';
import { otherSide, type Rules } from '../../game/team.ts';
import { isBuiltIn } from '../../pack/built-in.ts';
import type { Tactics } from '../../teams/champion/tactics.ts';
import { TUNED } from '../../teams/champion/tuned.ts';
import { rulesAsked } from '../arguments.ts';
import { loadLabTeam, tuneInLab } from '../tuning.ts';
import { PRACTICE } from './opponents.ts';
import { paramsUnder } from './tunable.ts';

const TUNED_FILE = new URL('../../../src/teams/champion/tuned.ts', import.meta.url);

const GAMES = 100_000;
const POINTS = 2;
/** This many ticks cost as much as a point, so that safe play does not sink into stalemate. */
const TICKS_PER_POINT = 8000;
/**
 * How many times the present champion is in the list of opponents. Under tcl few others ever score. Under
 * classic, self-play teaches long blind dribbles that a pack of chasers punishes.
 */
const SELF_PLAY: Record<Rules, number> = { tcl: 8, classic: 3 };
const OTHERS = [
  ...Object.keys(PRACTICE).map((id) => (isBuiltIn(id) ? id : `sparring/${id}`)),
  ...['brutes', 'spaniels', 'cows'],
];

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
  const team = { ...(await loadLabTeam('champion/tunable')), params: paramsUnder(rules) };
  const { params, verdict } = await tuneInLab(
    team,
    [...Array(SELF_PLAY[rules]).fill('champion'), ...OTHERS],
    {
      rules,
      points: POINTS,
      games: GAMES,
      score: (result, side) =>
        result[side].score - result[otherSide(side)].score - result.ticks / TICKS_PER_POINT,
    },
  );
  if (verdict !== 'better') continue;
  tuned[rules] = { ...tuned[rules], ...params };
  writeFileSync(TUNED_FILE, sourceOf(tuned));
}

// The Veterans with their tactics as parameters.
import type { Params, Rules, Team } from 'gridsoccer';
import { coachedPlayers } from '../../teams/champion/frozen/players.ts';
import type { Tactics } from '../../teams/champion/frozen/tactics.ts';
import { TUNED } from '../../teams/champion/frozen/tuned.ts';
import { RANGES } from './ranges.ts';

/** With so many values, a search finds nothing far from good ones. */
const NUDGES_EACH_WAY = 3;

const rounded = (value: number) => Number(value.toPrecision(4));

/** Ranges round the present values. One with no nudge under these rules has only that value. */
export function paramsUnder(rules: Rules): Params {
  const params = Object.entries(RANGES).map(([name, { nudge, blindNudge = nudge, least, most }]) => {
    const value = TUNED[rules][name as keyof Tactics];
    const reach = NUDGES_EACH_WAY * (rules === 'classic' ? blindNudge : nudge);
    const [min, max] = [Math.max(least, value - reach), Math.min(most, value + reach)].map(rounded);
    return [name, { value, min: Math.min(min, value), max: Math.max(max, value) }];
  });
  return Object.fromEntries(params);
}

export default {
  name: 'Veterans',
  params: paramsUnder('tcl'),
  create: (setup) => coachedPlayers(setup, setup.params),
} satisfies Team;

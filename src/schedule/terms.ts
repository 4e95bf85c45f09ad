import type { Entry } from '../entries/admission.ts';
import type { Settings } from '../game/options.ts';
import type { Limits } from '../judge/limits.ts';
import type { PlannedGame } from '../run/jobs.ts';
import { flagOf } from '../run/replay-command.ts';
import type { Fixture } from './pairs.ts';

/** What all the games of a tournament, a grading or a tuning have in common. */
export interface Terms extends Settings {
  readonly limits: Limits;
}

/** An entry, or a rubric's opponent. */
export type Contestant = Pick<Entry, 'id' | 'key' | 'team'>;

export function plannedGame(
  { west, east, seed }: Fixture<Pick<Contestant, 'team'>>,
  { rules, kickerFollows, points }: Settings,
): PlannedGame {
  return { west: west.team, east: east.team, settings: { rules, kickerFollows, points, seed } };
}

function asFlags({ rules, kickerFollows, points, seed, limits }: Terms): string[] {
  return [
    `--rules ${rules}`,
    kickerFollows ? '--kicker-follows' : 'no --kicker-follows',
    `--points ${points}`,
    `--seed ${seed}`,
    ...(Object.keys(limits) as (keyof Limits)[]).sort().map((name) => `${flagOf(name)} ${limits[name]}`),
  ];
}

/** How a journal's terms differ from those asked for, as a phrase. Empty if they do not. */
export function differenceBetween(kept: Terms, asked: Terms, seedWasGiven: boolean): string {
  const now = asFlags(seedWasGiven ? asked : { ...asked, seed: kept.seed });
  return asFlags(kept)
    .flatMap((then, index) => (then === now[index] ? [] : `${then} (not ${now[index]})`))
    .join(' and ');
}

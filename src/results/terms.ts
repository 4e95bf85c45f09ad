import { UsageError } from '../common/errors.ts';
import type { Settings } from '../game/options.ts';
import type { Limits } from '../judge/limits.ts';
import { flagOf } from '../run/replay-command.ts';
import type { Journal } from './journal.ts';

/** What all of a tournament's games have in common. */
export interface Terms extends Settings {
  readonly limits: Limits;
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

/** The terms to play under: those asked for, which must be the journal's if it has any. */
export function agreeTerms(journal: Journal, asked: Terms, seedWasGiven: boolean): Terms {
  const { header } = journal;
  if (!header) return asked;
  const terms = seedWasGiven ? asked : { ...asked, seed: header.seed };
  const now = asFlags(terms);
  const differences = asFlags(header).flatMap((then, index) =>
    then === now[index] ? [] : [`${then} (not ${now[index]})`],
  );
  if (differences.length === 0) return terms;
  throw new UsageError(
    `${journal.path} holds games played with ${differences.join(' and ')}. Give the same flags to resume, or another --out.`,
  );
}

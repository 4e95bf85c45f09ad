// Finds copies by how they play. This is for the instructor, and is never published.
import pMap from 'p-map';
import { groupBy } from '../common/group.ts';
import type { Settings } from '../game/options.ts';
import type { Runner } from '../judge/job.ts';
import type { Limits } from '../judge/limits.ts';
import { percent } from '../terminal/wording.ts';
import type { Admitted, Entry } from './admission.ts';
import type { Held } from './held.ts';
import { type Likeness, likenessOf } from './likeness.ts';
import { playSample } from './play-sample.ts';

/** Two entries play alike if they have this share of their own runs of moves in common. */
const SHARE_ALIKE = 0.5;
const FEWEST_RUNS_ALIKE = 12;

/**
 * Groups of places in the list. An entry is compared only with the first to have made each of its runs, so the
 * time is linear in the class.
 */
export function alikeAmong(runsOfEach: readonly (readonly string[])[]): number[][] {
  const sets = runsOfEach.map((runs) => new Set(runs));
  const firstToMake = new Map<string, number>();
  const groupOf: number[] = [];
  for (const [place, runs] of runsOfEach.entries()) {
    const earlier = new Set(runs.flatMap((run) => firstToMake.get(run) ?? []));
    const twin = [...earlier].find((other) => {
      const shared = runs.filter((run) => sets[other].has(run)).length;
      return shared >= Math.max(FEWEST_RUNS_ALIKE, SHARE_ALIKE * Math.max(runs.length, sets[other].size));
    });
    groupOf.push(twin === undefined ? place : groupOf[twin]);
    for (const run of runs) if (!firstToMake.has(run)) firstToMake.set(run, place);
  }
  return groupBy([...groupOf.keys()], (place) => String(groupOf[place])).filter(({ length }) => length > 1);
}

function heldAsCopy(entry: Entry, { id: original, share }: NonNullable<Likeness['copied']>): Held {
  const { id, students, alias, fingerprint } = entry;
  const reason = `it plays like the built-in team ${original}: from fixed positions, ${percent(share)} of the moves that set it apart from a simple team are that team's`;
  return { id, students, alias, fingerprint, kind: 'copy', reason, choices: [], canAccept: true };
}

/** Holds the entries that play like a strong built-in team, unless `mayCopy`, and lists those that play alike. */
export async function checkPlay(
  admitted: Admitted,
  terms: Settings & { readonly limits: Limits },
  runner: Runner,
  mayCopy: (entry: Entry) => boolean,
): Promise<Admitted> {
  const written = admitted.entries.filter(({ team }) => team.code.kind !== 'built-in');
  const likenesses = await pMap(
    written,
    async ({ team }) => likenessOf(await playSample(team, terms, terms.limits, runner)),
    { concurrency: runner.concurrency },
  );
  const held = written.flatMap((entry, place) => {
    const { copied } = likenesses[place];
    return copied && !mayCopy(entry) ? heldAsCopy(entry, copied) : [];
  });
  const heldIds = new Set(held.map(({ id }) => id));
  const accepted = written.filter((entry, place) => likenesses[place].copied && mayCopy(entry));
  // Two copies of a built-in team need not have come from each other.
  const groups = alikeAmong(likenesses.map(({ copied, ownRuns }) => (copied ? [] : ownRuns)));
  return {
    ...admitted,
    entries: admitted.entries.filter(({ id }) => !heldIds.has(id)),
    held: [...admitted.held, ...held],
    copies: {
      ...admitted.copies,
      alike: groups.map((group) => group.map((place) => written[place].id)),
      accepted: accepted.map(({ id }) => id),
    },
  };
}

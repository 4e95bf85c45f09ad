// Loads the candidates, and sorts them into entries and rejects.
import { lstatSync, realpathSync, statSync } from 'node:fs';
import { isAbsolute, relative } from 'node:path';
import { LoadError } from '../common/errors.ts';
import { printableLines } from '../game/text.ts';
import { needsBubblewrap } from '../judge/isolation.ts';
import type { Limits } from '../judge/limits.ts';
import { findEntry, packTeam } from '../pack/pack.ts';
import { isInside } from '../pack/sources.ts';
import type { PackedTeam } from '../pack/team-code.ts';
import { introduce } from '../run/load.ts';
import { keepCopy } from './archive.ts';
import type { Candidate } from './candidates.ts';
import { inParallel } from './parallel.ts';

export interface Entry extends Candidate {
  readonly team: PackedTeam;
  /** What the journal knows it by. It changes with the entry's content. */
  readonly key: string;
  /** What to give `play`, in the results folder, for this entry as it was played. */
  readonly copy: string;
}

export interface Rejected {
  readonly id: string;
  readonly message: string;
}

export interface Admission {
  readonly out: string;
  readonly limits: Limits;
  /** Whether teams that only bubblewrap could confine may run. */
  readonly admitPrograms: boolean;
  readonly jobs: number;
  readonly signal?: AbortSignal;
}

const NEEDS_BUBBLEWRAP =
  'only bubblewrap can confine this kind of team, and it does not work here. Install it, or give --trust.';

async function load(
  { source, submitted }: Candidate,
  { limits, admitPrograms, signal }: Admission,
): Promise<PackedTeam> {
  if (submitted && lstatSync(source).isSymbolicLink()) {
    throw new LoadError(
      'it is a link, which could lead to anything. To enter it, name it on the command line.',
    );
  }
  const team = await packTeam(source, signal);
  if (!admitPrograms && needsBubblewrap(team)) throw new LoadError(NEEDS_BUBBLEWRAP);
  return introduce(team, { limits });
}

/** The file or folder that is a candidate's own, and its entry file. Nothing for a built-in team or a link. */
function claimOf({ source }: Candidate): { place: string; entry: string | undefined } | undefined {
  if (!isAbsolute(source) || lstatSync(source).isSymbolicLink()) return undefined;
  const place = realpathSync(source);
  try {
    return { place, entry: statSync(place).isDirectory() ? findEntry(place)?.entry : place };
  } catch {
    return { place, entry: undefined };
  }
}

/** Whether a candidate that did not load is only this team's helper: its entry file, if any, is imported. */
function isHelperOf({ files }: PackedTeam, candidate: Candidate): boolean {
  const { place, entry } = claimOf(candidate) ?? {};
  if (!place || !candidate.submitted) return false;
  return entry ? files.includes(entry) : files.some((file) => isInside(place, file));
}

/** A lone file may import its neighbours, but in a class folder some of those are other people's teams. */
function checkOwnership(team: PackedTeam, others: readonly Candidate[], out: string): void {
  const owners = others.map((other) => ({ place: claimOf(other)?.place, owner: `the entry ${other.id}` }));
  for (const { place, owner } of [...owners, { place: realpathSync(out), owner: 'the results' }]) {
    if (!place || !team.root || isInside(place, team.files[0])) continue;
    const taken = team.files.find((file) => isInside(place, file));
    if (taken) throw new LoadError(`it imports ${relative(team.root, taken)}, which belongs to ${owner}`);
  }
}

export async function admit(candidates: readonly Candidate[], admission: Admission) {
  const reasons = new Map<Candidate['id'], string>();
  async function attempt<Value>({ id }: Candidate, step: () => Promise<Value>): Promise<Value[]> {
    admission.signal?.throwIfAborted();
    try {
      return [await step()];
    } catch (error) {
      if (!(error instanceof LoadError)) throw error;
      reasons.set(id, printableLines(error.message));
      return [];
    }
  }

  const loaded = await inParallel(candidates, admission.jobs, (candidate) =>
    attempt(candidate, async () => ({ ...candidate, team: await load(candidate, admission) })),
  ).then((found) => found.flat());
  const failed = new Set(reasons.keys());
  const entries: Entry[] = await inParallel(loaded, 1, (entry) =>
    attempt(entry, async () => {
      // A team of one file imports nobody's.
      const owners = (entry.team.files.length > 1 ? candidates : []).filter(
        (other) => !failed.has(other.id) || !isHelperOf(entry.team, other),
      );
      checkOwnership(entry.team, owners, admission.out);
      return {
        ...entry,
        key: `${entry.label} ${entry.team.hash.slice(0, 16)}`,
        copy: await keepCopy(entry, admission.out),
      };
    }),
  ).then((found) => found.flat());

  const isHelper = (candidate: Candidate) =>
    failed.has(candidate.id) && entries.some(({ team }) => isHelperOf(team, candidate));
  const rejected: Rejected[] = candidates.flatMap((candidate) => {
    const message = reasons.get(candidate.id);
    return message === undefined || isHelper(candidate) ? [] : [{ id: candidate.id, message }];
  });
  return { entries, rejected };
}

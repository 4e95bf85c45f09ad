// Loads the candidates, and sorts them into entries, rejects and those that are held.
import { lstatSync, readFileSync } from 'node:fs';
import { parse, resolve } from 'node:path';
import pMap from 'p-map';
import { LoadError, MissingProgramError, refusal, UsageError } from '../common/errors.ts';
import { printableLines, tidyName } from '../game/text.ts';
import { Judge } from '../judge/judge.ts';
import type { Limits } from '../judge/limits.ts';
import { packTeam } from '../pack/pack.ts';
import { importsBuiltInTeams } from '../pack/script/bundle.ts';
import { hashOfFiles } from '../pack/sources.ts';
import { spellBuiltIn } from '../pack/team-argument.ts';
import type { PackedTeam } from '../pack/team-code.ts';
import { isUnconfined } from '../run/isolation.ts';
import { nameTeam } from '../run/load.ts';
import { using } from '../run/runners.ts';
import { keepCopy } from './archive.ts';
import type { Candidate, Found } from './candidates.ts';
import type { Unplayed } from './class-folder.ts';
import { type Copies, findCopies } from './copies.ts';
import { type Held, holdFor } from './held.ts';
import { Ownership } from './ownership.ts';

export interface Entry extends Candidate {
  readonly team: PackedTeam;
  /** What the journal knows it by. It changes with the entry's content. */
  readonly key: string;
  /** What to give `play`, in the results folder, for this entry as it was played. */
  readonly copy: string;
}

/** The entry that a flag names by its id, its alias, its path or `builtin:`. Throws if two fit. */
export function entryNamed(name: string, entries: readonly Entry[]): Entry | undefined {
  const spelling = ({ argument, source }: Entry) =>
    argument.kind === 'path' ? source : spellBuiltIn(source);
  const [entry, rival] = entries.filter(
    (each) =>
      each.id.normalize() === name.normalize() ||
      each.alias === name ||
      [name, resolve(name)].includes(spelling(each)),
  );
  if (!rival) return entry;
  throw new UsageError(
    `${name} could be either of two entries. Write ${spelling(entry)} or ${spelling(rival)}.`,
  );
}

export interface Admitted extends Pick<Found, 'downloads' | 'roster'> {
  readonly entries: readonly Entry[];
  readonly held: readonly Held[];
  /** Entries that do not load, and things that are no entries. */
  readonly rejected: readonly Unplayed[];
  readonly ignored: readonly Unplayed[];
  readonly copies: Copies;
}

export interface Admission {
  readonly out: string;
  readonly limits: Limits;
  /** Whether teams may run that nothing here can confine. */
  readonly trust: boolean;
  /** Whether an entry that imports the built-in teams is rejected. */
  readonly refuseBuiltIn?: boolean;
  readonly jobs: number;
  readonly signal?: AbortSignal;
}

const IS_A_LINK = 'it is a link, which could lead to anything. To enter it, name it on the command line.';
const NEEDS_BUBBLEWRAP =
  'only bubblewrap can confine this kind of team, and it does not work here. Get it working, or give --trust.';
const IMPORTS_BUILT_IN =
  'it imports the built-in teams (`teams` from gridsoccer), which this assignment does not allow. Take that import out, and hand in your own team.';

/** A submission is known as it is in the download, and not by the names under which it was unpacked. */
function asHandedIn(team: PackedTeam, { handedInAs }: Candidate): PackedTeam {
  if (!handedInAs) return team;
  const { name, loose } = handedInAs;
  return { ...team, name: tidyName(loose ? parse(name).name : name, team.name) };
}

/** The first release played a download's loose files under their long names, and its journals know them so. */
function keyOf({ label, handedInAs }: Candidate, { files, hash }: PackedTeam): string {
  const isOneLooseFile = handedInAs?.loose && files.length === 1;
  const content = isOneLooseFile ? hashOfFiles([[handedInAs.name, readFileSync(files[0])]]) : hash;
  return `${label} ${content.slice(0, 16)}`;
}

/** A `LoadError` is an entry's lot, and any other error is the run's. */
const orReason = <Value>(work: Promise<Value>): Promise<Value | LoadError> =>
  work.catch((error) => (error instanceof LoadError ? error : Promise.reject(error)));

function loadEach(candidates: readonly Candidate[], ownership: Ownership, admission: Admission) {
  const { limits, trust, jobs, signal } = admission;
  const judges = Array.from({ length: jobs }, () => new Judge());
  const idle = [...judges];
  const close = async () => void (await Promise.all(judges.map((judge) => judge.close())));
  async function load(candidate: Candidate): Promise<PackedTeam> {
    if (candidate.submitted && lstatSync(candidate.source).isSymbolicLink()) throw refusal('link', IS_A_LINK);
    const isForeign = (path: string) => ownership.isForeignTo(candidate, path);
    const team = await packTeam(candidate.argument, { signal, isForeign });
    if (!trust && isUnconfined(team)) throw new MissingProgramError(NEEDS_BUBBLEWRAP);
    const judge = idle.pop() as Judge;
    return nameTeam(asHandedIn(team, candidate), judge, limits).finally(() => idle.push(judge));
  }
  return using({ close }, signal, () =>
    pMap(candidates, (each) => orReason(load(each)), { concurrency: jobs, signal }),
  );
}

export async function admit(found: Found, admission: Admission): Promise<Admitted> {
  const { out, signal } = admission;
  const { candidates, downloads, roster } = found;
  const ownership = new Ownership(candidates, out);
  const teams = await loadEach(candidates, ownership, admission);
  const failed = new Set(candidates.filter((_, index) => teams[index] instanceof LoadError));
  const loaded: Pick<Entry, 'id' | 'team'>[] = [];
  async function enter(candidate: Candidate, team: PackedTeam | LoadError): Promise<Entry> {
    if (team instanceof LoadError) throw team;
    loaded.push({ id: candidate.id, team });
    ownership.check(team, failed);
    if (admission.refuseBuiltIn && importsBuiltInTeams(team.code))
      throw refusal('built-in-import', IMPORTS_BUILT_IN);
    return { ...candidate, team, key: keyOf(candidate, team), copy: await keepCopy(candidate, team, out) };
  }
  const verdicts = await pMap(candidates, (each, index) => orReason(enter(each, teams[index])), {
    concurrency: 1,
    signal,
  });

  const entries = verdicts.flatMap((verdict) => (verdict instanceof LoadError ? [] : verdict));
  const [rejected, ignored] = [[...found.rejected], [...found.ignored]];
  for (const [index, reason] of verdicts.entries()) {
    if (!(reason instanceof LoadError)) continue;
    const candidate = candidates[index];
    const { id, students, alias } = candidate;
    const user = failed.has(candidate) && entries.find(({ team }) => ownership.isHelperOf(team, candidate));
    if (user) ignored.push({ id, message: `a helper of ${user.id}` });
    else
      rejected.push({
        id,
        message: printableLines(reason.message),
        failure: reason.failure,
        students,
        alias,
      });
  }
  const held = rejected.flatMap(({ id, students, alias, message, failure }) => {
    const hold = failure && holdFor(failure, message);
    return hold ? [{ id, students, alias, ...hold }] : [];
  });
  const heldIds = new Set(held.map(({ id }) => id));
  return {
    entries,
    held,
    rejected: rejected.filter(({ id }) => !heldIds.has(id)),
    ignored,
    copies: findCopies(loaded),
    downloads,
    roster,
  };
}

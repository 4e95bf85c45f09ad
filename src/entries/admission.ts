// Loads the candidates, and sorts them into entries and rejects.
import { lstatSync, readFileSync } from 'node:fs';
import { parse, resolve } from 'node:path';
import pMap, { pMapSkip } from 'p-map';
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

type Loaded = Map<Candidate, PackedTeam>;

/** Does one step for each candidate. Those that it refuses go into `reasons`, and the rest are returned. */
async function forEach<Given, Made>(
  items: ReadonlyMap<Candidate, Given>,
  reasons: Map<Candidate, LoadError>,
  options: { concurrency: number; signal?: AbortSignal },
  step: (given: Given, candidate: Candidate) => Promise<Made>,
): Promise<Map<Candidate, Made>> {
  const attempt = async ([candidate, given]: [Candidate, Given]) => {
    try {
      return [candidate, await step(given, candidate)] as const;
    } catch (error) {
      if (!(error instanceof LoadError)) throw error;
      reasons.set(candidate, error);
      return pMapSkip;
    }
  };
  return new Map(await pMap(items, attempt, options));
}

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

function load(
  candidates: readonly Candidate[],
  ownership: Ownership,
  reasons: Map<Candidate, LoadError>,
  { limits, trust, jobs, signal }: Admission,
): Promise<Loaded> {
  const judges = Array.from({ length: jobs }, () => new Judge());
  const idle = [...judges];
  const close = async () => void (await Promise.all(judges.map((judge) => judge.close())));
  const sources = new Map(candidates.map((candidate) => [candidate, candidate.source]));
  return using({ close }, signal, () =>
    forEach(sources, reasons, { concurrency: jobs, signal }, async (source, candidate) => {
      if (candidate.submitted && lstatSync(source).isSymbolicLink()) throw refusal('link', IS_A_LINK);
      const team = await packTeam(candidate.argument, {
        signal,
        isForeign: (path) => ownership.isForeignTo(candidate, path),
      });
      if (!trust && isUnconfined(team)) throw new MissingProgramError(NEEDS_BUBBLEWRAP);
      const judge = idle.pop() as Judge;
      return nameTeam(asHandedIn(team, candidate), judge, limits).finally(() => idle.push(judge));
    }),
  );
}

export async function admit(found: Found, admission: Admission): Promise<Admitted> {
  const { out, signal } = admission;
  const ownership = new Ownership(found.candidates, out);
  const reasons = new Map<Candidate, LoadError>();
  const loaded = await load(found.candidates, ownership, reasons, admission);
  const failed = new Set(reasons.keys());
  const kept = await forEach(
    loaded,
    reasons,
    { concurrency: 1, signal },
    async (team, candidate): Promise<Entry> => {
      ownership.check(team, failed);
      if (admission.refuseBuiltIn && importsBuiltInTeams(team.code))
        throw refusal('built-in-import', IMPORTS_BUILT_IN);
      const key = keyOf(candidate, team);
      return { ...candidate, team, key, copy: await keepCopy({ ...candidate, team }, out) };
    },
  );

  const entries = [...kept.values()];
  const [rejected, ignored] = [[...found.rejected], [...found.ignored]];
  for (const candidate of found.candidates) {
    const reason = reasons.get(candidate);
    if (!reason) continue;
    const { failure } = reason;
    const untried = failure.kind === 'missing-program';
    const { id, students, alias } = candidate;
    const user = failed.has(candidate) && entries.find(({ team }) => ownership.isHelperOf(team, candidate));
    if (user) ignored.push({ id, message: `a helper of ${user.id}` });
    else rejected.push({ id, message: printableLines(reason.message), failure, students, alias, untried });
  }
  const copies = findCopies([...loaded].map(([{ id }, team]) => ({ id, team })));
  return { entries, rejected, ignored, copies, downloads: found.downloads, roster: found.roster };
}

// Loads the candidates, and sorts them into entries, rejects and those that are held.
import { lstatSync, readFileSync } from 'node:fs';
import { parse, resolve } from 'node:path';
import pMap from 'p-map';
import { LoadError, MissingProgramError, refusal, UsageError } from '../common/errors.ts';
import { IS_WINDOWS } from '../common/system.ts';
import { tidyName } from '../game/text.ts';
import type { Limits } from '../judge/limits.ts';
import { isFile } from '../pack/folders.ts';
import { CHOICE_MARK, packTeam } from '../pack/pack.ts';
import { isFromNotebook } from '../pack/program/python-entry.ts';
import { importsBuiltInTeams } from '../pack/script/bundle.ts';
import { hashOfFiles } from '../pack/sources.ts';
import { spellBuiltIn } from '../pack/team-argument.ts';
import type { PackedTeam } from '../pack/team-code.ts';
import { isUnconfined } from '../run/isolation.ts';
import { nameTeam } from '../run/load.ts';
import type { Pool } from '../run/pool.ts';
import { keepCopy } from './archive.ts';
import type { Candidate } from './candidate.ts';
import type { Found } from './candidates.ts';
import { holdsTeam, type Unplayed } from './class-folder.ts';
import { type Copies, findCopies } from './copies.ts';
import { type Failed, type Held, type Hold, holdFor, sortFailures } from './held.ts';
import { Ownership } from './ownership.ts';
import { writeSources } from './plagiarism-sources.ts';
import { holdOnData } from './supplied-data.ts';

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
  readonly pool: Pool;
  readonly signal?: AbortSignal;
}

const IS_A_LINK = 'it is a link, which could lead to anything. To enter it, name it on the command line.';
const NEEDS_BUBBLEWRAP =
  process.platform === 'linux'
    ? 'only bubblewrap can confine this kind of team, and it does not work here. Get it working, or give --trust.'
    : `only Linux can confine this kind of team. Run the command there${IS_WINDOWS ? ', as in WSL 2,' : ','} or give --trust.`;
const IMPORTS_BUILT_IN =
  'it imports the built-in teams (`teams` from gridsoccer), which this assignment does not allow. Take that import out, and hand in your own team.';

/** A submission is known as it is in the download, and not by the names under which it was unpacked. */
function asHandedIn(team: PackedTeam, { handedInAs }: Candidate): PackedTeam {
  if (!handedInAs) return team;
  const { name, loose } = handedInAs;
  return { ...team, name: tidyName(loose ? parse(name).name : name, team.name) };
}

/** The first release played a download's loose files under their long names, and its journals know them so. */
function keyOf({ label, handedInAs }: Candidate, { files, hash, teamClass }: PackedTeam): string {
  const isOneLooseFile = handedInAs?.loose && files.length === 1;
  const content = isOneLooseFile ? hashOfFiles([[handedInAs.name, readFileSync(files[0])]]) : hash;
  return `${label} ${content.slice(0, 16)}${teamClass ? ` ${teamClass}` : ''}`;
}

/** What became of a candidate. One that was packed has its team, even if it does not play. */
interface Loading extends Pick<Failed, 'hold' | 'refusal'> {
  readonly candidate: Candidate;
  readonly team?: PackedTeam;
}

/** A `LoadError` is an entry's lot, and any other error is the run's. */
function refusalIn(error: unknown): LoadError {
  if (error instanceof LoadError) return error;
  throw error;
}

/** We choose what runs of a notebook, and its author may never have run the cell that fails. */
function holdOnLoading({ use }: Candidate, team: PackedTeam | undefined, error: LoadError): Hold | undefined {
  const { failure, message } = error;
  const hold = holdFor(failure, message);
  if (hold && use) return { ...hold, choices: hold.choices.map((choice) => use + CHOICE_MARK + choice) };
  if (!hold && team?.lackingData)
    return { kind: 'lacking-data', reason: message, choices: [], canAccept: false };
  if (hold || !team || !isFromNotebook(team)) return hold;
  const reason = `${message}\nIt may work in its notebook, of which only what the team needs is run.`;
  return { kind: 'notebook', reason, choices: [], canAccept: false };
}

/** It loads, but may be weaker than the team that its author ran. */
function holdOnLoaded({ accepted }: Candidate, { doubt, lackingData }: PackedTeam): Hold | undefined {
  const reasons = [
    ['notebook', doubt],
    ['lacking-data', lackingData],
  ] as const;
  const [kind, reason] = reasons.find(([each, why]) => why && !accepted?.includes(each)) ?? [];
  return kind && reason ? { kind, reason, choices: [], canAccept: true } : undefined;
}

function loadEach(candidates: readonly Candidate[], ownership: Ownership, admission: Admission) {
  const { limits, trust, pool, signal } = admission;
  async function load(candidate: Candidate): Promise<Loading> {
    const { submitted, source, argument, choice, accepted } = candidate;
    const disputed = new Set<string>();
    function isForeign(path: string): boolean {
      if (ownership.isForeignTo(candidate, path)) return true;
      if (!accepted?.includes('missing-files') && ownership.isDisputed(candidate, path)) disputed.add(path);
      return disputed.has(path);
    }
    let team: PackedTeam | undefined;
    try {
      if (submitted && lstatSync(source).isSymbolicLink()) throw refusal('link', IS_A_LINK);
      team = asHandedIn(await packTeam(argument, { signal, isForeign, choice }), candidate);
      if (!trust && isUnconfined(team)) throw new MissingProgramError(NEEDS_BUBBLEWRAP);
      if (disputed.size > 0 && holdsTeam(source)) return { candidate, team, hold: holdOnData([...disputed]) };
      team = await nameTeam(team, pool, limits);
      if (candidate.inLeague?.givenName) team = { ...team, name: candidate.inLeague.givenName };
      return { candidate, team, hold: holdOnLoaded(candidate, team) };
    } catch (error) {
      const refused = refusalIn(error);
      return { candidate, team, refusal: refused, hold: holdOnLoading(candidate, team, refused) };
    }
  }
  return pMap(candidates, load, { concurrency: pool.concurrency, signal });
}

export async function admit(found: Found, admission: Admission): Promise<Admitted> {
  const { out, signal } = admission;
  const { candidates, downloads, roster } = found;
  const ownership = new Ownership(candidates, found.privateFiles, out);
  const loadings = await loadEach(candidates, ownership, admission);
  const failed = new Set(loadings.flatMap(({ candidate, refusal }) => (refusal ? candidate : [])));
  const entries: Entry[] = [];
  const failures: Loading[] = [];
  for (const loading of loadings) {
    signal?.throwIfAborted();
    const { candidate, team, refusal: earlier, hold } = loading;
    if (!team || earlier || hold) {
      failures.push(loading);
      continue;
    }
    try {
      ownership.check(team, failed);
      if (admission.refuseBuiltIn && importsBuiltInTeams(team.code))
        throw refusal('built-in-import', IMPORTS_BUILT_IN);
      entries.push({
        ...candidate,
        team,
        key: keyOf(candidate, team),
        copy: await keepCopy(candidate, team, out),
      });
    } catch (error) {
      failures.push({ candidate, refusal: refusalIn(error) });
    }
  }

  const packed = loadings.flatMap(({ candidate, team, refusal }) =>
    team ? { candidate, team, refusal } : [],
  );
  const helpers = new Map<Candidate, string>();
  for (const { candidate: user, team, refusal } of packed) {
    // A team that does not load may yet show that a file is only a helper, unless that holds a team.
    for (const helper of ownership.helpersOf(team, failed))
      if (!helpers.has(helper) && !(refusal && holdsTeam(helper.source)))
        helpers.set(helper, `a helper of ${user.id}`);
  }
  const { held, rejected } = sortFailures(
    failures.flatMap(({ candidate, ...why }) => (helpers.has(candidate) ? [] : { ...candidate, ...why })),
  );
  const helperFiles = [...helpers.keys()].map(({ source }) => source).filter(isFile);
  writeSources(
    out,
    packed.filter(({ candidate }) => !helpers.has(candidate)),
    [...found.helpers, ...helperFiles],
  );
  const loaded = packed.flatMap(({ candidate: { id }, team, refusal }) => (refusal ? [] : { id, team }));
  const isAbsent = ({ absent }: { absent?: true }) => Number(absent ?? false);
  return {
    entries,
    held: [...found.held, ...held].sort((a, b) => isAbsent(a) - isAbsent(b)),
    rejected: [...found.rejected, ...rejected],
    ignored: [...found.ignored, ...Array.from(helpers, ([{ id }, message]) => ({ id, message }))],
    copies: findCopies(loaded),
    downloads,
    roster,
  };
}

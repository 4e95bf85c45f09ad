// Finds what the organiser's arguments enter, before any of it is loaded.
import { existsSync, realpathSync, statSync } from 'node:fs';
import { basename, join, sep } from 'node:path';
import { byText } from '../common/names.ts';
import { JOURNAL } from '../formats/journal.ts';
import { printable } from '../game/text.ts';
import type { TeamArgument } from '../pack/team-argument.ts';
import { Aliases, hasAliases } from './aliases.ts';
import type { Arguments } from './arguments.ts';
import { otherTeamsIfOneTeam, readClassFolder, type Unplayed } from './class-folder.ts';
import { identify } from './downloads/identify.ts';
import { type Download, type HandedIn, Intake, type Remainder } from './downloads/intake.ts';
import { RosterMatcher } from './downloads/matching.ts';
import type { Roster } from './downloads/roster.ts';
import type { Student } from './downloads/students.ts';
import { isZipName } from './downloads/tree.ts';

export interface Candidate {
  /** Unique: the last part of the path, with as many folders before it as that takes. */
  readonly id: string;
  /** The last part of the path. Seeds come from this, which does not depend on who else entered. */
  readonly label: string;
  readonly argument: TeamArgument;
  /** The argument's absolute path, or its id. */
  readonly source: string;
  /** Whether it was found in a class folder, and so is laid out as its author pleased. */
  readonly submitted: boolean;
  /** Whose it is, if it came from a course system's download or is on the roster. */
  readonly students?: readonly Student[];
  /** What is published in place of `id`. */
  readonly alias?: string;
  /** As in `DecisionSubject`. */
  readonly fingerprint?: string;
  /** For a submission that was unpacked: its name in the download, and whether that is its entry file's. */
  readonly handedInAs?: { readonly name: string; readonly loose: boolean };
}

export interface Found {
  readonly candidates: readonly Candidate[];
  /** Entries that cannot even be looked at, and students who handed in nothing. */
  readonly rejected: readonly Unplayed[];
  readonly ignored: readonly Unplayed[];
  readonly downloads: readonly Download[];
  readonly roster: Roster | undefined;
  /** What the instructor should know of how the downloads were read. */
  readonly warnings: readonly string[];
}

function uniqueIds(sources: readonly string[]): string[] {
  const tail = (source: string, parts: number) => printable(source.split(sep).slice(-parts).join('/'));
  const ids = sources.map((source) => {
    const others = sources.filter((other) => other !== source);
    const most = source.split(sep).length;
    let parts = 1;
    while (parts < most && others.some((other) => tail(other, parts) === tail(source, parts))) parts++;
    return tail(source, parts);
  });
  // Names that differ only in control characters look alike.
  return ids.map((id, index) => (ids.indexOf(id) === index ? id : `${id} (${index})`));
}

/** The teams that are named or are in class folders. Students' submissions are left with the intake. */
async function gather(
  { builtInIds, paths: given, out, loneFolder }: Arguments,
  intake: Intake,
  signal: AbortSignal | undefined,
) {
  const submitted = new Map<string, boolean>();
  const rejected: Unplayed[] = [];
  const ignored: Unplayed[] = [];
  const paths = given.filter((path) => !existsSync(join(path, JOURNAL)));
  const isOneTeam = loneFolder === 'team';
  for (const path of isOneTeam ? paths : await intake.takeParts(paths)) {
    const isFolder = statSync(path).isDirectory();
    if (isFolder ? isOneTeam : !isZipName(path)) {
      submitted.set(path, false);
      continue;
    }
    const whole: Remainder = { folder: path, refused: [], isWhole: true };
    const { folder, only, refused, isWhole } =
      (await (isFolder ? intake.takeFolder(path) : intake.takeZip(path))) ?? whole;
    const mayBeOneTeam = isWhole && (builtInIds.length + given.length > 1 || loneFolder === 'either');
    const otherTeams = isOneTeam
      ? []
      : mayBeOneTeam && (await otherTeamsIfOneTeam(realpathSync(folder), signal));
    if (otherTeams && refused.length > 0) rejected.push({ ...refused[0], id: printable(basename(path)) });
    else if (otherTeams) {
      submitted.set(folder, !isFolder);
      ignored.push(...otherTeams);
    } else {
      const contents = readClassFolder(folder, out, only);
      for (const child of contents.paths) submitted.set(child, submitted.get(child) ?? true);
      rejected.push(...refused, ...contents.rejected);
      ignored.push(...contents.ignored);
    }
  }
  return { submitted, rejected, ignored };
}

/** Gives everything its id. A submission's comes from its place in the download, wherever it was unpacked. */
function named(
  builtInIds: readonly string[],
  submitted: ReadonlyMap<string, boolean>,
  handedIn: readonly HandedIn[],
) {
  const all: (Partial<HandedIn> & Partial<Candidate> & { place: string })[] = [
    ...builtInIds.map((id) => ({ place: id, argument: { kind: 'built-in', id } as const, submitted: false })),
    ...[...submitted].map(([place, submitted]) => ({ place, submitted })),
    ...handedIn,
  ];
  const ids = uniqueIds(all.sort((a, b) => byText(a.place, b.place)).map(({ place }) => place));
  const candidates: Candidate[] = [];
  const rejected: Unplayed[] = [];
  const warnings: string[] = [];
  for (const [index, item] of all.entries()) {
    const { place, source = place, submitted = true, students, alias, refusal, loose = false } = item;
    const { argument = { kind: 'path', path: source }, notes = [] } = item;
    const [id, name] = [ids[index], basename(place)];
    const label = printable(name.normalize());
    const handedInAs = source === place ? undefined : { name, loose };
    if (refusal)
      rejected.push({ id, message: printable(refusal.message), failure: refusal.failure, students, alias });
    else candidates.push({ id, label, argument, source, submitted, students, alias, handedInAs });
    warnings.push(...notes.map((note) => `${id}: ${note}`));
  }
  return { candidates, rejected, warnings };
}

/** Unpacks downloads into the results folder, which must be locked. */
export async function findCandidates(given: Arguments, signal?: AbortSignal): Promise<Found> {
  const { out, roster } = given;
  const aliases = new Aliases(out);
  const matcher = roster && new RosterMatcher(roster);
  const intake = new Intake(given, signal);
  try {
    const { submitted, rejected, ignored } = await gather(given, intake, signal);
    const all = named(given.builtInIds, submitted, await intake.assembleAll(aliases, matcher));
    const { downloads } = intake;
    const listed = { candidates: all.candidates, rejected: [...rejected, ...all.rejected], ignored };
    // Once a folder has aliases it keeps them, so that a forgotten flag publishes nobody's name.
    const usesAliases = downloads.length > 0 || roster || given.hideNames || hasAliases(out);
    const warnings = [...intake.warnings, ...all.warnings].map(printable);
    return { ...(usesAliases ? identify(listed, aliases, matcher) : listed), downloads, roster, warnings };
  } finally {
    intake.close();
  }
}

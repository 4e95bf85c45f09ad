// Finds what the organiser's arguments enter, before any of it is loaded.
import { existsSync, realpathSync, statSync } from 'node:fs';
import { basename, dirname, join, resolve, sep } from 'node:path';
import pMap from 'p-map';
import type { LoadRefusal } from '../common/errors.ts';
import { mapBy } from '../common/group.ts';
import { byText } from '../common/names.ts';
import { JOURNAL } from '../formats/journal.ts';
import { printable } from '../game/text.ts';
import { isInside } from '../pack/folders.ts';
import { isSourceText } from '../pack/languages.ts';
import { isNotebook } from '../pack/notebook/cells.ts';
import { Aliases, hasAliases } from './aliases.ts';
import type { Arguments } from './arguments.ts';
import { absenteesOf, identify, refusedAs, withOneEntryEach } from './authors.ts';
import type { Candidate, Listed } from './candidate.ts';
import { otherTeamsIfOneTeam, readClassFolder, type Unplayed } from './class-folder.ts';
import { decideAbsentees, decideEntry } from './decided.ts';
import { isZipName } from './downloads/file-names.ts';
import { type Download, type HandedIn, Intake, type Remainder } from './downloads/intake.ts';
import { RosterMatcher } from './downloads/matching.ts';
import type { Roster } from './downloads/roster.ts';
import { type Held, sortFailures } from './held.ts';
import { withEntryChosen } from './rivals.ts';
import { supplyHelpers } from './supplied.ts';

export interface Found {
  readonly candidates: readonly Candidate[];
  /** Entries that cannot even be looked at, and students who handed in nothing. */
  readonly rejected: readonly Unplayed[];
  readonly held: readonly Held[];
  readonly ignored: readonly Unplayed[];
  /** The instructor's modules that submissions import. */
  readonly helpers: readonly string[];
  /** The roster, the rubric and the like, which no team may have. */
  readonly privateFiles: readonly string[];
  readonly downloads: readonly Download[];
  readonly roster: Roster | undefined;
  /** What the instructor should know of how the downloads were read. */
  readonly warnings: readonly string[];
}

function uniqueIds(sources: readonly string[]): string[] {
  const tail = (source: string, parts: number) => printable(source.split(sep).slice(-parts).join('/'));
  const byName = mapBy(sources, (source) => [tail(source, 1)]);
  const byTail = mapBy(sources, (source) =>
    byName.get(tail(source, 1))?.length === 1 ? [] : source.split(sep).map((_, at) => tail(source, at + 1)),
  );
  const seen = new Set<string>();
  return sources.map((source, index) => {
    const most = source.split(sep).length;
    let parts = 1;
    while (parts < most && byTail.get(tail(source, parts))?.some((other) => other !== source)) parts++;
    // Names that differ only in control characters look alike.
    const id = seen.has(tail(source, parts)) ? `${tail(source, parts)} (${index})` : tail(source, parts);
    seen.add(id);
    return id;
  });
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

type Placed = Partial<HandedIn & Candidate> & { readonly place: string };

/** Gives everything its id. A submission's comes from its place in the download, wherever it was unpacked. */
function named(all: Placed[]): Listed[] {
  const ids = uniqueIds(all.sort((a, b) => byText(a.place, b.place)).map(({ place }) => place));
  return all.map(({ place, source = place, submitted = true, loose = false, ...item }, index) => {
    const name = basename(place);
    const handedInAs = source === place ? undefined : { name, loose };
    const argument = item.argument ?? { kind: 'path', path: source };
    return {
      ...item,
      id: ids[index],
      label: printable(name.normalize()),
      argument,
      source,
      submitted,
      handedInAs,
    };
  });
}

/** Everything that the arguments enter, unpacked. */
async function listAll(
  given: Arguments,
  intake: Intake,
  signal: AbortSignal | undefined,
  submissions: () => Promise<HandedIn[]>,
) {
  const { submitted, rejected, ignored } = await gather(given, intake, signal);
  const all: Placed[] = given.builtInIds.map((id) => ({
    place: id,
    argument: { kind: 'built-in', id },
    submitted: false,
  }));
  for (const [place, isSubmitted] of submitted) {
    const fingerprint = intake.fingerprintAt(place);
    const prepared = await intake.prepare(place);
    const failure = prepared.refusal?.failure as LoadRefusal | undefined;
    const beside = isSubmitted ? dirname(place) : undefined;
    if (isSubmitted && failure?.kind === 'no-team' && !failure.hold)
      ignored.push({ id: printable(basename(place)), message: 'not a team' });
    else all.push({ place, submitted: isSubmitted, fingerprint, beside, ...prepared });
  }
  const listed = named([...all, ...(await submissions())]).map(withEntryChosen);
  return { listed: [...rejected.map(refusedAs), ...listed], ignored };
}

/** Opponents' code is left out: an entry may be an opponent too, or share a module with one. */
function privateFilesOf({ roster, instructorsFiles = [], paths }: Arguments): string[] {
  const files = instructorsFiles.map((path) => resolve(path));
  const isCode = (path: string) => isSourceText(path) || isNotebook(path);
  const entered = paths.filter((path) => files.some((file) => isCode(file) && dirname(file) === path));
  const isTeams = (file: string) =>
    isCode(file) ||
    paths.includes(file) ||
    (entered.some((path) => isInside(path, file)) && !/\.ya?ml$/i.test(file));
  return [...(roster ? [resolve(roster.path)] : []), ...files.filter((file) => !isTeams(file))];
}

function rosterWarnings(items: readonly Listed[], roster: Roster | undefined): string[] {
  const drafts = new Set(roster?.students.flatMap(({ row, isDraft }) => (isDraft ? row : [])));
  return items
    .filter(({ students = [] }) => students.some(({ row }) => row !== undefined && drafts.has(row)))
    .map(({ id }) => `${id}: the roster shows it as a draft. It plays all the same.`);
}

const NOBODY_ABSENT = 'the download is anonymous, so nobody on the roster is matched, or listed as absent.';

/** Unpacks downloads into the results folder, which must be locked. */
export async function findCandidates(given: Arguments, signal?: AbortSignal): Promise<Found> {
  const { out, roster, decisionFor = () => ({}) } = given;
  const aliases = new Aliases(out);
  const matcher = roster && new RosterMatcher(roster);
  const privateFiles = privateFilesOf(given);
  const intake = new Intake(given, privateFiles, signal);
  const deciding = { decisionFor, intake, aliases };
  try {
    const { listed, ignored } = await listAll(given, intake, signal, () =>
      intake.assembleAll(aliases, matcher),
    );
    const { downloads } = intake;
    // Once a folder has aliases it keeps them, so that a forgotten flag publishes nobody's name.
    const usesAliases = downloads.length > 0 || roster || given.hideNames || hasAliases(out);
    const identified = usesAliases ? identify(listed, ignored, aliases, matcher) : { items: listed, ignored };
    const { items: owned, undecided } = withOneEntryEach(identified.items);
    const isAnonymous =
      owned.some(({ students }) => students?.some(({ anonymous, row }) => anonymous && row === undefined)) &&
      !roster?.worksheet;
    const absentees = roster && matcher && !isAnonymous ? absenteesOf(owned, undecided, roster, matcher) : [];
    const decided = await pMap(owned, (item) => decideEntry(item, deciding), { concurrency: 1, signal });
    const {
      items: all,
      held,
      absent,
    } = await decideAbsentees(decided, [...undecided, ...absentees], deciding);
    const { items, helpers, used } = await supplyHelpers(all, intake);

    const notes = items.flatMap(({ id, notes = [] }) => notes.map((note) => `${id}: ${note}`));
    const anonymity = roster && isAnonymous ? [NOBODY_ABSENT] : [];
    const failed = sortFailures(items.filter(({ refusal, hold }) => refusal || hold));
    return {
      candidates: items.filter(({ refusal, hold }) => !refusal && !hold),
      rejected: [...failed.rejected, ...absent],
      held: [...failed.held, ...held],
      ignored: [...identified.ignored, ...used],
      ...{ helpers, privateFiles, downloads, roster },
      warnings: [
        ...intake.warnings,
        ...notes,
        ...rosterWarnings(items, roster),
        ...anonymity,
        ...aliases.warnings,
      ].map(printable),
    };
  } finally {
    intake.close();
  }
}

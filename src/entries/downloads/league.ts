// A league's folder as a download. Only the server may open its database, so it keeps a list of the entries too.
import { join } from 'node:path';
import * as z from 'zod/mini';
import { refusal } from '../../common/errors.ts';
import { readStored } from '../../files/stored.ts';
import { RULES, type Settings } from '../../game/options.ts';
import type { Limits } from '../../judge/limits.ts';
import { isFile } from '../../pack/folders.ts';
import type { Submission } from './layout.ts';
import { RosterMatcher } from './matching.ts';
import { type Roster, type RosterStudent, readRoster } from './roster.ts';
import { nodeOnDisk } from './tree.ts';

/** Paths in a league's folder. */
export const LEAGUE_FILES = {
  database: 'private/league.sqlite',
  entries: 'private/entries.json',
  standings: 'private/standings.json',
  links: 'private/links.csv',
  instructorLink: 'private/instructor-link.txt',
  uploads: 'private/uploads',
  rosters: 'private/rosters',
  backup: 'private/backup',
};

const entrySchema = z.object({
  alias: z.string(),
  /** As `leagueIdOf` gives them. */
  students: z.array(z.string()),
  givenName: z.optional(z.string()),
  isDisqualified: z.optional(z.boolean()),
  hasExtension: z.optional(z.boolean()),
  /** The active version's upload, and when it was made active. */
  file: z.optional(z.string()),
  at: z.optional(z.number()),
  /** Set if an upload that may replace it has not been checked yet. */
  isChecking: z.optional(z.boolean()),
  /** With no active version, why its last upload was refused. */
  lastRefusal: z.optional(z.string()),
});

export const termsSchema = z.object({
  rules: z.enum(RULES),
  kickerFollows: z.boolean(),
  points: z.number(),
  limits: z.object({ turnMs: z.number(), loadMs: z.number(), averageMs: z.number(), memoryMb: z.number() }),
});

export const LEAGUE_ENTRIES = {
  format: 'gridsoccer-league-entries',
  version: 1,
  schema: z.object({ terms: termsSchema, roster: z.optional(z.string()), entries: z.array(entrySchema) }),
  ifDeleted: 'have the league write it again when it starts',
};

export type LeagueEntry = z.infer<typeof entrySchema>;
type LeagueEntries = z.infer<typeof LEAGUE_ENTRIES.schema>;

/** A list of names alone has no ids. */
export const leagueIdOf = ({ id, name }: RosterStudent): string => id || name;

/** Undefined if the path is no league's folder. */
export function readLeagueEntries(folder: string): LeagueEntries | undefined {
  const path = join(folder, LEAGUE_FILES.entries);
  const listed = isFile(path) ? readStored(path, LEAGUE_ENTRIES) : undefined;
  return listed && { ...listed, roster: listed.roster && join(folder, listed.roster) };
}

/** Of the first league among a run's arguments. */
export const leagueAmong = (paths: readonly string[]): LeagueEntries | undefined =>
  paths.map(readLeagueEntries).find(Boolean);

export type AskedTerms = Partial<Settings> & { readonly limits?: Partial<Limits> };

/** What is given, with a league's terms where it gives none. */
export function withTermsOf<Given extends AskedTerms>(
  terms: LeagueEntries['terms'] | undefined,
  given: Given,
): Given {
  if (!terms) return given;
  const { rules = terms.rules, points = terms.points } = given;
  const { kickerFollows = rules === terms.rules && terms.kickerFollows } = given;
  const limits = Object.entries(given.limits ?? {}).filter(([, value]) => value !== undefined);
  return {
    ...given,
    rules,
    kickerFollows,
    points,
    limits: { ...terms.limits, ...Object.fromEntries(limits) },
  };
}

/** The same for a run that may have a league among its arguments. */
export const underLeague = <Given extends AskedTerms>(typed: readonly string[], given: Given): Given =>
  withTermsOf(leagueAmong(typed)?.terms, given);

function whyNotPlaying({
  file,
  isChecking,
  lastRefusal,
}: LeagueEntry): Pick<Submission, 'doubt' | 'refusal'> {
  if (isChecking)
    return {
      doubt:
        'an upload of theirs came in time, and the league has yet to check it. Let it, and run this again.',
    };
  const reason = `no upload was accepted in time${lastRefusal ? `. The last was refused: ${lastRefusal}` : ''}`;
  return file ? {} : { refusal: refusal('no-team', reason) };
}

/** Undefined if the folder is no league's. `roster` is the run's, which may be another than the league's. */
export async function leagueSubmissions(
  folder: string,
  roster: Roster | undefined,
): Promise<Submission[] | undefined> {
  const league = readLeagueEntries(folder);
  if (!league) return undefined;
  const own =
    !league.roster || league.roster === roster?.path ? roster : asClassList(await readRoster(league.roster));
  const matcher = own && new RosterMatcher(own);
  const students = new Map(own?.students.map((each) => [leagueIdOf(each), matcher?.asStudent(each)]));
  return league.entries.map((entry): Submission => {
    const { alias, givenName, isDisqualified, hasExtension, file, at } = entry;
    const node = file === undefined ? undefined : nodeOnDisk(join(folder, file));
    // A rubric's deadline knows nothing of the league's extensions.
    const time = { lateMs: hasExtension ? 0 : undefined, submittedAt: hasExtension ? undefined : at };
    return {
      id: alias,
      owner: `league ${alias}`,
      students: entry.students
        .flatMap((id) => students.get(id) ?? [])
        .map((student) => ({ ...student, ...time, row: own === roster ? student.row : undefined })),
      parts: node ? [{ node, original: node.name }] : [],
      inLeague: { alias, givenName, isDisqualified },
      ...whyNotPlaying(entry),
    };
  });
}

/** What a roster says of submissions to a course system has no bearing on a league. */
export const asClassList = (roster: Roster): Roster => ({
  ...roster,
  students: roster.students.map(({ row, name, id, identifiers, email, group }) => {
    return { row, name, id, identifiers, email, group, late: false };
  }),
});

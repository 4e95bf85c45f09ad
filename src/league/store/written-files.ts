// The files that a league keeps beside its database, for the instructor and for other commands.
import { LEAGUE_ENTRIES, LEAGUE_FILES, type LeagueEntry } from '../../entries/downloads/league.ts';
import { csv } from '../../files/csv.ts';
import { storedText } from '../../files/stored.ts';
import { KEY_MARK } from '../routes.ts';
import {
  classIn,
  isOnTime,
  type LeagueSettings,
  type LeagueSnapshot,
  type LeagueStudent,
  type LeagueTeam,
} from './snapshot.ts';
import type { StoredUpload, UploadStore } from './uploads.ts';

export const linkFor = ({ url }: LeagueSettings, key: string): string => url + KEY_MARK + key;

export function linksCsv(snapshot: LeagueSnapshot): string {
  const students = classIn(snapshot).flatMap(({ members }) => members);
  const columns: Parameters<typeof csv<LeagueStudent>>[0] = {
    id: ({ id }) => id,
    name: ({ name }) => name,
    link: ({ key }) => linkFor(snapshot.settings, key),
    email: ({ email }) => email,
    alias: ({ team }) => snapshot.teams.get(team)?.alias,
  };
  return [...csv(columns, [students])].join('');
}

/** Nothing for a team that has uploaded nothing. */
function entryOf(team: LeagueTeam, uploads: UploadStore, unchecked: readonly StoredUpload[]): LeagueEntry[] {
  const { alias, members, givenName, isDisqualified, extension, active } = team;
  const last = active ? undefined : uploads.ofTeam(team.id, 1).at(0);
  if (!active && !last) return [];
  const mayReplace = ({ team: id, at }: StoredUpload) =>
    id === team.id && at >= (active?.since ?? 0) && isOnTime(team, at);
  return [
    {
      alias,
      students: members.map(({ id }) => id),
      givenName: givenName ?? undefined,
      isDisqualified,
      hasExtension: extension !== null && Boolean(active && active.since <= extension.at),
      file: active && uploads.fileOf(active.version),
      at: active?.since,
      isChecking: unchecked.some(mayReplace),
      lastRefusal: last?.state === 'refused' ? last.message : undefined,
    },
  ];
}

/** Each one's text, by its path in the league's folder. */
export function filesOfLeague(snapshot: LeagueSnapshot, uploads: UploadStore): Record<string, string> {
  const { settings } = snapshot;
  const { seed: _, ...terms } = settings.terms;
  const unchecked = uploads.unchecked();
  const entries = classIn(snapshot).flatMap((team) => entryOf(team, uploads, unchecked));
  return {
    [LEAGUE_FILES.entries]: storedText(LEAGUE_ENTRIES, { terms, roster: settings.roster, entries }),
    [LEAGUE_FILES.links]: linksCsv(snapshot),
    [LEAGUE_FILES.instructorLink]: `${linkFor(settings, settings.instructorKey)}\n`,
  };
}

// The settings, the teams and their students, as the tables have them now.
import { mapBy } from '../../common/group.ts';
import type { Deadline } from '../../files/deadline.ts';
import type { Terms } from '../../schedule/terms.ts';
import type { LeagueDatabase } from './database.ts';

export interface LeagueStudent {
  readonly id: string;
  readonly name: string;
  readonly email: string | null;
  /** Every number, login and address that the roster has for them. */
  readonly identifiers: readonly string[];
  readonly team: number;
  /** The secret part of their link. */
  readonly key: string;
  /** On the roster. Null for one who has left it. */
  readonly place: number | null;
}

export interface LeagueTeam {
  readonly id: number;
  readonly alias: string;
  /** The id of a built-in team. */
  readonly builtIn: string | null;
  readonly group: string | null;
  /** The name that the instructor gave it. */
  readonly givenName: string | null;
  readonly extension: Deadline | null;
  /** The league's, or the extension if that is later. */
  readonly deadline: Deadline | null;
  readonly isDisqualified: boolean;
  /** Its versions that broke rule 99 and have no pardon. They do not play. */
  readonly caught: readonly number[];
  /** Those who are on the roster, in its order. */
  readonly members: readonly LeagueStudent[];
  /** The last version that was chosen in time, and when. */
  readonly active: { readonly version: number; readonly since: number } | undefined;
}

export interface LeagueSettings {
  /** They never change, since games under others could not be rated together. */
  readonly terms: Terms;
  readonly title: string;
  /** What links start with. It ends in a slash. */
  readonly url: string;
  /** The options that a later start recalls. */
  readonly givenUrl?: string;
  readonly givenPort?: number;
  /** The digest of the roster that was last given at a start. */
  readonly givenRoster?: string;
  /** The path of the roster in force, in the league's folder. */
  readonly roster?: string;
  readonly instructorKey: string;
  readonly deadline?: Deadline | null;
  readonly isPaused?: boolean;
}

/** A new one is made after each change, so what is worked out from it can be kept until then. */
export interface LeagueSnapshot {
  readonly settings: LeagueSettings;
  /** By id. */
  readonly teams: ReadonlyMap<number, LeagueTeam>;
}

interface TeamColumns extends Pick<LeagueTeam, 'id' | 'alias' | 'builtIn' | 'givenName'> {
  readonly groupName: string | null;
  readonly extensionAt: number | null;
  readonly extensionText: string;
  readonly isDisqualified: number;
}

export const isOnTime = ({ deadline }: Pick<LeagueTeam, 'deadline'>, at: number): boolean =>
  !deadline || at <= deadline.at;

export const isCaught = ({ active, caught }: LeagueTeam): boolean =>
  caught.some((id) => id === active?.version);

/** With those who have left the roster. */
export function readStudents(database: LeagueDatabase): LeagueStudent[] {
  return database
    .all<Omit<LeagueStudent, 'identifiers'> & { identifiers: string }>(
      'SELECT * FROM students ORDER BY place',
    )
    .map((row) => ({ ...row, identifiers: JSON.parse(row.identifiers) }));
}

const LAST_CHOICE = `SELECT version, at AS since FROM choices WHERE team = ? AND at <= ?
  ORDER BY at DESC, id DESC LIMIT 1`;

/** With those that have no members left. */
function readTeams(database: LeagueDatabase, common: Deadline | null): LeagueTeam[] {
  const members = mapBy(readStudents(database), ({ team, place }) => (place === null ? [] : [`${team}`]));
  const caught = database.all<{ id: number; team: number }>(
    'SELECT id, team FROM violations JOIN versions ON id = version WHERE NOT isPardoned',
  );
  return database.all<TeamColumns>('SELECT * FROM teams').map((row) => {
    const { groupName: group, extensionAt, extensionText, ...same } = row;
    const extension = extensionAt === null ? null : { at: extensionAt, text: extensionText };
    const deadline = row.builtIn
      ? null
      : common && extension && extension.at > common.at
        ? extension
        : common;
    return {
      ...same,
      ...{ group, extension, deadline },
      isDisqualified: row.isDisqualified === 1,
      caught: caught.filter(({ team }) => team === row.id).map(({ id }) => id),
      members: members.get(`${row.id}`) ?? [],
      active: database.get(LAST_CHOICE, [row.id, deadline?.at ?? Number.MAX_SAFE_INTEGER]),
    };
  });
}

export function readSnapshot(database: LeagueDatabase): LeagueSnapshot {
  const rows = database.all<{ name: string; json: string }>('SELECT * FROM settings');
  const settings = Object.fromEntries(
    rows.map(({ name, json }) => [name, JSON.parse(json)]),
  ) as LeagueSettings;
  const teams = readTeams(database, settings.deadline ?? null);
  return { settings, teams: new Map(teams.map((team) => [team.id, team])) };
}

/** The teams that have students, in the order of the roster. */
export const classIn = ({ teams }: LeagueSnapshot): LeagueTeam[] =>
  [...teams.values()]
    .filter(({ members }) => members.length > 0)
    .sort((a, b) => Number(a.members[0].place) - Number(b.members[0].place));

/** Makes a function that works its answer out once for each snapshot. */
export function oncePerSnapshot<Value>(make: (snapshot: LeagueSnapshot) => Value) {
  const made = new WeakMap<LeagueSnapshot, Value>();
  return (snapshot: LeagueSnapshot): Value => {
    if (!made.has(snapshot)) made.set(snapshot, make(snapshot));
    return made.get(snapshot) as Value;
  };
}

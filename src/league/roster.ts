// Brings a league's students and teams into line with a roster. Nobody's link or uploads are lost by it.
import { randomBytes } from 'node:crypto';
import { join } from 'node:path';
import type { Readable } from 'node:stream';
import { UsageError } from '../common/errors.ts';
import { groupBy } from '../common/group.ts';
import { listOf } from '../common/names.ts';
import { Aliases } from '../entries/aliases.ts';
import { LEAGUE_FILES, leagueIdOf } from '../entries/downloads/league.ts';
import { ROSTER_KINDS, type Roster, type RosterStudent, readRoster } from '../entries/downloads/roster.ts';
import { keepFile } from './kept-files.ts';
import type { RosterChange } from './routes.ts';
import { type LeagueStudent, readStudents } from './store/snapshot.ts';
import type { LeagueStore } from './store/store.ts';

export const newKey = (): string => randomBytes(24).toString('hex');

const namesOf = (students: readonly { name: string }[]) => students.map(({ name }) => name);

export function checkIds({ students }: Roster): void {
  const same = groupBy(students, leagueIdOf).find(({ length }) => length > 1);
  if (same)
    throw new UsageError(
      `the roster has ${leagueIdOf(same[0])} ${same.length} times, so a link could be anybody's. Give each student one row, with an id of their own.`,
    );
}

/** A group's members, or one student who is in none. */
type Party = readonly RosterStudent[];

const identityOf = (party: Party) => JSON.stringify([party[0].group, ...party.map(leagueIdOf).sort()]);

/** The team that each party keeps, by the first of three rules that gives one. */
function keptTeams(parties: readonly Party[], known: Map<string, LeagueStudent>, store: LeagueStore) {
  const presentTeams = new Map(
    parties.map((party) => [
      party,
      [...new Set(party.flatMap((each) => known.get(leagueIdOf(each))?.team ?? []))],
    ]),
  );
  const teamsOf = (party: Party) => presentTeams.get(party) ?? [];
  // So an earlier roster undoes a mistaken one.
  const asOnceBefore = (party: Party) =>
    store.database.get<{ team: number }>('SELECT team FROM parties WHERE identity = ?', identityOf(party))
      ?.team;
  const ofSameName = (party: Party) =>
    teamsOf(party).find((id) => store.team(id).group === party[0].group && store.team(id).active);
  // A team follows its students if they all went one way, and is never chosen over another that has a version.
  function broughtAlong(party: Party): number | undefined {
    const whole = teamsOf(party).filter((id) =>
      parties.every((other) => other === party || !teamsOf(other).includes(id)),
    );
    const playing = whole.filter((id) => store.team(id).active);
    return playing.length > 1 ? undefined : (playing.at(0) ?? whole.at(0));
  }
  const kept = new Map<Party, number>();
  for (const rule of [asOnceBefore, ofSameName, broughtAlong])
    for (const party of parties) {
      const team = kept.has(party) ? undefined : rule(party);
      if (team !== undefined && ![...kept.values()].includes(team)) kept.set(party, team);
    }
  return kept;
}

function addTeam(store: LeagueStore, aliases: Aliases, owner: string): number {
  // Somebody who leaves a group cannot take its alias along.
  for (let again = ''; ; again += ' again') {
    const alias = aliases.of(owner + again);
    if (!store.database.get('SELECT 1 FROM teams WHERE alias = ?', alias))
      return store.database.run('INSERT INTO teams (alias) VALUES (?)', alias);
  }
}

const SAVE_STUDENT = `INSERT INTO students (id, name, email, identifiers, team, place, key) VALUES (?, ?, ?, ?, ?, ?, ?)
  ON CONFLICT (id) DO UPDATE SET (name, email, identifiers, team, place) = (?2, ?3, ?4, ?5, ?6)`;

function enrol(store: LeagueStore, roster: Roster): RosterChange {
  const { database } = store;
  const known = new Map(readStudents(database).map((student) => [student.id, student]));
  const parties = groupBy(roster.students, (each) =>
    each.group ? `group ${each.group}` : `student ${leagueIdOf(each)}`,
  );
  const kept = keptTeams(parties, known, store);
  const aliases = new Aliases(store.folder);
  const warnings: string[] = [];
  database.run('UPDATE students SET place = NULL');
  for (const party of parties) {
    const [first] = party;
    // As a download spells it, so that a student has one alias for the term.
    const owner = first.group
      ? `group ${first.group}`
      : `${ROSTER_KINDS[roster.kind].system ?? 'student'} ${leagueIdOf(first)}`;
    const team = kept.get(party) ?? addTeam(store, aliases, owner);
    database.run('REPLACE INTO parties VALUES (?, ?)', [identityOf(party), team]);
    database.run('UPDATE teams SET groupName = ? WHERE id = ?', [first.group ?? null, team]);
    for (const student of party) {
      const { name, email = null, identifiers, row } = student;
      database.run(SAVE_STUDENT, [
        leagueIdOf(student),
        name,
        email,
        JSON.stringify(identifiers),
        team,
        row,
        newKey(),
      ]);
    }
    const moved = party.filter((each) => {
      const former = known.get(leagueIdOf(each))?.team ?? team;
      return former !== team && store.team(former).active;
    });
    if (moved.length > 0)
      warnings.push(
        `${listOf(namesOf(moved))} changed teams, and left the former team's versions with it. To play one, they upload it again.`,
      );
  }
  const ids = new Set(roster.students.map(leagueIdOf));
  return {
    added: namesOf(roster.students.filter((each) => (known.get(leagueIdOf(each))?.place ?? null) === null)),
    removed: namesOf([...known.values()].filter(({ id, place }) => place !== null && !ids.has(id))),
    warnings: [...warnings, ...aliases.warnings],
  };
}

/** Keeps a copy, from which `grade` makes its gradebooks. Throws a `UsageError` if it cannot be read. */
export function replaceRoster(store: LeagueStore, name: string, content: Readable): Promise<RosterChange> {
  return keepFile({ league: store.folder, within: LEAGUE_FILES.rosters, name }, content, async ({ file }) => {
    const roster = await readRoster(join(store.folder, file), name);
    checkIds(roster);
    return store.change(() => {
      store.set({ roster: file });
      return enrol(store, roster);
    });
  });
}

// Gives students and aliases to the entries that no course system has named, and finds who has no entry.
import { LoadError, refusal } from '../common/errors.ts';
import { mapBy } from '../common/group.ts';
import { listOf } from '../common/names.ts';
import type { Aliases } from './aliases.ts';
import type { Listed } from './candidate.ts';
import { holdsTeam, type Unplayed } from './class-folder.ts';
import type { RosterMatcher } from './downloads/matching.ts';
import type { Roster, RosterStudent } from './downloads/roster.ts';
import { loginOf, namesWithin, type Student, spellingsOf } from './downloads/students.ts';
import { type Hold, holdFor } from './held.ts';

const MOST_CHOICES = 8;

/** A student with no entry. With a hold, that may not be their fault. */
export interface Absentee {
  readonly student: Student;
  readonly hold?: Hold;
}

/** For what is known only by its id, and cannot play. */
export function refusedAs({ id, message, failure, fingerprint = message }: Unplayed): Listed {
  const argument = { kind: 'path', path: id } as const;
  const refusal = new LoadError(message, { failure });
  return { id, label: id, argument, source: id, submitted: true, fingerprint, refusal };
}

export function identify(
  listed: readonly Listed[],
  allIgnored: readonly Unplayed[],
  aliases: Aliases,
  matcher: RosterMatcher | undefined,
) {
  const known = new Set(
    listed
      .flatMap(({ students = [] }) => students)
      .flatMap(({ name, id, email = '' }) => [...spellingsOf(name), loginOf(id), loginOf(email)]),
  );
  const aliasOf = (id: string) => aliases.of(`file ${id.normalize()}`);
  const items = listed.map((item): Listed => {
    if (item.alias || item.argument.kind !== 'path') return item;
    const { students, others } = matcher?.authorsOfFile(item.id) ?? {};
    // A team that is named on the command line is taken for the instructor's, unless its name is a student's.
    if (!item.submitted && !students && !namesWithin(item.id).some((name) => known.has(name))) return item;
    return { ...item, students, others: mayPlay(item) ? others : undefined, alias: aliasOf(item.id) };
  });
  const present = new Set(items.flatMap(({ students = [] }) => students.map(({ row }) => row)));
  const ignored = allIgnored.filter(({ id, message }) => {
    const students = matcher?.authorsOfFile(id).students;
    if (!students || students.some(({ row }) => present.has(row))) return true;
    for (const { row } of students) present.add(row);
    const { failure, message: reason } = refusal('no-team', `no team was handed in: ${id} is ${message}`);
    items.push({ ...refusedAs({ id, message: reason, failure }), students, alias: aliasOf(id) });
    return false;
  });
  return { items, ignored };
}

const mayPlay = ({ refusal, source }: Listed) =>
  refusal ? holdFor(refusal.failure, '') !== undefined : holdsTeam(source);

function identityOf({ row, system, id, email, mayBeGroup }: Student): string[] {
  if (row !== undefined) return [`row ${row}`];
  return system && id && !mayBeGroup ? [`${system} ${email ?? id}`] : [];
}

function inDoubt(reason: string, entries: readonly Listed[], canAccept: boolean): Hold {
  const choices = entries.length > MOST_CHOICES ? [] : entries.map(({ id }) => id);
  return { kind: 'student-in-doubt', reason, choices, canAccept };
}

/** Nobody has two marks: a student keeps their one entry that holds a team, and is held if there are more. */
export function withOneEntryEach(items: readonly Listed[]) {
  const identities = ({ students = [] }: Listed) => students.flatMap(identityOf);
  const dropped = new Map<Listed, string[]>();
  const undecided: Absentee[] = [];
  for (const [identity, own] of mapBy(items, identities)) {
    if (own.length === 1) continue;
    const teams = own.filter(mayPlay);
    const kept = teams.length > 1 ? undefined : (teams[0] ?? own[0]);
    for (const item of own) if (item !== kept) dropped.set(item, [...(dropped.get(item) ?? []), identity]);
    const student = own[0].students?.find((each) => identityOf(each)[0] === identity) as Student;
    const reason = `several entries are in their name: ${listOf(teams.map(({ id }) => id))}`;
    if (!kept) undecided.push({ student, hold: inDoubt(reason, teams, false) });
  }
  const isKept = (item: Listed) => (student: Student) => !dropped.get(item)?.includes(identityOf(student)[0]);
  return {
    items: items.map((item) => ({ ...item, students: item.students?.filter(isKept(item)) })),
    undecided,
  };
}

function holdOnAbsent(
  listed: RosterStudent,
  near: readonly Listed[],
  open: readonly Listed[],
): Hold | undefined {
  const missing = (reason: string): Hold => ({ kind: 'missing-files', reason, choices: [], canAccept: true });
  if (listed.hasExtension && !listed.handedIn)
    return missing('nothing was handed in yet, and the roster shows an extension');
  if (listed.handedIn === false) return undefined;
  const possible = near.length > 0 ? near : open;
  if (possible.length > 0) {
    const ids = listOf(possible.slice(0, MOST_CHOICES + 1).map(({ id }) => id));
    const reason = `nothing was handed in under their name, but they may have a part in ${ids}. Give the roster a Group column, use their entry, or accept that they have none.`;
    return inDoubt(reason, possible, true);
  }
  return listed.handedIn
    ? missing('the roster shows a submission, which the download lacks. Download it again.')
    : undefined;
}

/** Those on the roster who are in no entry, nor among `known`. */
export function absenteesOf(
  items: readonly Listed[],
  known: readonly Absentee[],
  roster: Roster,
  matcher: RosterMatcher,
): Absentee[] {
  const students = [
    ...items.flatMap(({ students = [] }) => students),
    ...known.map(({ student }) => student),
  ];
  const present = new Set(students.map(({ row }) => row));
  const open = items.filter(({ others }) => others === 'anybody');
  const near = mapBy(items, ({ others }) => (Array.isArray(others) ? others.map(({ row }) => `${row}`) : []));
  return roster.students
    .filter(({ row }) => !present.has(row))
    .map((listed) => ({
      student: matcher.asStudent(listed),
      hold: holdOnAbsent(listed, near.get(`${listed.row}`) ?? [], open),
    }));
}

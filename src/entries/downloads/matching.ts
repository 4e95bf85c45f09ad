// Finds the students of a download on the roster, and keeps track of who else may have had a part in an entry.
import { mapBy } from '../../common/group.ts';
import type { Submission } from './layout.ts';
import { groupInFileName } from './moodle.ts';
import { ROSTER_KINDS, type Roster, type RosterStudent } from './roster.ts';
import { loginOf, namesWithin, type Student, spellingsOf, squashed, wordsOf } from './students.ts';

/** A spreadsheet drops the zeros before a number. */
const comparable = (id: string) => id.toLowerCase().replace(/^0+(?=\d+$)/, '');

const only = <Item>(items: readonly Item[] = []) => (items.length === 1 ? items[0] : undefined);

/** Whether a download's name is this one, though it may be in another order, or have a part more or fewer. */
function isSameName(given: string, listed: string): boolean {
  const [words, listedWords] = [wordsOf(given), wordsOf(listed)];
  const joined = words.join('');
  if (spellingsOf(listed).includes(joined) || words.every((word) => listedWords.includes(word))) return true;
  // Canvas runs the words together.
  return listedWords.every((word) => words.includes(word) || (word.length > 1 && joined.includes(word)));
}

export interface Authors {
  readonly students: readonly Student[] | undefined;
  /** Who else may have had a part in it: these rows, or anybody. */
  readonly others?: readonly RosterStudent[] | 'anybody';
}

export class RosterMatcher {
  readonly #roster: Roster;
  readonly #system: Student['system'];
  readonly #byId: Map<string, RosterStudent[]>;
  readonly #byIdentifier: Map<string, RosterStudent[]>;
  readonly #bySpelling: Map<string, RosterStudent[]>;
  readonly #byLogin: Map<string, RosterStudent[]>;
  readonly #byGroup: Map<string, RosterStudent[]>;
  /** Each group's members, by its squashed name. */
  readonly #groups: Map<string, RosterStudent[][]>;

  constructor(roster: Roster) {
    const { students, kind } = roster;
    this.#roster = roster;
    this.#system = ROSTER_KINDS[kind].system;
    this.#byId = mapBy(students, ({ id }) => (id ? [comparable(id)] : []));
    this.#byIdentifier = mapBy(students, ({ identifiers }) => identifiers.map(comparable));
    this.#bySpelling = mapBy(students, ({ name }) => spellingsOf(name));
    this.#byLogin = mapBy(students, ({ identifiers }) => identifiers.map(loginOf));
    this.#byGroup = mapBy(students, ({ group }) => (group ? [group] : []));
    this.#groups = mapBy(this.#byGroup.values(), ([{ group = '' }]) => [squashed(groupInFileName(group))]);
  }

  /** Each submission's students as the roster has them. A group's name becomes its members. */
  authorsOfAll(all: readonly Submission[]): Map<Submission, Authors> {
    const byName = mapBy(all, ({ students }) => students.map(({ name }) => name));
    const hasNamesake = ({ name }: Student) => !only(byName.get(name));
    return new Map(all.map((each) => [each, this.#authorsOf(each, hasNamesake)]));
  }

  /** The student or group whose name, number or login is in the name of a plain class's file or folder. */
  authorsOfFile(id: string): Authors {
    const fits = namesWithin(id).flatMap((name) => {
      const people = new Set([this.#bySpelling, this.#byLogin].flatMap((index) => index.get(name) ?? []));
      const owners = [...[...people].map((listed) => [listed]), ...(this.#groups.get(name) ?? [])];
      return owners.length > 0 ? { name, owners } : [];
    });
    const [best] = fits.sort((a, b) => b.name.length - a.name.length);
    if (!best) return { students: undefined, others: 'anybody' };
    const rivals = fits.filter(({ name }) => name === best.name || !best.name.includes(name));
    const named = rivals.flatMap(({ owners }) => owners.flat());
    const others = [...named, ...named.flatMap(({ group = '' }) => this.#byGroup.get(group) ?? [])];
    return { students: only(best.owners)?.map((listed) => this.asStudent(listed)), others };
  }

  asStudent(listed: RosterStudent): Student {
    return this.#merged(listed, { name: listed.name, id: listed.id, late: false, system: this.#system });
  }

  #merged(listed: RosterStudent, student: Student): Student {
    const { name, row, late, lateMs, unreadStatus, submittedAt, email } = listed;
    return {
      ...student,
      name,
      row,
      late: late || student.late,
      lateMs: student.late && lateMs === 0 ? undefined : (lateMs ?? student.lateMs),
      unreadStatus,
      submittedAt: student.submittedAt ?? submittedAt,
      email: student.email ?? email,
      mayBeGroup: undefined,
    };
  }

  #authorsOf(submission: Submission, hasNamesake: (student: Student) => boolean): Authors {
    const { students } = submission;
    const members = this.#membersOf(submission);
    if (members) {
      const asMember = (listed: RosterStudent) => ({ ...students[0], id: listed.id, system: this.#system });
      return { students: members.map((listed) => this.#merged(listed, asMember(listed))) };
    }
    const matches = students.map((student) => ({
      student,
      listed: this.#find(student, hasNamesake(student)),
    }));
    const found = matches.map(({ student, listed }) => (listed ? this.#merged(listed, student) : student));
    const [first] = matches;
    // Canvas names a group's files after the group, and gives one member's id.
    if (
      first?.listed &&
      first.student.system === 'canvas' &&
      !isSameName(first.student.name, first.listed.name)
    )
      return { students: found, others: this.#byGroup.get(first.listed.group ?? '') ?? 'anybody' };
    const isStranger = ({ system }: Student) => system === 'canvas' && this.#system === 'canvas';
    const areKnown =
      matches.length > 0 &&
      matches.every(({ student, listed }) => listed || student.row !== undefined || isStranger(student));
    return { students: found, others: areKnown ? undefined : 'anybody' };
  }

  #membersOf({ students, group }: Submission): RosterStudent[] | undefined {
    if (!group || only(students)?.name !== group || students[0].anonymous) return undefined;
    const alike = this.#groups.get(squashed(groupInFileName(group))) ?? [];
    const isCanvas = students[0].system === 'canvas' && this.#system === 'canvas';
    const member = isCanvas && only(this.#byId.get(comparable(students[0].id)));
    if (member) return alike.find((members) => members.includes(member));
    return (
      only(alike) ??
      only(alike.filter(([one]) => groupInFileName(one.group ?? '') === groupInFileName(group)))
    );
  }

  #find(student: Student, hasNamesake: boolean): RosterStudent | undefined {
    const having = (identifier = '') => only(this.#byIdentifier.get(comparable(identifier)));
    const byAddress = having(student.email);
    if (byAddress) return byAddress;
    // A system's own ids settle it: somebody of the same name and another id is somebody else.
    if (student.system === this.#system) {
      const listed = only(this.#byId.get(comparable(student.id)));
      return listed && (student.system !== 'moodle' || this.#isParticipant(student, listed))
        ? listed
        : undefined;
    }
    if (student.anonymous) return undefined;
    // A SID or a login is the student's everywhere. Canvas's and Moodle's numbers may be anybody's elsewhere.
    const byId = having(student.id);
    if (byId && (student.system === 'gradescope' || student.system === 'github')) return byId;
    const named = this.#bySpelling.get(squashed(student.name)) ?? [];
    const isListedById = this.#roster.kind === 'list' && named.length === 0 && student.system === 'canvas';
    if (byId && (named.includes(byId) || isListedById || isSameName(student.name, byId.name))) return byId;
    return hasNamesake ? undefined : only(named);
  }

  /** Moodle numbers its groups apart from its participants, so the number alone proves nothing. */
  #isParticipant({ name }: Student, listed: RosterStudent): boolean {
    const identifier = this.#roster.rows[listed.row][this.#roster.worksheet?.identifier ?? 0];
    const isBlind = squashed(identifier) === squashed(`${name}${listed.id}`);
    return isBlind || isSameName(name, listed.name) || squashed(name).endsWith(squashed(listed.name));
  }
}

// Finds the students of a download on the roster.
import type { Submission } from './layout.ts';
import { ROSTER_KINDS, type Roster, type RosterStudent } from './roster.ts';
import { loginOf, longestNameIn, type Student, spellingsOf, squashed } from './students.ts';

/** A spreadsheet drops the zeros before a number. */
const comparable = (id: string) => id.toLowerCase().replace(/^0+(?=\d+$)/, '');

const only = <Item>(items: readonly Item[]) => (items.length === 1 ? items[0] : undefined);

/** Each row is given to one submission at most, and a row that two could claim by name is given to neither. */
export class RosterMatcher {
  readonly #roster: Roster;
  readonly #system: Student['system'];
  readonly #spellings: ReadonlyMap<RosterStudent, string[]>;
  readonly #taken = new Set<RosterStudent>();

  constructor(roster: Roster) {
    this.#roster = roster;
    this.#system = ROSTER_KINDS[roster.kind].system;
    this.#spellings = new Map(roster.students.map((listed) => [listed, spellingsOf(listed.name)]));
  }

  /** The submission's students as the roster has them. A group's name becomes its members. */
  studentsOf({ students, group }: Submission, all: readonly Submission[]): Student[] {
    const members = this.#roster.students.filter(
      (listed) => group && listed.group && squashed(listed.group) === squashed(group),
    );
    if (members.length > 0 && students.length === 1 && students[0].name === group)
      return members.map((listed) =>
        this.#take(listed, { ...students[0], id: listed.id, system: this.#system }),
      );
    return students.map((student) => {
      const namesakes = all.flatMap((other) => other.students).filter(({ name }) => name === student.name);
      const listed = this.#find(student, namesakes.length > 1);
      return listed ? this.#take(listed, student) : student;
    });
  }

  /** The student whose name, number or login is in the name of a plain class's file or folder. */
  ownerOf(id: string, { onlyAbsent = false } = {}): Student[] | undefined {
    const fits = this.#roster.students.map((listed) =>
      longestNameIn(id, [...(this.#spellings.get(listed) ?? []), ...listed.identifiers.map(loginOf)]),
    );
    const best = Math.max(...fits);
    const listed = only(this.#roster.students.filter((_, index) => best > 0 && fits[index] === best));
    if (!listed || (onlyAbsent && this.#taken.has(listed))) return undefined;
    return [this.#take(listed, this.#asStudent(listed))];
  }

  /** Those for whom nothing has been found so far. */
  absent(): Student[] {
    return this.#roster.students
      .filter((listed) => !this.#taken.has(listed))
      .map((listed) => this.#asStudent(listed));
  }

  #asStudent({ name, id, email, row }: RosterStudent): Student {
    return { name, id, late: false, system: this.#system, email, row };
  }

  #take(listed: RosterStudent, student: Student): Student {
    this.#taken.add(listed);
    const { name, row, late, email } = listed;
    return { ...student, name, row, late: late || student.late, email: student.email ?? email };
  }

  #find(student: Student, hasNamesake: boolean): RosterStudent | undefined {
    const free = this.#roster.students.filter((listed) => !this.#taken.has(listed));
    const having = (identifier: string | undefined) =>
      only(
        free.filter(
          (listed) =>
            identifier && listed.identifiers.some((own) => comparable(own) === comparable(identifier)),
        ),
      );
    const byAddress = having(student.email);
    if (byAddress) return byAddress;
    // A system's own ids settle it: somebody of the same name and another id is somebody else.
    if (student.system === this.#system)
      return only(free.filter(({ id }) => id && comparable(id) === comparable(student.id)));
    // A SID or a login is the student's everywhere. Canvas's and Moodle's numbers may be anybody's elsewhere.
    const byId = having(student.id);
    if (byId && (student.system === 'gradescope' || student.system === 'github')) return byId;
    const named = this.#roster.students.filter((listed) =>
      this.#spellings.get(listed)?.includes(squashed(student.name)),
    );
    if (byId && (named.includes(byId) || (this.#roster.kind === 'list' && named.length === 0))) return byId;
    return hasNamesake ? undefined : free.find((listed) => listed === only(named));
  }
}

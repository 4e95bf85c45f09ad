// Gives students and aliases to the entries that no course system has named, and lists the absent.
import type { TeamArgument } from '../../pack/team-argument.ts';
import type { Aliases } from '../aliases.ts';
import type { Unplayed } from '../class-folder.ts';
import type { RosterMatcher } from './matching.ts';
import { loginOf, longestNameIn, spellingsOf } from './students.ts';

type Identifiable = Pick<Unplayed, 'id' | 'students' | 'alias'>;

interface SortedFinds<Candidate> {
  readonly candidates: readonly Candidate[];
  readonly rejected: readonly Unplayed[];
  readonly ignored: readonly Unplayed[];
}

export function identify<Candidate extends Identifiable & { argument: TeamArgument; submitted: boolean }>(
  listed: SortedFinds<Candidate>,
  aliases: Aliases,
  matcher: RosterMatcher | undefined,
): SortedFinds<Candidate> {
  const known = [...listed.candidates, ...listed.rejected]
    .flatMap(({ students = [] }) => students)
    .flatMap(({ name, id, email = '' }) => [...spellingsOf(name), loginOf(id), loginOf(email)]);
  function identified<Item extends Identifiable>(item: Item, isStudents: boolean): Item {
    if (item.alias) return item;
    const students = matcher?.ownerOf(item.id);
    const isHidden = isStudents || students || longestNameIn(item.id, known) > 0;
    return isHidden ? { ...item, students, alias: aliases.of(`file ${item.id.normalize()}`) } : item;
  }
  // A team that is named on the command line is taken for the instructor's, unless its name is a student's.
  const candidates = listed.candidates.map((each) =>
    each.argument.kind === 'path' ? identified(each, each.submitted) : each,
  );
  const rejected = listed.rejected.map((each) => identified(each, true));
  const ignored: Unplayed[] = [];
  for (const each of listed.ignored) {
    const { id, message } = each;
    const students = matcher?.ownerOf(id, { onlyAbsent: true });
    if (!students) ignored.push(each);
    else
      rejected.push({
        id,
        message: `no team was handed in: ${id} is ${message}`,
        failure: { kind: 'no-team' },
        students,
        alias: aliases.of(`file ${id}`),
      });
  }
  const ids = new Set([...candidates, ...rejected].map(({ id }) => id));
  for (const student of matcher?.absent() ?? []) {
    const { name, row } = student;
    const id = ids.has(name) ? `${name} (${student.id || row})` : name;
    ids.add(id);
    rejected.push({ id, message: 'nothing was handed in', students: [student], absent: true });
  }
  return { candidates, rejected, ignored };
}

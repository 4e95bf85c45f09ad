// Canvas's "Download Submissions": loose files, each named NAME_[LATE_]USER_ATTACHMENT_ORIGINAL.
import { groupBy, mapBy } from '../../common/group.ts';
import type { DownloadLayout, Submission } from './layout.ts';
import type { Roster } from './roster.ts';
import type { Student } from './students.ts';
import type { TreeNode } from './tree.ts';

/** NAME is the student's or the group's in lower case. Anonymous grading has no NAME, and anon_CODE for USER. */
const PATTERN =
  /^(?:(?<name>[^\p{Lu}\s.]*?)_)??(?<late>LATE_|late_)?(?<=^|_)(?<user>(?<=_)[1-9]\d*|anon_[A-Za-z0-9]{5})_(?:(?<attachment>[1-9]\d*)_(?<original>.+)|(?<page>(?:text|link)\.html))$/su;
const THIRD_NUMBER = /^(?:(?<attachment>[1-9]\d{2,})_(?<original>.+)|(?<page>(?:text|link)\.html))$/su;

interface CanvasUpload {
  readonly node: TreeNode;
  readonly name: string;
  readonly late: boolean;
  readonly user: string;
  readonly attachment: string;
  readonly original: string;
  /** The user's id in another reading of the name, if nothing rules that out. */
  readonly otherUser?: string;
}

/**
 * A group's name may end in a number, and a file's may start with one, so red_2026_4001_90001_team.py has two
 * readings. There is no third: Canvas takes the underscores off a number within a name.
 */
function readingsOf(node: TreeNode): CanvasUpload[] {
  const fields = PATTERN.exec(node.name)?.groups;
  if (!fields) return [];
  const { name = '', late, user, attachment = '', page, original = page } = fields;
  const readings = [{ node, name, late: Boolean(late), user, attachment, original }];
  const next = attachment && !late && !user.startsWith('anon_') && THIRD_NUMBER.exec(original)?.groups;
  if (next) {
    const rest = { attachment: next.attachment ?? '', original: next.original ?? next.page };
    readings.push({ node, name: `${name}_${user}`, late: false, user: attachment, ...rest });
  }
  // No name that Canvas gives is a path, and a zip must not be able to make one of it.
  return readings.some((each) => /^\.\.?$|[/\\]/.test(each.original)) ? [] : readings;
}

/** Takes for each file the one reading that the first of these tests leaves. */
function settleReadings(all: readonly CanvasUpload[][], roster: Roster | undefined): CanvasUpload[] {
  const sure = all.flatMap((readings) => (readings.length === 1 ? readings : []));
  const listed = new Set(roster?.kind === 'canvas' ? roster.students.map(({ id }) => id) : []);
  const known = new Set(sure.map(({ name, user }) => `${name} ${user}`));
  const firsts = all.map(([first]) => first);
  const namesByUser = new Map(
    groupBy(firsts, ({ user }) => user).map((own) => [
      own[0].user,
      new Set(own.map(({ name }) => name)).size,
    ]),
  );
  const byAttachment = mapBy(firsts, ({ user, attachment }) => [`${user} ${attachment}`]);
  const numbers = sure.flatMap(({ attachment }) => Number(attachment) || []).sort((a, b) => a - b);
  const usual = numbers[numbers.length >> 1];
  const tests: ((reading: CanvasUpload) => boolean)[] = [
    ({ user }) => listed.has(user),
    ({ name, user }) => known.has(`${name} ${user}`),
    // A user has one name, and an attachment is one file.
    ({ user, attachment }) =>
      (namesByUser.get(user) ?? 1) === 1 && (byAttachment.get(`${user} ${attachment}`)?.length ?? 1) === 1,
    // Attachments are numbered as they come, so those of one assignment are close.
    ({ attachment }) => Number(attachment) > usual / 2 && Number(attachment) < usual * 2,
    ({ user }) => user.length > 2,
  ];
  return all.map((readings) => {
    const left = [() => true, ...tests]
      .map((test) => readings.filter(test))
      .find(({ length }) => length === 1);
    if (left) return left[0];
    const [first, second] = readings;
    const isSecondLikelier = Number(second.attachment) > Number(first.attachment);
    return isSecondLikelier ? { ...second, otherUser: first.user } : { ...first, otherUser: second.user };
  });
}

function studentOf({ name, user, late }: CanvasUpload): Student {
  const student = {
    name: name || user,
    id: user,
    late,
    lateMs: late ? undefined : 0,
    system: 'canvas',
  } as const;
  return user.startsWith('anon_') ? { ...student, anonymous: true } : student;
}

/** Members of a group that is graded one by one each get the same attachments. */
function submissionOf(members: readonly CanvasUpload[][]): Submission {
  const [uploads] = members;
  const students = members.map((own) => studentOf(own[own.length - 1]));
  const { user, otherUser } = uploads[0];
  return {
    owner: `canvas ${students[0].id}`,
    students,
    group: students[0].name,
    parts: uploads.map(({ node, original }) => ({
      node,
      original: node.kind === 'folder' ? undefined : original,
    })),
    isOrdered: true,
    doubt:
      otherUser &&
      `by its name, it could be user ${user}'s or user ${otherUser}'s. Give Canvas's gradebook as --roster, or accept it as ${user}'s.`,
  };
}

export const canvas: DownloadLayout = (contents, _folder, roster) => {
  const readings = contents.map(readingsOf);
  const others = contents.filter((_, at) => readings[at].length === 0);
  const uploads = settleReadings(
    readings.filter(({ length }) => length > 0),
    roster,
  );
  const byUser = groupBy(uploads, ({ user }) => user);
  // Dated names, such as ana_2024_10_team.py, fit the pattern too, but give one number to many people.
  const people = new Set(uploads.map(({ name }) => name)).size;
  // A roster or a rubric beside a small download does not make it a plain class.
  const couldBeClass = others.filter(({ name }) => !/\.(csv|xlsx|ya?ml)$/i.test(name));
  if (uploads.length === 0 || uploads.length < couldBeClass.length || byUser.length * 2 <= people)
    return undefined;
  for (const own of byUser) own.sort((a, b) => Number(a.attachment) - Number(b.attachment));
  const groups = groupBy(byUser, (own) =>
    own.map(({ attachment, user, original }) => `${attachment || user} ${original}`).join('\n'),
  );
  return { system: 'canvas', submissions: groups.map(submissionOf), others };
};

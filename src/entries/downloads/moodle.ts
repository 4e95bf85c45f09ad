// Moodle's "Download all submissions": NAME_NUMBER_assignsubmission_PLUGIN, as a folder or before a file's name.
import { groupBy } from '../../common/group.ts';
import { type DownloadLayout, filesOf, type Submission } from './layout.ts';
import { SUBMISSION_LIMITS } from './limits.ts';
import type { Roster } from './roster.ts';
import type { TreeNode } from './tree.ts';

/** NUMBER is the participant's or the group's. The default group has none. Moodle turns a name's _ into a space. */
const PATTERN =
  /^(?<name>.*?)(?:_(?<number>\d+))?_+assignsubmission_(?<plugin>[a-z0-9]+)(?:_(?<original>[^/\\]*))?$/su;

function parse(node: TreeNode) {
  const fields = PATTERN.exec(node.name)?.groups;
  if (!fields || /^\.\.?$/.test(fields.original ?? '')) return undefined;
  const { name, number = '', plugin, original } = fields;
  const part = { node, original: node.kind === 'folder' ? undefined : original || node.name };
  return { name: name.normalize(), number, plugin, part };
}

type MoodleUpload = NonNullable<ReturnType<typeof parse>>;

function submissionOf(uploads: readonly MoodleUpload[]): Submission {
  const [{ name, number }] = uploads;
  const files = uploads.filter(({ plugin }) => plugin === 'file');
  return {
    owner: `moodle ${number || name}`,
    students: [{ name, id: number, late: false, system: 'moodle' }],
    group: name,
    parts: (files.length > 0 ? files : uploads).map(({ part }) => part),
  };
}

/** The same for two submissions only if their files are. Undefined for one that is too large to read. */
function fingerprintOf({ parts }: Submission): string | undefined {
  const prints = filesOf(parts).map(({ parts, node }) =>
    node.kind === 'file' && node.bytes <= SUBMISSION_LIMITS.bytes
      ? `${parts.join('/')} ${node.bytes} ${node.checksum()}`
      : undefined,
  );
  return prints.length === 0 || prints.includes(undefined) ? undefined : prints.join('\n');
}

/**
 * Older versions give each member of a group a copy, named GROUP-MEMBER. The worksheet says who is in which.
 * Without it, copies are a group's if they are alike and their names are alike up to a hyphen.
 */
function mergeGroupCopies(submissions: readonly Submission[], roster: Roster | undefined): Submission[] {
  const nameOf = ({ students }: Submission) => students[0].name;
  const hyphenated = submissions.filter((submission) => nameOf(submission).includes('-'));
  const prints = new Map(hyphenated.map((submission) => [submission, fingerprintOf(submission)]));
  const groupOf = (submission: Submission): string | undefined => {
    const print = prints.get(submission);
    if (!print) return undefined;
    if (roster?.kind === 'moodle-worksheet')
      return roster.students.find(({ id }) => id === submission.students[0].id)?.group?.replaceAll('_', ' ');
    const twins = hyphenated.filter((other) => other !== submission && prints.get(other) === print);
    const name = nameOf(submission);
    return [...name.matchAll(/-/g)]
      .map(({ index }) => name.slice(0, index))
      .findLast((start) => twins.some((twin) => nameOf(twin).startsWith(`${start}-`)));
  };
  const placed = submissions.map((submission) => {
    const group = groupOf(submission);
    return { submission, group: group && nameOf(submission).startsWith(`${group}-`) ? group : undefined };
  });
  const keyOf = ({ submission, group }: (typeof placed)[number]) =>
    group ? `${group}\n${prints.get(submission)}` : submission.owner;
  return groupBy(placed, keyOf).map((copies) => {
    const [{ submission, group }] = copies;
    if (!group) return submission;
    const students = copies.map(({ submission: { students } }) => ({
      ...students[0],
      name: students[0].name.slice(group.length + 1),
    }));
    return { ...submission, students, group };
  });
}

export const moodle: DownloadLayout = (contents, _folder, roster) => {
  const uploads = contents.flatMap((node) => parse(node) ?? []);
  if (uploads.length === 0) return undefined;
  const submissions = groupBy(uploads, ({ name, number }) => number || name).map(submissionOf);
  const others = contents.filter((node) => !parse(node));
  return { system: 'moodle', submissions: mergeGroupCopies(submissions, roster), others };
};

// Moodle's "Download all submissions": NAME_NUMBER_assignsubmission_PLUGIN, as a folder or before a file's name.
import { groupBy, mapBy } from '../../common/group.ts';
import { type DownloadLayout, filesOf, type Submission } from './layout.ts';
import type { Roster } from './roster.ts';
import { fingerprintOf, type TreeNode } from './tree.ts';

/** NUMBER is the participant's or the group's. The default group has none. Moodle turns a name's _ into a space. */
const PATTERN =
  /^(?<name>.*?)(?:_(?<number>\d+))?_+assignsubmission_(?<plugin>[a-z0-9]+)(?:_(?<original>[^/\\]*))?$/su;

/** Moodle escapes a group's name as HTML and then drops what no file's name may hold: "A & B" is "A amp; B". */
export const groupInFileName = (group: string): string =>
  group
    .replace(/&?(amp|lt|gt|quot|#0?39|#34);|[&<>"`|':\\/]/g, '')
    .replace(/[\s_]+/g, ' ')
    .trim()
    .normalize();

function parse(node: TreeNode) {
  const fields = PATTERN.exec(node.name)?.groups;
  if (!fields || /^\.\.?$/.test(fields.original ?? '')) return undefined;
  const { name, number = '', plugin, original } = fields;
  const part = { node, original: node.kind === 'folder' ? undefined : original || node.name };
  return { name: name.normalize(), number, plugin, part };
}

type MoodleUpload = NonNullable<ReturnType<typeof parse>>;

function submissionOf(uploads: readonly MoodleUpload[], isBlind: boolean): Submission {
  const [{ name, number }] = uploads;
  const files = uploads.filter(({ plugin }) => plugin === 'file');
  return {
    owner: `moodle ${number || name}`,
    students: [
      {
        name,
        id: number,
        late: false,
        system: 'moodle',
        ...(isBlind ? { anonymous: true } : { mayBeGroup: true }),
      },
    ],
    group: name,
    parts: (files.length > 0 ? files : uploads).map(({ part }) => part),
  };
}

/**
 * Older versions give each member of a group a copy, named GROUP-MEMBER. The worksheet says who is in which.
 * Without it, copies are a group's if they are alike and their names are alike up to a hyphen.
 */
function mergeGroupCopies(submissions: readonly Submission[], roster: Roster | undefined): Submission[] {
  const nameOf = ({ students }: Submission) => students[0].name;
  const startsOf = (name: string) => [...name.matchAll(/-/g)].map(({ index }) => name.slice(0, index));
  const hyphenated = submissions.filter(
    (each) => nameOf(each).includes('-') && filesOf(each.parts).length > 0,
  );
  const prints = new Map(hyphenated.map((each) => [each, fingerprintOf(filesOf(each.parts))]));
  const alike = mapBy(hyphenated, (each) =>
    startsOf(nameOf(each)).map((start) => `${start}\n${prints.get(each)}`),
  );
  const listedGroups = roster?.worksheet && new Map(roster.students.map(({ id, group }) => [id, group]));
  const groupOf = (submission: Submission): string | undefined => {
    if (!prints.has(submission)) return undefined;
    const listed = listedGroups?.get(submission.students[0].id);
    return startsOf(nameOf(submission)).findLast((start) =>
      listedGroups
        ? listed && groupInFileName(listed) === groupInFileName(start)
        : (alike.get(`${start}\n${prints.get(submission)}`)?.length ?? 0) > 1,
    );
  };
  const placed = submissions.map((submission) => ({ submission, group: groupOf(submission) }));
  const keyOf = ({ submission, group }: (typeof placed)[number]) =>
    group ? `${group}\n${prints.get(submission)}` : submission.owner;
  return groupBy(placed, keyOf).map((copies) => {
    const [{ submission, group }] = copies;
    if (!group) return submission;
    const students = copies.map(({ submission: { students } }) => ({
      ...students[0],
      name: students[0].name.slice(group.length + 1),
      mayBeGroup: undefined,
    }));
    return { ...submission, students, group };
  });
}

export const moodle: DownloadLayout = (contents, _folder, roster) => {
  const uploads = contents.flatMap((node) => parse(node) ?? []);
  if (uploads.length === 0) return undefined;
  const owners = groupBy(uploads, ({ name, number }) => number || name);
  // With blind marking everybody has the one name, in the site's language.
  const isBlind = owners.length > 2 && uploads.every(({ name }) => name === uploads[0].name);
  const submissions = owners.map((own) => submissionOf(own, isBlind || own[0].name === 'Participant'));
  const others = contents.filter((node) => !parse(node));
  return { system: 'moodle', submissions: mergeGroupCopies(submissions, roster), others };
};

// Canvas's "Download Submissions": loose files, each named NAME_[LATE_]USER_ATTACHMENT_ORIGINAL.
import { groupBy } from '../../common/group.ts';
import type { DownloadLayout, Submission } from './layout.ts';
import type { TreeNode } from './tree.ts';

/** NAME is the student's or the group's in lower case. Anonymous grading has no NAME, and anon_CODE for USER. */
const patternWith = (number: string) =>
  new RegExp(
    `^(?:(?<name>[^\\p{Lu}\\s.]*?)_)??(?<late>LATE_|late_)?(?<=^|_)(?<user>(?<=_)${number}|anon_[A-Za-z0-9]{5})_(?:(?<attachment>${number})_(?<original>.+)|(?<page>(?:text|link)\\.html))$`,
    'su',
  );
/** Long numbers first, since a group's name may end in a short one: team_1_1001_50001_team.py. */
const PATTERNS = [patternWith('[1-9]\\d{2,}'), patternWith('[1-9]\\d*')];

function parse(node: TreeNode) {
  const fields = PATTERNS.map((pattern) => pattern.exec(node.name)).find(Boolean)?.groups;
  if (!fields) return undefined;
  const { name = '', late, user, attachment = '', original, page } = fields;
  // No name that Canvas gives is a path, and a zip must not be able to make one of it.
  if (/^\.\.?$|[/\\]/.test(original ?? '')) return undefined;
  return { node, name, late: Boolean(late), user, attachment, original: original ?? page };
}

type CanvasUpload = NonNullable<ReturnType<typeof parse>>;

/** Members of a group that is graded one by one each get the same attachments. */
function submissionOf(members: readonly CanvasUpload[][]): Submission {
  const [uploads] = members;
  const students = members.map((own) => {
    const { name, user, late } = own[own.length - 1];
    return { name: name || user, id: user, late, system: 'canvas' } as const;
  });
  return {
    owner: `canvas ${students[0].id}`,
    students,
    group: students[0].name,
    parts: uploads.map(({ node, original }) => ({
      node,
      original: node.kind === 'folder' ? undefined : original,
    })),
  };
}

export const canvas: DownloadLayout = (contents) => {
  const uploads = contents.flatMap((node) => parse(node) ?? []);
  const others = contents.filter((node) => !uploads.some((upload) => upload.node === node));
  const byUser = groupBy(uploads, ({ user }) => user);
  // Dated names, such as ana_2024_10_team.py, fit the pattern too, but give one number to many people.
  const people = new Set(uploads.map(({ name }) => name)).size;
  if (uploads.length === 0 || uploads.length < others.length || byUser.length * 2 <= people) return undefined;
  for (const own of byUser) own.sort((a, b) => Number(a.attachment) - Number(b.attachment));
  const groups = groupBy(byUser, (own) =>
    own.map(({ attachment, user, original }) => `${attachment || user} ${original}`).join('\n'),
  );
  return { system: 'canvas', submissions: groups.map(submissionOf), others };
};

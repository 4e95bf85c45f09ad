// GitHub Classroom: a clone of each repository, named ASSIGNMENT-LOGIN or ASSIGNMENT-GROUP.
import type { DownloadLayout, Submission } from './layout.ts';
import type { Roster } from './roster.ts';
import { squashed } from './students.ts';
import type { FolderNode } from './tree.ts';

/** `gh classroom clone student-repos` clones into ASSIGNMENT-submissions. */
const CLONED_INTO = /^(.+-)submissions(\.zip)?$/;

const isClone = (folder: FolderNode) => folder.children().some(({ name }) => /^\.git(hub)?$/.test(name));

/** The longest start, up to a hyphen, that all the names have. */
function sharedStart(names: readonly string[]): string | undefined {
  const [first = ''] = names;
  return [...first.matchAll(/-/g)]
    .map(({ index }) => first.slice(0, index + 1))
    .findLast((start) => names.length > 1 && names.every((name) => name.startsWith(start)));
}

/** What the roster's logins and groups leave of the folders' names. */
function startBy(roster: Roster, names: readonly string[]): string | undefined {
  const owners = new Set(roster.students.flatMap(({ id, group = '' }) => [id, group].map(squashed)));
  const startsOf = (name: string) => [
    '',
    ...[...name.matchAll(/-/g)].map(({ index }) => name.slice(0, index + 1)),
  ];
  return names
    .flatMap((name) => startsOf(name).find((start) => owners.has(squashed(name.slice(start.length)))) ?? [])
    .at(0);
}

export const github: DownloadLayout = (contents, folder, roster) => {
  const folders = contents.filter((node) => node.kind === 'folder');
  const namesOf = (nodes: readonly FolderNode[]) => nodes.map(({ name }) => name);
  const isMost = (start: string | undefined) =>
    start !== undefined && folders.filter(({ name }) => name.startsWith(start)).length * 2 > folders.length;
  const start = [
    CLONED_INTO.exec(folder.name)?.[1],
    roster?.kind === 'github' ? startBy(roster, namesOf(folders)) : undefined,
    sharedStart(namesOf(folders.filter(isClone))),
  ].find(isMost);
  if (start === undefined) return undefined;
  const clones = folders.filter(({ name }) => name.startsWith(start));
  const submissions = clones.map((node): Submission => {
    const login = node.name.slice(start.length);
    return {
      owner: `github ${node.name}`,
      students: [{ name: login, id: login, late: false, system: 'github' }],
      group: login,
      parts: [{ node }],
    };
  });
  const others = contents.filter(({ kind, name }) => kind !== 'folder' || !name.startsWith(start));
  return { system: 'github', submissions, others };
};

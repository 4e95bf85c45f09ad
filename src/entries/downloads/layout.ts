// What the course systems' layouts have in common.
import type { LoadError } from '../../common/errors.ts';
import type { Roster } from './roster.ts';
import type { Student, System } from './students.ts';
import { type FolderNode, filesAt, type PlacedFile, type TreeNode } from './tree.ts';

/** One of the things at the top of a download. */
export interface Part {
  readonly node: TreeNode;
  /** The name that a file had before the system put the student's before it. A folder has none. */
  readonly original?: string;
}

/** What a league and its instructor have settled about a team. */
export interface InLeague {
  readonly alias: string;
  /** It takes the place of the team's own name, and may be published. */
  readonly givenName?: string;
  readonly isDisqualified?: boolean;
}

/** All that one student or group handed in. */
export interface Submission {
  /** The same for these students in a later download. Their alias comes from it. */
  readonly owner: string;
  readonly students: readonly Student[];
  /** The name that the download gives it, where that may be a group's. */
  readonly group?: string;
  /** The oldest first. None, if the download names the students and lacks their files. */
  readonly parts: readonly Part[];
  /** Whether the order of `parts` is known, and not just that of their names. */
  readonly isOrdered?: boolean;
  /** Why it may be somebody else's. */
  readonly doubt?: string;
  /** Its id, if that is not the name of one of its parts. */
  readonly id?: string;
  /** Set if it is known not to play. */
  readonly refusal?: LoadError;
  readonly inLeague?: InLeague;
}

export interface Recognised {
  readonly system: System | 'league';
  readonly submissions: readonly Submission[];
  /** What belongs to no student, such as a file that the instructor added. */
  readonly others: readonly TreeNode[];
  readonly warnings?: readonly string[];
}

/** Reads the top of a download, or gives undefined if it is not this system's. */
export type DownloadLayout = (
  contents: readonly TreeNode[],
  folder: FolderNode,
  roster: Roster | undefined,
) => Recognised | undefined | Promise<Recognised | undefined>;

export const filesOf = (parts: readonly Part[]): PlacedFile[] =>
  parts.flatMap(({ node, original }) => [...filesAt(node, original ? [original] : [])]);

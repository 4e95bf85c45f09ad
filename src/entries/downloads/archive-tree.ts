// The tree of an archive's names, none of which can lead out of it.
import { type LoadError, refusal } from '../../common/errors.ts';
import { isToolFile } from '../../pack/tool-files.ts';
import { DOWNLOAD_LIMITS, SUBMISSION_LIMITS } from './limits.ts';
import type { FolderNode, TreeNode } from './tree.ts';

const MAX_PATH_LENGTH = 1000;

export interface OpenArchive {
  readonly root: FolderNode;
  readonly listedNames: number;
  close(): void;
}

export const tooManyNames = (name: string): LoadError =>
  refusal(
    'archive',
    `${name} lists too many files: the limit is ${SUBMISSION_LIMITS.listedNames} for a submission, and ${DOWNLOAD_LIMITS.listedNames} for a download`,
  );

/** The upload or the download may have spoilt it, and another program may open it. */
export const cannotOpen = (message: string): LoadError =>
  refusal('archive', message, { hold: 'unopened-archive' });

export class ArchiveFolder implements FolderNode {
  readonly kind = 'folder';
  readonly name: string;
  readonly files: TreeNode[] = [];
  readonly #folders = new Map<string, ArchiveFolder>();

  constructor(name: string) {
    this.name = name;
  }

  children(): TreeNode[] {
    return [...this.files, ...this.#folders.values()];
  }

  folder(name: string): ArchiveFolder {
    const folder = this.#folders.get(name) ?? new ArchiveFolder(name);
    this.#folders.set(name, folder);
    return folder;
  }
}

/** `depth` and `length` are those of the path as far as this part of it. */
function refusalOf(part: string, depth: number, length: number): string | undefined {
  if (/^(|\.\.|[a-z]:)$|\0/i.test(part)) return 'is a path that leads out of its folder';
  if (depth > SUBMISSION_LIMITS.folderDepth || length > MAX_PATH_LENGTH)
    return `is past the limit of ${SUBMISSION_LIMITS.folderDepth} folders and ${MAX_PATH_LENGTH} characters`;
  return undefined;
}

/** A bad path is kept as a refusal in the folder where it goes wrong, so that only its owner is refused. */
export function addPath(root: ArchiveFolder, path: string, nodeNamed: (name: string) => TreeNode): void {
  const parts = path.split('/').filter((part, index) => part !== '.' && (part !== '' || index === 0));
  let folder = root;
  let length = 0;
  for (const [index, part] of parts.entries()) {
    length += part.length;
    const reason = refusalOf(part, index, length);
    if (reason) {
      folder.files.push({ kind: 'refused', name: parts.slice(index).join('/').slice(0, 200), reason });
      return;
    }
    if (index === parts.length - 1 && !path.endsWith('/')) folder.files.push(nodeNamed(part));
    else folder = folder.folder(part);
    if (isToolFile(part)) return;
  }
}

// Lists a zip from its central directory. Nothing is inflated until a file is opened.
import { isUtf8 } from 'node:buffer';
import { basename } from 'node:path';
import type { Entry, ZipFile } from 'yauzl';
import { LoadError, refusal } from '../../common/errors.ts';
import { isToolFile } from '../../pack/folders.ts';
import { DOWNLOAD_LIMITS, SUBMISSION_LIMITS } from './limits.ts';
import { type FolderNode, IS_A_LINK, type TreeNode } from './tree.ts';

const UTF8_FLAG = 0x800;
const FILE_TYPE = { mask: 0o170000, link: 0o120000 };
const METHODS = { stored: 0, deflated: 8 };
const MAX_PATH_LENGTH = 1000;

export interface Zip {
  readonly root: FolderNode;
  readonly listedNames: number;
  close(): void;
}

class ZipFolder implements FolderNode {
  readonly kind = 'folder';
  readonly name: string;
  readonly files: TreeNode[] = [];
  readonly #folders = new Map<string, ZipFolder>();

  constructor(name: string) {
    this.name = name;
  }

  children(): TreeNode[] {
    return [...this.files, ...this.#folders.values()];
  }

  folder(name: string): ZipFolder {
    const folder = this.#folders.get(name) ?? new ZipFolder(name);
    this.#folders.set(name, folder);
    return folder;
  }
}

function nodeFor(zip: ZipFile, entry: Entry, name: string): TreeNode {
  const mode = entry.externalFileAttributes >>> 16;
  if ((mode & FILE_TYPE.mask) === FILE_TYPE.link) return { kind: 'refused', name, reason: IS_A_LINK };
  if (entry.isEncrypted()) return { kind: 'refused', name, reason: 'has a password. Zip it without one.' };
  if (!Object.values(METHODS).includes(entry.compressionMethod))
    return { kind: 'refused', name, reason: 'is compressed by an unusual method. Zip it with Deflate.' };
  return {
    kind: 'file',
    name,
    bytes: entry.uncompressedSize,
    executable: (mode & 0o111) !== 0,
    open: () => zip.openReadStreamPromise(entry),
    checksum: () => entry.crc32,
  };
}

/** `depth` and `length` are those of the path as far as this part of it. */
function refusalOf(part: string, depth: number, length: number): string | undefined {
  if (/^(|\.\.|[a-z]:)$|\0/i.test(part)) return 'is a path that leads out of its folder';
  if (depth > SUBMISSION_LIMITS.folderDepth || length > MAX_PATH_LENGTH)
    return `is past the limit of ${SUBMISSION_LIMITS.folderDepth} folders and ${MAX_PATH_LENGTH} characters`;
  return undefined;
}

/** A bad path is kept as a refusal in the folder where it goes wrong, so that only its owner is refused. */
function add(root: ZipFolder, path: string, nodeNamed: (name: string) => TreeNode): void {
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

/** Throws a `LoadError` that starts with `name`. */
export async function openZip(path: string, name: string, mostNames: number): Promise<Zip> {
  const { default: yauzl } = await import('yauzl');
  const root = new ZipFolder(basename(name));
  let opened: ZipFile | undefined;
  try {
    // Names and sizes are checked here and on unpacking: yauzl would give up on the whole zip for one bad file.
    const zip = await yauzl.openPromise(path, {
      autoClose: false,
      decodeStrings: false,
      validateEntrySizes: false,
    });
    opened = zip;
    if (zip.entryCount > mostNames)
      throw refusal(
        'archive',
        `${name} lists too many files: the limit is ${SUBMISSION_LIMITS.listedNames} for a submission, and ${DOWNLOAD_LIMITS.listedNames} for a download`,
      );
    for await (const entry of zip.eachEntry()) {
      // macOS writes names in UTF-8 without setting the flag that says so.
      const flags = entry.generalPurposeBitFlag | (isUtf8(entry.fileNameRaw) ? UTF8_FLAG : 0);
      const inZip = yauzl.getFileNameLowLevel(flags, entry.fileNameRaw, entry.extraFields, false);
      add(root, inZip, (fileName) => nodeFor(zip, entry, fileName));
    }
    return { root, listedNames: zip.entryCount, close: () => zip.close() };
  } catch (error) {
    opened?.close();
    if (error instanceof LoadError || (!opened && 'syscall' in (error as Error))) throw error;
    throw refusal('archive', `${name} is damaged, or is not a zip. Make or download it again.`);
  }
}

// A download's files as a tree, whether they are in a zip or on disk.
import {
  accessSync,
  constants,
  createReadStream,
  lstatSync,
  readdirSync,
  readFileSync,
  type Stats,
} from 'node:fs';
import { basename, sep } from 'node:path';
import type { Readable } from 'node:stream';
import crc32 from 'crc-32';
import { byText, digestOf } from '../../common/names.ts';
import { isToolFile } from '../../pack/tool-files.ts';
import { SUBMISSION_LIMITS } from './limits.ts';

interface Named {
  readonly name: string;
  /** Where it is on disk. Undefined in a zip, and for a name that is not in UTF-8. */
  readonly path?: string;
}

export interface FileNode extends Named {
  readonly kind: 'file';
  /** In a zip this is only a claim, until the file is read. */
  readonly bytes: number;
  readonly executable: boolean;
  open(): Promise<Readable>;
  checksum(): number;
}

export interface FolderNode extends Named {
  readonly kind: 'folder';
  children(): TreeNode[];
}

/** A link, or anything else that must not be unpacked. */
export interface RefusedNode extends Named {
  readonly kind: 'refused';
  /** A clause that can follow its name. */
  readonly reason: string;
  /** Set if it is harmless, and only cannot be read here. */
  readonly isUnopened?: true;
}

export type TreeNode = FileNode | FolderNode | RefusedNode;

export const IS_A_LINK = 'is a link, which could lead to anything. Hand in the file itself.';

/** What a folder holds, in order, but for what tools leave. */
export function contentsOf(folder: FolderNode): TreeNode[] {
  return folder
    .children()
    .filter(({ name }) => !isToolFile(name))
    .sort((a, b) => byText(a.name, b.name));
}

function unreadable(name: string, error: unknown): RefusedNode {
  const reason = `cannot be read (${(error as NodeJS.ErrnoException).code})`;
  return { kind: 'refused', name, reason, isUnopened: true };
}

function diskNode(name: string, bytePath: Buffer, stats: Stats): TreeNode {
  const text = bytePath.toString();
  const path = text.includes('\ufffd') ? undefined : text;
  if (stats.isSymbolicLink()) return { kind: 'refused', name, path, reason: IS_A_LINK };
  if (stats.isDirectory()) return { kind: 'folder', name, path, children: () => childrenOnDisk(bytePath) };
  if (!stats.isFile()) return { kind: 'refused', name, path, reason: 'is not an ordinary file' };
  try {
    accessSync(bytePath, constants.R_OK);
  } catch (error) {
    return { ...unreadable(name, error), path };
  }
  return {
    kind: 'file',
    name,
    path,
    bytes: stats.size,
    executable: (stats.mode & 0o111) !== 0,
    open: async () => createReadStream(bytePath),
    checksum: () => crc32.buf(readFileSync(bytePath)) >>> 0,
  };
}

/** Paths are bytes here, because unzip programs leave names with accents in all manner of encodings. */
function childrenOnDisk(folder: Buffer): TreeNode[] {
  try {
    return readdirSync(folder, { encoding: 'buffer' }).map((name) => {
      const path = Buffer.concat([folder, Buffer.from(sep), name]);
      return diskNode(name.toString(), path, lstatSync(path));
    });
  } catch (error) {
    return [unreadable(basename(folder.toString()), error)];
  }
}

export const nodeOnDisk = (path: string): TreeNode =>
  diskNode(basename(path), Buffer.from(path), lstatSync(path));

/** `leftOut` is a path directly in it. */
export function folderOnDisk(path: string, leftOut?: string): FolderNode {
  const children = () =>
    childrenOnDisk(Buffer.from(path)).filter((child) => !leftOut || child.path !== leftOut);
  return { kind: 'folder', name: basename(path), path, children };
}

/** Stops at the size that was claimed, on which the limits were checked. */
export async function* checkedChunksOf(node: FileNode): AsyncGenerator<Buffer> {
  let [bytes, checksum] = [0, 0];
  for await (const chunk of await node.open()) {
    bytes += chunk.length;
    if (bytes > node.bytes) throw new RangeError('it is larger than it claims');
    checksum = crc32.buf(chunk, checksum);
    yield chunk;
  }
  if (checksum >>> 0 !== node.checksum()) throw new Error('its checksum is wrong');
}

/** A file, and its path within a submission. */
export interface PlacedFile {
  readonly parts: readonly string[];
  readonly node: FileNode | RefusedNode;
}

/** Changes with the files' paths and contents. One too large for a submission goes by its size. */
export function fingerprintOf(files: Iterable<PlacedFile>): string {
  const lines: string[] = [];
  let left = SUBMISSION_LIMITS.bytes;
  for (const { parts, node } of files) {
    const isRead = node.kind === 'file' && node.bytes <= left;
    if (isRead) left -= node.bytes;
    const line = [parts.join('/').normalize(), node.kind === 'file' && node.bytes, isRead && node.checksum()];
    if (lines.push(line.join(' ')) > SUBMISSION_LIMITS.files) break;
  }
  return digestOf(lines.sort().join('\n')).toString('hex');
}

/** Every file at or below a node, but for what tools leave and Python's virtual environments. */
export function* filesAt(node: TreeNode, parts: readonly string[]): Generator<PlacedFile> {
  if (node.kind !== 'folder') {
    yield { parts, node };
    return;
  }
  const contents = contentsOf(node);
  if (parts.length > 0 && contents.some(({ name }) => name === 'pyvenv.cfg')) return;
  for (const child of contents) yield* filesAt(child, [...parts, child.name]);
}

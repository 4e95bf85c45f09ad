// Lists a zip from its central directory. Nothing is inflated until a file is opened.
import { isUtf8 } from 'node:buffer';
import { basename } from 'node:path';
import type { Entry, ZipFile } from 'yauzl';
import { LoadError } from '../../common/errors.ts';
import { ArchiveFolder, addPath, cannotOpen, type OpenArchive, tooManyNames } from './archive-tree.ts';
import { IS_A_LINK, type TreeNode } from './tree.ts';

const UTF8_FLAG = 0x800;
const FILE_TYPE = { mask: 0o170000, link: 0o120000 };
const METHODS = { stored: 0, deflated: 8 };

function nodeFor(zip: ZipFile, entry: Entry, name: string): TreeNode {
  const mode = entry.externalFileAttributes >>> 16;
  if ((mode & FILE_TYPE.mask) === FILE_TYPE.link) return { kind: 'refused', name, reason: IS_A_LINK };
  if (entry.isEncrypted())
    return { kind: 'refused', name, reason: 'has a password. Zip it without one.', isUnopened: true };
  if (!Object.values(METHODS).includes(entry.compressionMethod))
    return {
      kind: 'refused',
      name,
      reason: 'is compressed by an unusual method. Zip it with Deflate.',
      isUnopened: true,
    };
  return {
    kind: 'file',
    name,
    bytes: entry.uncompressedSize,
    executable: (mode & 0o111) !== 0,
    open: () => zip.openReadStreamPromise(entry),
    checksum: () => entry.crc32,
  };
}

/** Throws a `LoadError` that starts with `name`. */
export async function openZip(path: string, name: string, mostNames: number): Promise<OpenArchive> {
  const { default: yauzl } = await import('yauzl');
  const root = new ArchiveFolder(basename(name));
  let opened: ZipFile | undefined;
  try {
    // Names and sizes are checked here and on unpacking: yauzl would give up on the whole zip for one bad file.
    const zip = await yauzl.openPromise(path, {
      autoClose: false,
      decodeStrings: false,
      validateEntrySizes: false,
    });
    opened = zip;
    if (zip.entryCount > mostNames) throw tooManyNames(name);
    for await (const entry of zip.eachEntry()) {
      // macOS writes names in UTF-8 without setting the flag that says so.
      const flags = entry.generalPurposeBitFlag | (isUtf8(entry.fileNameRaw) ? UTF8_FLAG : 0);
      const inZip = yauzl.getFileNameLowLevel(flags, entry.fileNameRaw, entry.extraFields, false);
      addPath(root, inZip, (fileName) => nodeFor(zip, entry, fileName));
    }
    return { root, listedNames: zip.entryCount, close: () => zip.close() };
  } catch (error) {
    opened?.close();
    if (error instanceof LoadError || (!opened && 'syscall' in (error as Error))) throw error;
    throw cannotOpen(`${name} is damaged, or is not a zip. Make or download it again.`);
  }
}

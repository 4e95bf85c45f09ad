// Reads a tar, which has no list of its files, into memory. Inflating stops at the limit.
import { readFileSync } from 'node:fs';
import { basename } from 'node:path';
import { Readable } from 'node:stream';
import { gunzipSync } from 'node:zlib';
import crc32 from 'crc-32';
import type { ReadEntry } from 'tar';
import { LoadError, refusal } from '../../common/errors.ts';
import { ArchiveFolder, addPath, cannotOpen, type OpenArchive, tooManyNames } from './archive-tree.ts';
import { SUBMISSION_LIMITS } from './limits.ts';
import { IS_A_LINK, type TreeNode } from './tree.ts';

const FILES = ['File', 'OldFile', 'ContiguousFile'];
const LINKS = ['Link', 'SymbolicLink'];

const isCompressed = (bytes: Buffer) => /^(1f8b|28b52ffd)/.test(bytes.toString('hex', 0, 4));

function nodeFor(entry: ReadEntry, name: string, chunks: readonly Buffer[]): TreeNode {
  if (LINKS.includes(entry.type)) return { kind: 'refused', name, reason: IS_A_LINK };
  if (!FILES.includes(entry.type)) return { kind: 'refused', name, reason: 'is not an ordinary file' };
  return {
    kind: 'file',
    name,
    bytes: entry.size,
    executable: ((entry.mode ?? 0) & 0o111) !== 0,
    open: async () => Readable.from(chunks),
    checksum: () => chunks.reduce((sum, chunk) => crc32.buf(chunk, sum), 0) >>> 0,
  };
}

/** Throws a `LoadError` that starts with `name`. */
export async function openTar(
  path: string,
  name: string,
  most: { readonly names: number; readonly bytes: number },
): Promise<OpenArchive & { readonly bytes: number }> {
  const { Parser } = await import('tar');
  const root = new ArchiveFolder(basename(name));
  const stored = readFileSync(path);
  let listedNames = 0;
  function add(entry: ReadEntry): void {
    if (++listedNames > most.names) throw tooManyNames(name);
    const chunks: Buffer[] = [];
    entry.on('data', (chunk) => chunks.push(chunk));
    const inTar = entry.path.replaceAll('\\', '/') + (entry.type === 'Directory' ? '/' : '');
    addPath(root, inTar, (fileName) => nodeFor(entry, fileName, chunks));
  }
  try {
    const tar = isCompressed(stored)
      ? gunzipSync(stored, { maxOutputLength: Math.max(1, most.bytes) })
      : stored;
    // The parser would inflate a second layer itself, and with no limit.
    if (isCompressed(tar)) throw new Error('compressed twice');
    const parser = new Parser({ strict: true, onReadEntry: add });
    await new Promise((resolve, reject) =>
      parser.on('ignoredEntry', add).on('error', reject).on('end', resolve).end(tar),
    );
    return { root, listedNames, bytes: tar.length, close() {} };
  } catch (error) {
    if (error instanceof LoadError) throw error;
    if ((error as NodeJS.ErrnoException).code !== 'ERR_BUFFER_TOO_LARGE')
      throw cannotOpen(`${name} is damaged, or is not a tar archive. Make or download it again.`);
    const limit = `${SUBMISSION_LIMITS.bytes / 1e6} MB`;
    throw refusal(
      'archive',
      `${name} is too large: it unpacks to more than the limit of ${limit}. Hand in only what the team needs.`,
      { hold: 'large-files' },
    );
  }
}

// Writes one submission's files to disk, within the limits. Only folders and ordinary files are ever made.
import {
  copyFileSync,
  createWriteStream,
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  rmSync,
  truncateSync,
  writeFileSync,
} from 'node:fs';
import { basename, dirname, join, relative } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { LoadError, refusal, UsageError } from '../../common/errors.ts';
import { IS_WINDOWS } from '../../common/system.ts';
import { renameWhenFree } from '../../files/rename.ts';
import { codeUnder, findEntry } from '../../pack/entry.ts';
import { filesUnder, MAX_TEAM_BYTES } from '../../pack/folders.ts';
import { isSourceText } from '../../pack/languages.ts';
import { isNotebook } from '../../pack/notebook/cells.ts';
import { holdsTeam } from '../class-folder.ts';
import { holdFor } from '../held.ts';
import { isSurelyMeant } from '../rivals.ts';
import { cannotOpen, type OpenArchive } from './archive-tree.ts';
import { isArchiveName, isZipName } from './file-names.ts';
import { isMentioned } from './helpers.ts';
import { DOWNLOAD_LIMITS, SUBMISSION_LIMITS } from './limits.ts';
import { openTar } from './tar.ts';
import { checkedChunksOf, type FileNode, filesAt, type PlacedFile, type TreeNode } from './tree.ts';
import { openZip } from './zip.ts';

const DOCUMENT = /\.(pdf|docx?|odt|rtf|pages|pptx?|odp|md|html?|mp4|mov|mkv|webm|avi|gif|jpe?g|heic)$/i;
const NAME_CLASHES = ['EEXIST', 'ENOTDIR', 'EISDIR', 'ENOTEMPTY'];
const BAD_NAMES = ['ENAMETOOLONG', 'EINVAL', 'EILSEQ'];
/** Windows would report these as a missing folder, or with a colon write a hidden stream of another file. */
const NOT_IN_WINDOWS_NAMES = /[<>:"|?*\\\p{Cc}]/u;

export const isDocument = (node: TreeNode): boolean => node.kind === 'file' && DOCUMENT.test(node.name);

/** No team can hold such data, so it is never inflated. Zeros past a team's limit stand for it. */
const isOversized = ({ name, bytes }: FileNode) =>
  bytes > MAX_TEAM_BYTES && !isArchiveName(name) && !isNotebook(name) && !isSourceText(name);

const bytesToWrite = (node: FileNode) => (isOversized(node) ? MAX_TEAM_BYTES + 1 : node.bytes);

const bytesIn = (files: readonly PlacedFile[]) =>
  files.reduce((sum, { node }) => sum + (node.kind === 'file' ? bytesToWrite(node) : 0), 0);

/** A Python team is its whole folder, and a report or a video must not take that past a team's limit. */
export const withoutLargeDocuments = (files: readonly PlacedFile[]): readonly PlacedFile[] =>
  bytesIn(files) > MAX_TEAM_BYTES ? files.filter(({ node }) => !isDocument(node)) : files;

async function write(node: FileNode, path: string, signal: AbortSignal | undefined): Promise<void> {
  mkdirSync(dirname(path), { recursive: true });
  const mode = node.executable ? 0o755 : 0o644;
  if (!isOversized(node))
    return pipeline(checkedChunksOf(node), createWriteStream(path, { flags: 'wx', mode }), { signal });
  writeFileSync(path, '', { flag: 'wx' });
  truncateSync(path, bytesToWrite(node));
}

/** What is wrong with the submission's file, unless the trouble is this machine's, such as a full disk. */
function blame(error: NodeJS.ErrnoException, shown: string): Error {
  const { code = '', syscall, name, message } = error;
  if (NAME_CLASHES.includes(code)) return refusal('archive', `${shown} is there twice`);
  if (BAD_NAMES.includes(code)) return refusal('archive', `${shown} has a name that no file can have`);
  if (syscall || name === 'AbortError') return error;
  const damaged = `${shown} is damaged (${message}). Hand it in again.`;
  return error instanceof RangeError ? refusal('archive', damaged) : cannotOpen(damaged);
}

/** Shared by all the submissions of a run. */
export interface UnpackingTotal {
  bytes: number;
  readonly signal?: AbortSignal;
}

/** Its methods throw a `LoadError`, whose message is for the student. */
export class Unpacker {
  /** The names of all that was handed in, whether or not it was written. */
  readonly seen: string[] = [];
  readonly #total: UnpackingTotal;
  readonly #used = { bytes: 0, files: 0, listedNames: 0, tarBytes: 0 };

  constructor(total: UnpackingTotal) {
    this.#total = total;
  }

  /** All the files are checked before any is written. `within` names the archive that they are in. */
  async write(all: readonly PlacedFile[], folder: string, within = ''): Promise<void> {
    const shown = ({ parts }: PlacedFile) => within + parts.join('/');
    for (const file of all) {
      const { node } = file;
      if (node.kind === 'refused') {
        const message = `${shown(file)} ${node.reason}`;
        throw node.isUnopened ? cannotOpen(message) : refusal('archive', message);
      }
      if (IS_WINDOWS && NOT_IN_WINDOWS_NAMES.test(file.parts.join('')))
        throw cannotOpen(`${shown(file)} has a name that no file on Windows can have`);
      this.seen.push(shown(file));
    }
    const files = withoutLargeDocuments(all);
    this.#charge(files);
    mkdirSync(folder, { recursive: true });
    for (const file of files) {
      await write(file.node as FileNode, join(folder, ...file.parts), this.#total.signal).catch((error) =>
        Promise.reject(blame(error, shown(file))),
      );
    }
  }

  /** Replaces an archive with a folder of the same name that holds its contents, and so on for those in it. */
  async expand(path: string, shown = basename(path), depth = 1): Promise<void> {
    const { archiveDepth } = SUBMISSION_LIMITS;
    if (depth > archiveDepth)
      throw refusal('archive', `${shown} is past the limit of ${archiveDepth} archives within each other`);
    const archive = await this.#open(path, shown);
    const partial = mkdtempSync(join(dirname(path), '.unpacking-'));
    try {
      this.#used.listedNames += archive.listedNames;
      await this.write([...filesAt(archive.root, [])], partial, `${shown}/`);
      await this.expandArchivesIn(partial, `${shown}/`, depth + 1);
    } catch (error) {
      rmSync(partial, { recursive: true });
      throw error;
    } finally {
      archive.close();
    }
    rmSync(path);
    renameWhenFree(partial, path);
  }

  /**
   * Where there is no team, every archive that no code names is unpacked. Beside a team, one that holds its helpers is, and one
   * with a team that may be meant instead. The others are backups or data.
   */
  async expandArchivesIn(folder: string, within = '', depth = 1): Promise<void> {
    const archives = [...filesUnder(folder)].filter(isArchiveName).sort();
    if (archives.length === 0) return;
    const [code, hasTeam] = [codeUnder(folder), holdsTeam(folder)];
    const mayBeOther = !hasTeam || !isSurelyMeant(findEntry(folder)?.entry);
    for (const path of archives) {
      const shown = within + relative(folder, path);
      const isNamed = isMentioned(basename(path), code);
      if (hasTeam || isNamed) {
        await this.#expandIfCode(path, shown, depth, mayBeOther).catch((error) => {
          if (!(error instanceof LoadError)) throw error;
          // One that cannot be opened may hold the team that is meant.
          if (mayBeOther && !isNamed && holdFor(error.failure, '')) throw error;
        });
      } else {
        await this.expand(path, shown, depth);
        if (archives.length === 1 || !holdsTeam(path)) moveUp(path);
      }
    }
  }

  async #open(path: string, shown: string): Promise<OpenArchive> {
    const names = SUBMISSION_LIMITS.listedNames - this.#used.listedNames;
    if (isZipName(path)) return openZip(path, shown, names);
    // One that fails has used up all that was left, so that many such cannot take long.
    const before = this.#used.tarBytes;
    this.#used.tarBytes = SUBMISSION_LIMITS.bytes;
    const tar = await openTar(path, shown, { names, bytes: SUBMISSION_LIMITS.bytes - before });
    this.#used.tarBytes = before + tar.bytes;
    return tar;
  }

  async #expandIfCode(path: string, shown: string, depth: number, takesTeam: boolean): Promise<void> {
    const scratch = mkdtempSync(join(dirname(path), '.unpacking-'));
    const copy = join(scratch, basename(path));
    try {
      copyFileSync(path, copy);
      await this.expand(copy, shown, depth);
      const hasTeam = holdsTeam(copy);
      if (hasTeam ? !takesTeam : codeUnder(copy).length === 0) return;
      rmSync(path);
      renameWhenFree(copy, path);
      if (!hasTeam) moveUp(path);
    } finally {
      rmSync(scratch, { recursive: true });
    }
  }

  #charge(files: readonly PlacedFile[]): void {
    const [used, most] = [this.#used, SUBMISSION_LIMITS];
    const bytes = bytesIn(files);
    const isSmallCode = (file: PlacedFile) =>
      isSourceText(file.node.name) && bytesIn([file]) <= MAX_TEAM_BYTES;
    // There may be a working team among them.
    const pastLimit = (what: string) =>
      refusal('archive', `${what}. Hand in only what the team needs.`, {
        hold: files.some((file) => isSmallCode(file) || isNotebook(file.node.name))
          ? 'large-files'
          : undefined,
      });
    if (used.files + files.length > most.files)
      throw pastLimit(`it holds more than the limit of ${most.files} files`);
    if (used.bytes + bytes > most.bytes)
      throw pastLimit(`it is too large: it unpacks to more than the limit of ${most.bytes / 1e6} MB`);
    used.files += files.length;
    used.bytes += bytes;
    this.#total.bytes += bytes;
    if (this.#total.bytes > DOWNLOAD_LIMITS.bytes)
      throw new UsageError(
        `the submissions unpack to more than the limit of ${DOWNLOAD_LIMITS.bytes / 1e9} GB`,
      );
  }
}

/** Puts a folder's contents beside it, as unzipping there would. If any name is taken, they stay where they are. */
function moveUp(folder: string): void {
  const names = readdirSync(folder);
  const beside = (name: string) => join(dirname(folder), name);
  if (names.some((name) => existsSync(beside(name)))) return;
  for (const name of names) renameWhenFree(join(folder, name), beside(name));
  rmSync(folder, { recursive: true });
}

// Writes one submission's files to disk, within the limits. Only folders and ordinary files are ever made.
import {
  copyFileSync,
  createWriteStream,
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  renameSync,
  rmSync,
} from 'node:fs';
import { basename, dirname, join, relative } from 'node:path';
import { pipeline } from 'node:stream/promises';
import crc32 from 'crc-32';
import { LoadError, refusal, UsageError } from '../../common/errors.ts';
import { codeUnder } from '../../pack/entry.ts';
import { filesUnder, MAX_TEAM_BYTES } from '../../pack/folders.ts';
import { holdsTeam } from '../class-folder.ts';
import { DOWNLOAD_LIMITS, SUBMISSION_LIMITS } from './limits.ts';
import { type FileNode, filesAt, isZipName, type PlacedFile } from './tree.ts';
import { openZip } from './zip.ts';

const DOCUMENT = /\.(pdf|docx?|odt|rtf|pages|pptx?|odp|md|html?|mp4|mov|mkv|webm|avi|gif|jpe?g|heic)$/i;
const NAME_CLASHES = ['EEXIST', 'ENOTDIR', 'EISDIR', 'ENOTEMPTY'];
const BAD_NAMES = ['ENAMETOOLONG', 'EINVAL', 'EILSEQ'];

export const isDocument = ({ node }: PlacedFile): boolean => node.kind === 'file' && DOCUMENT.test(node.name);

const bytesIn = (files: readonly PlacedFile[]) =>
  files.reduce((sum, { node }) => sum + (node.kind === 'file' ? node.bytes : 0), 0);

/** A Python team is its whole folder, and a report or a video must not take that past a team's limit. */
export const withoutLargeDocuments = (files: readonly PlacedFile[]): readonly PlacedFile[] =>
  bytesIn(files) > MAX_TEAM_BYTES ? files.filter((file) => !isDocument(file)) : files;

/** Stops at the size that was claimed, on which the limits were checked. */
async function write(node: FileNode, path: string, signal: AbortSignal | undefined): Promise<void> {
  let [bytes, checksum] = [0, 0];
  async function* checked(chunks: AsyncIterable<Buffer>) {
    for await (const chunk of chunks) {
      bytes += chunk.length;
      if (bytes > node.bytes) throw new Error('it is larger than it claims');
      checksum = crc32.buf(chunk, checksum);
      yield chunk;
    }
    if (checksum >>> 0 !== node.checksum()) throw new Error('its checksum is wrong');
  }
  mkdirSync(dirname(path), { recursive: true });
  const source = await node.open();
  const file = createWriteStream(path, { flags: 'wx', mode: node.executable ? 0o755 : 0o644 });
  await pipeline(source, checked, file, { signal });
}

/** What is wrong with the submission's file, unless the trouble is this machine's, such as a full disk. */
function blame(error: NodeJS.ErrnoException, shown: string): Error {
  const { code = '', syscall, name, message } = error;
  if (NAME_CLASHES.includes(code)) return refusal('archive', `${shown} is there twice`);
  if (BAD_NAMES.includes(code)) return refusal('archive', `${shown} has a name that no file can have`);
  if (syscall || name === 'AbortError') return error;
  return refusal('archive', `${shown} is damaged (${message}). Hand it in again.`);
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
  readonly #used = { bytes: 0, files: 0, listedNames: 0 };

  constructor(total: UnpackingTotal) {
    this.#total = total;
  }

  /** All the files are checked before any is written. `within` names the zip that they are in. */
  async write(all: readonly PlacedFile[], folder: string, within = ''): Promise<void> {
    const shown = ({ parts }: PlacedFile) => within + parts.join('/');
    for (const file of all) {
      if (file.node.kind === 'refused') throw refusal('archive', `${shown(file)} ${file.node.reason}`);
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

  /** Replaces a zip with a folder of the same name that holds its contents, and so on for the zips in it. */
  async expand(path: string, shown = basename(path), depth = 1): Promise<void> {
    const { zipDepth, listedNames } = SUBMISSION_LIMITS;
    if (depth > zipDepth)
      throw refusal('archive', `${shown} is past the limit of ${zipDepth} zips within each other`);
    const zip = await openZip(path, shown, listedNames - this.#used.listedNames);
    const partial = mkdtempSync(join(dirname(path), '.unpacking-'));
    try {
      this.#used.listedNames += zip.listedNames;
      await this.write([...filesAt(zip.root, [])], partial, `${shown}/`);
      await this.expandZipsIn(partial, `${shown}/`, depth + 1);
    } catch (error) {
      rmSync(partial, { recursive: true });
      throw error;
    } finally {
      zip.close();
    }
    rmSync(path);
    renameSync(partial, path);
  }

  /**
   * Where there is no team, every zip is unpacked. Beside a team, only one that holds its helpers is: the
   * others are backups or data.
   */
  async expandZipsIn(folder: string, within = '', depth = 1): Promise<void> {
    const hasTeam = holdsTeam(folder);
    for (const path of [...filesUnder(folder)].filter(isZipName).sort()) {
      const shown = within + relative(folder, path);
      if (hasTeam) await this.#expandIfHelpers(path, shown, depth);
      else {
        await this.expand(path, shown, depth);
        moveUp(path);
      }
    }
  }

  async #expandIfHelpers(path: string, shown: string, depth: number): Promise<void> {
    const scratch = mkdtempSync(join(dirname(path), '.unpacking-'));
    const copy = join(scratch, 'copy');
    try {
      copyFileSync(path, copy);
      await this.expand(copy, shown, depth);
      if (holdsTeam(copy) || codeUnder(copy).length === 0) return;
      rmSync(path);
      renameSync(copy, path);
      moveUp(path);
    } catch (error) {
      if (!(error instanceof LoadError)) throw error;
    } finally {
      rmSync(scratch, { recursive: true });
    }
  }

  #charge(files: readonly PlacedFile[]): void {
    const [used, most] = [this.#used, SUBMISSION_LIMITS];
    const bytes = bytesIn(files);
    const advice = 'Hand in only what the team needs.';
    if (used.files + files.length > most.files)
      throw refusal('archive', `it holds more than the limit of ${most.files} files. ${advice}`);
    if (used.bytes + bytes > most.bytes)
      throw refusal(
        'archive',
        `it is too large: it unpacks to more than the limit of ${most.bytes / 1e6} MB. ${advice}`,
      );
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
  for (const name of names) renameSync(join(folder, name), beside(name));
  rmSync(folder, { recursive: true });
}
